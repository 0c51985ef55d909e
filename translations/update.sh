#!/usr/bin/env bash
# Brings the translation files up to date with the source. With --check it changes nothing, and
# fails if they are out of date or a string is not translated.
set -euo pipefail
cd "$(dirname "$0")"

folder=.
if [ "${1:-}" = --check ]; then
    folder=$(mktemp -d)
    trap 'rm -r "$folder"' EXIT
    cp ./*.ts "$folder"
fi
update=(/usr/lib/qt6/bin/lupdate -silent -locations none -no-obsolete -I ../src -I ../ui -I ../app ../src ../ui ../app)
"${update[@]}" -ts "$folder/sidequest_zh_CN.ts"
# English needs only its plurals.
"${update[@]}" -pluralonly -ts "$folder/sidequest_en.ts"

if grep -B2 'type="unfinished"' "$folder"/*.ts | grep '<source>'; then
    echo "These strings are not translated." >&2
    exit 1
fi
