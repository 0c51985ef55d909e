#include "agents/agent.h"

namespace sq {

std::unique_ptr<Adapter> adapterFor(Agent agent)
{
    switch (agent) {
    case Agent::Codex:
        return codexAdapter();
    case Agent::Gemini:
        return geminiAdapter();
    case Agent::Claude:
        break;
    }
    return claudeAdapter();
}

} // namespace sq
