#!/usr/bin/env bash
# Installs sidequest-cli from build/package in a clean Debian 12 root, checks that no display library
# came with it, and hands off there as an ordinary user. Needs root.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/root.sh

root=$roots/server
rm -f "$root/packages"
make_root "$root" bookworm ca-certificates
cp /etc/resolv.conf "$root/etc/"
# shellcheck disable=SC2016 # The inner shell expands these.
in_root "$root" bash -ec '
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /src/build/package/sidequest-cli_*.deb >/dev/null
    if dpkg-query -W -f "\${db:Status-Status} \${Package}\n" | grep -E "^installed (libqt6(gui|widgets)|libx11|libxcb|libwayland|libgl1|libegl)"; then
        exit 1
    fi
    useradd --create-home user
    runuser -u user -- sh -ec "cd; sidequest-cli sample; sidequest-cli handoff send 1 --to 2 --offline; sidequest-cli handoff list | grep stored"'
