#!/usr/bin/env bash
# Type-checks the agents' plugins, each beside the bridge as at a launch. Run install.sh first.
set -euo pipefail
cd "$(dirname "$0")/../.."

agents=${SIDEQUEST_AGENTS:-${XDG_CACHE_HOME:-$HOME/.cache}/sidequest/agents}
copies=$(mktemp --directory "$agents/plugins.XXXXXX")
trap 'rm -r "$copies"' EXIT
cp resources/bridge.mjs "$copies"
find src/agents -name '*.mjs' | while read -r plugin; do
    install -D --target-directory "$copies/$(dirname "$plugin")" "$plugin" resources/bridge.mjs
done
cd "$copies"
find . -name '*.mjs' -exec "$agents/node_modules/.bin/tsc" --noEmit --allowJs --checkJs --strict \
    --skipLibCheck --types node --module nodenext --target es2022 {} +
