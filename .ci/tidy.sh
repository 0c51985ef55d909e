#!/usr/bin/env bash
# Runs clang-tidy on every source file, or on those given. Needs a finished build in build/.
# Clang cannot read GCC's precompiled headers, so it gets a copy of the commands and its own.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$PWD/build/tidy
mkdir -p "$folder"
sed -E -e "s|-Winvalid-pch -include [^ ]*/(pch_[a-z]+)\.dir/cmake_pch\.hxx|-include-pch $folder/\1.pch|" \
    -e 's/ -O2 / /' -e 's/ -(Werror|pthread) / /g' build/compile_commands.json >"$folder/compile_commands.json"
for kind in pch_core pch_widgets; do
    flags=$(grep -m1 -E "\"command\".*-o CMakeFiles/$kind\.dir/cmake_pch\.hxx\.gch" "$folder/compile_commands.json" |
        sed -E 's/.*"command": "[^ ]+ //; s/ -Winvalid-pch.*//; s/\\\\\\"/"/g')
    # shellcheck disable=SC2086 # The flags are words.
    clang++-19 $flags -w -fpch-instantiate-templates -x c++-header "build/CMakeFiles/$kind.dir/cmake_pch.hxx" -o "$folder/$kind.pch"
done

if [ $# -gt 0 ]; then printf '%s\n' "$@"; else git ls-files '*.cpp'; fi |
    xargs -P "$(nproc)" -n 1 clang-tidy-19 -p "$folder" --quiet --extra-arg=-w
