#!/bin/sh
# shellcheck disable=SC2016 # The backticks are text.
# A custom agent: it keeps its arguments in the home, and then answers each line that it is given.
printf '%s' "$#" >~/count; printf '%s' "$1" >~/prompt
[ -z "$2" ] || cat "${2#--file=}" >~/file
echo READY
while read -r line; do
    printf '%s\n' "$line" >>~/lines
    case $line in
    edit) echo changed >upload.py; echo 'Raised the limit. ```'; echo 'export DB_PASSWORD=vK9x2mQ7rT4w' ;;
    crash) exit 3 ;;
    quit) echo LAST_WORDS; exit ;;
    esac
done
