#!/usr/bin/env bash
# Builds and tests in a Debian 13 root, where KSyntaxHighlighting is linked and the libraries are newer.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/common.sh
source .ci/root.sh

make_root "$roots/trixie" trixie "${build_packages[@]%%|*}" "${test_packages[@]}"
in_root "$roots/trixie" sh -ec '
    cmake -G Ninja -S /src -B /build -DCMAKE_BUILD_TYPE=Unoptimised -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
    cmake --build /build
    ctest --test-dir /build --output-on-failure --parallel 3 --label-exclude agents'
