#include "agents/codex/codex.h"
#include "agents/codex/rollouts.h"
#include "transcript/records.h"
#include "transcript/replay.h"
#include "transcript/sessionfile.h"

namespace sq::codex {
namespace {

class CodexFormat final : public Format
{
public:
    CodexFormat() : Format("codex", "Codex") {}

    void read(const Reading &reading) const override { readRecord(reading); }
    std::unique_ptr<Replay> replay(std::deque<Entry> &entries) const override
    {
        return makeReplay(entries);
    }

    QStringList transcriptsIn(const QString &configFolder) const override
    {
        return rolloutsIn(configFolder);
    }

    /// A thread gets a new file at each rewind.
    void complete(SessionFile &file) const override { file.thread = file.id; }

    QString baseOf(const SessionFile &file) const override { return baseRollout(file); }
    QStringList alsoSpentIn(const SessionFile &file) const override
    {
        return relatedRollouts(file);
    }
    QString nameBeside(const QString &path, const QString &id) const override
    {
        return m_names.of(path, id);
    }

    QString movedTo(const QString &path) const override { return movedRollout(path); }
    QString locate(const QString &path, const QString &id,
                   const QString &configFolder) const override
    {
        const QString latest = latestPart(path, id, configFolder);
        return latest.isEmpty() ? Format::locate(path, id, configFolder) : latest;
    }

private:
    mutable ThreadNames m_names;
};

} // namespace

Tool toolOf(std::string_view name)
{
    static const ToolNames names{{"shell", Tool::Shell},
                                 {"shell_command", Tool::Shell},
                                 {"exec_command", Tool::Shell},
                                 {"read_file", Tool::Read},
                                 {"update_plan", Tool::TodoList},
                                 {"spawn_agent", Tool::Agent},
                                 {"request_user_input", Tool::Question},
                                 {"request_user_input_async", Tool::Question}};
    return toolNamed(names, name);
}

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<CodexFormat>();
}

} // namespace sq::codex
