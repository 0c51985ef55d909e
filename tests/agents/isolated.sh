#!/usr/bin/env bash
# Runs a program with an empty environment and a network that has only loopback.
# Exits 77, which CTest shows as skipped, if that cannot be had or the agents are not installed.
set -euo pipefail

agents=${SIDEQUEST_AGENTS:-${XDG_CACHE_HOME:-$HOME/.cache}/sidequest/agents}
isolate=(unshare --net)
[ "$(id -u)" = 0 ] || isolate+=(--map-root-user)

skip() {
    echo "SKIPPED: $1"
    [ -z "${SIDEQUEST_REQUIRE_AGENTS:-}" ] || exit 1
    exit 77
}

[ -x "$agents/node_modules/.bin/claude" ] || skip "run tests/agents/install.sh to get the agents"
"${isolate[@]}" true || skip "this system does not allow network namespaces"

# shellcheck disable=SC2016 # The inner shell expands "$@".
exec "${isolate[@]}" env -i PATH="$agents/node/bin:$PATH:/usr/sbin:/sbin" LC_ALL=C.UTF-8 SIDEQUEST_AGENTS="$agents" \
    QT_QPA_PLATFORM=offscreen QTEST_FUNCTION_TIMEOUT=3600000 DELIVERIES="${DELIVERIES:-}" \
    RECORD_SCREENS="${RECORD_SCREENS:-}" \
    sh -c 'ip link set lo up && exec "$@"' sh "$@"
