#include "agents/claude/claude.h"
#include "base/text.h"
#include "transcript/discovery.h"
#include "transcript/records.h"
#include "transcript/replay.h"

#include <QDir>

namespace sq::claude {
namespace {

class ClaudeFormat final : public Format
{
public:
    ClaudeFormat() : Format("claude", "Claude Code") {}

    void read(const Reading &reading) const override { readRecord(reading); }
    std::unique_ptr<Replay> replay(std::deque<Entry> &entries) const override
    {
        return makeReplay(entries);
    }

    QStringList transcriptsIn(const QString &configFolder) const override
    {
        QStringList files = filesInEach(configFolder + "/projects", "");
        files.removeIf(
            [](const QString &path) { return path.section('/', -1).startsWith("agent-"); });
        return files;
    }

    void peek(const Record &record, SessionFile &file) const override
    {
        // A resumed or forked file can open with records of the session before.
        if (!record.sessionId.empty())
            file.id = fromUtf8(record.sessionId);
        file.bySubAgent = file.bySubAgent && !file.hasMessages;
        file.followsBranch = true;
    }

    QStringList savedOutputs(const QString &path) const override
    {
        const QDir folder(path.section('.', 0, -2) + "/tool-results");
        QStringList files = folder.entryList({"*.txt", "*.json"}, QDir::Files);
        for (QString &file : files)
            file = folder.filePath(file);
        return files;
    }

    QStringList subAgentTranscripts(const QString &transcript) const override
    {
        const QFileInfo info(transcript);
        const QDir folder(info.dir().filePath(info.completeBaseName() + "/subagents"));
        QStringList files;
        for (const QString &name : folder.entryList({"*.jsonl"}, QDir::Files, QDir::Name))
            files << folder.filePath(name);
        return files;
    }
};

} // namespace

Tool toolOf(std::string_view name)
{
    static const ToolNames names{{"Bash", Tool::Shell},
                                 {"PowerShell", Tool::Shell},
                                 {"Edit", Tool::Edit},
                                 {"MultiEdit", Tool::Edit},
                                 {"Write", Tool::Edit},
                                 {"NotebookEdit", Tool::Edit},
                                 {"Read", Tool::Read},
                                 {"TodoWrite", Tool::TodoList},
                                 {"TaskCreate", Tool::TaskAdd},
                                 {"TaskUpdate", Tool::TaskUpdate},
                                 {"ExitPlanMode", Tool::Plan},
                                 {"Grep", Tool::Search},
                                 {"Glob", Tool::Search},
                                 {"LS", Tool::Search},
                                 {"Task", Tool::Agent},
                                 {"Agent", Tool::Agent},
                                 {"AskUserQuestion", Tool::Question}};
    return toolNamed(names, name);
}

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<ClaudeFormat>();
}

} // namespace sq::claude
