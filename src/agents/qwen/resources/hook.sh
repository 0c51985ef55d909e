# shellcheck shell=sh
# Qwen Code runs this from the bridge's folder, with an event on its standard input.
# $1 is the state that the event begins, or "same". With "pass" as $2, sidequest-cli answers it.
event=$(cat)
# It has saved the words of /handoff in the project, for a model that will not be asked.
case $event in *'"hook_event_name":"UserPromptExpansion"'*)
    for words in .qwen/tmp/*/qwen-skill-args-handoff.txt; do
        rm "$words" && rmdir -p "${words%/*}"
    done 2>/dev/null ;;
esac
cd "${0%/*}" 2>/dev/null || exit 0

# A Qwen Code that this one starts inherits the hooks, and must not speak for it.
owner=$PPID
[ ! -f state.json ] || IFS=:, read -r _ owner _ <state.json
if [ "$owner" != "$PPID" ] && kill -0 "$owner" 2>/dev/null; then
    exit 0
fi

# Hooks overtake each other, so each state keeps the time of its event, and the latest counts.
if [ "$1" != same ]; then
    printf '%s\n' "${event#*\"timestamp\":\"}" | {
        IFS=-T:.Z read -r year month day hour minute second part _
        echo "$year$month$day$hour$minute$second$part" >"new.$$"
    }
    mv -f "new.$$" "$1"
fi
latest() {
    newest=0 found=idle
    for one in idle working waiting; do
        if [ -f $one ] && read -r stamp <$one && [ "$stamp" -ge "$newest" ]; then
            newest=$stamp found=$one
        fi
    done
    echo $found
}
told=nothing
while state=$(latest); [ "$state" != "$told" ]; do
    printf '{"pid":%s,"activity":"%s"}' "$PPID" "$state" >"new.$$"
    mv -f "new.$$" state.json
    told=$state
done

[ "${2-}" = pass ] || exit 0
# A tool's result comes as an empty prompt.
case $event in *'"UserPromptSubmit"'*'"prompt":""'*) exit 0 ;; esac
[ -x "${SIDEQUEST_PROGRAM-}" ] || SIDEQUEST_PROGRAM=sidequest-cli
printf '%s' "$event" | "$SIDEQUEST_PROGRAM" hook --agent qwen
exit 0
