#!/usr/bin/env bash
# The part of try-deb.sh that runs as the user, on an empty X display.
set -euo pipefail

# within SECONDS COMMAND...: repeats the command until it succeeds.
within() {
    local end=$((SECONDS + $1))
    shift
    until "$@"; do
        if [ "$SECONDS" -ge "$end" ]; then
            echo "Gave up waiting for: $*" >&2
            return 1
        fi
        sleep 0.5
    done
}

is_shown() { xdotool search --onlyvisible --name "$1" >/dev/null; }
is_stored() { sidequest-cli handoff list | grep stored; }

# press TITLE KEY CHECK...: presses the key in that window, and a moment later runs the check.
press() {
    xdotool search --onlyvisible --name "$1" windowactivate --sync || true
    # After a search in the same call, xdotool would send a synthetic event, which Qt ignores.
    xdotool key "$2"
    sleep 2
    "${@:3}"
}

# A window that opens before its manager runs cannot be activated.
openbox --startup "touch $HOME/manager-is-ready" &
within 30 test -e "$HOME/manager-is-ready"
sidequest-cli sample
sidequest &
within 30 is_shown '^Sidequest$'
within 30 press '^Sidequest$' ctrl+shift+h is_shown Courier
within 30 press Courier Return is_stored
