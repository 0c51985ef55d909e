#!/usr/bin/env bash
# Installs the real agents and the MCP client, at the versions that the tests are known to pass
# with, into a cache folder. Needs Node 20 or later; pi and Qwen Code run on 22 or later, which
# may be put into node/ there.
set -euo pipefail

packages=(@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0
    opencode-ai@1.19.5 @github/copilot@1.0.102 @earendil-works/pi-coding-agent@1.10.0
    @qwen-code/qwen-code@0.24.4
    @modelcontextprotocol/sdk@1.32.3 @modelcontextprotocol/client@2.6.0
    typescript@7.1.2 @types/node@20.19.0)
agents=${SIDEQUEST_AGENTS:-${XDG_CACHE_HOME:-$HOME/.cache}/sidequest/agents}
PATH=$agents/node/bin:$PATH

# With an older one, npm installs them all the same, and they fail when they run.
[ "$(node --print 'parseInt(process.versions.node)')" -ge 20 ]

mkdir -p "$agents"
if [ "$(cat "$agents/installed" 2>/dev/null)" != "${packages[*]}" ]; then
    npm install --prefix "$agents" --ignore-scripts --no-audit --no-fund --save-exact "${packages[@]}"
    # The install scripts that are needed put native programs in place.
    (cd "$agents/node_modules/@anthropic-ai/claude-code" && node install.cjs)
    (cd "$agents/node_modules/opencode-ai" && node postinstall.mjs)
    echo "${packages[*]}" >"$agents/installed"
fi

cp "$(dirname "$0")/mcpclient.mts" "$agents/"
(cd "$agents" && node_modules/.bin/tsc --strict --skipLibCheck --types node --module nodenext --target es2022 mcpclient.mts)
