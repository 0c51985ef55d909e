# shellcheck shell=sh
# Part of the launch script. Where the system allows it, gives the bridge's folder a path that stays
# right when Sidequest's home moves.
exec 9<"$SIDEQUEST_BRIDGE"
if [ -d "/proc/$$/fd/9" ]; then
    SIDEQUEST_BRIDGE=/proc/$$/fd/9
fi
