#!/usr/bin/env bash
# Installs the missing packages, builds Sidequest and runs its tests. Arguments go to CTest.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/common.sh

install_missing "${build_packages[@]}" "${test_packages[@]}"
if ! { command -v npm >/dev/null && tests/agents/install.sh; }; then
    echo "The real agents could not be installed (they need Node 20), so their tests are skipped." >&2
fi
build=${SIDEQUEST_BUILD:-build}
cmake -G Ninja -B "$build" -DSIDEQUEST_TESTS=ON
cmake --build "$build"
ctest --test-dir "$build" --output-on-failure --parallel 3 "$@"
