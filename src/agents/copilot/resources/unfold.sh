#!/bin/sh
# A hook on each prompt. Copilot files a paste of over 20 KB, and sends only the file's name. If the
# prompt is nothing else, and no longer than a handoff can be, this puts the text back.
file=$(sed -n 's/.*"prompt":"<pasted_content file=\\"\([^"]*\/paste-[0-9]*\.txt\)\\"[^<>]*\/> *".*/\1/p')
[ -f "$file" ] && [ "$(wc -c <"$file")" -le 65536 ] || exit 0
printf '{"modifiedPrompt":"'
tr '\011' '\001' <"$file" | tr -d '\000\002-\010\013-\037' |
    LC_ALL=C sed -e 's/[\\"]/\\&/g' -e "s/$(printf '\001')/\\\\t/g" -e '$!s/$/\\n/' | tr -d '\n'
printf '"}'
