#!/usr/bin/env bash
# Runs the tests that need no real agent under ASan and UBSan. Arguments go to CTest.
set -euo pipefail
cd "$(dirname "$0")/.."

cmake -G Ninja -B build-asan -DCMAKE_BUILD_TYPE=Sanitized \
    -DCMAKE_CXX_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all"
ASAN_OPTIONS=detect_leaks=0 cmake --build build-asan
ctest --test-dir build-asan --output-on-failure --parallel 3 --label-exclude agents "$@"
