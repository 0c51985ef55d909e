#!/usr/bin/env bash
# Installs the packages from build/package in a clean Debian 12 root that has no build tools. Then,
# as an ordinary user, opens the window and delivers a handoff in it by keyboard. Needs root.
# Given the package of an earlier release, it installs that first, and so tries the upgrade.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/root.sh

root=$roots/clean
rm -f "$root/packages"
make_root "$root" bookworm xvfb xauth xdotool openbox
cp /etc/resolv.conf "$root/etc/"
[ $# = 0 ] || cp "$1" "$root/earlier.deb"
in_root "$root" bash -ec '
    apt-get update -qq
    [ ! -e /earlier.deb ] || DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /earlier.deb >/dev/null
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /src/build/package/*.deb >/dev/null
    useradd --create-home user
    runuser -u user -- xvfb-run -a /src/packaging/try-window.sh'
