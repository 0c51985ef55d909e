#!/usr/bin/env bash
# Installs the missing packages, builds Sidequest and opens its window.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/common.sh

[ -z "${WAYLAND_DISPLAY:-}" ] || build_packages+=(qt6-wayland)
install_missing "${build_packages[@]}"
[ -f build/build.ninja ] || cmake -G Ninja -B build -DSIDEQUEST_TESTS=OFF
cmake --build build --target sidequest manuals
exec build/bin/sidequest "$@"
