#include "agents/claude/claude.h"
#include "base/files.h"
#include "base/text.h"
#include "transcript/discovery.h"
#include "transcript/records.h"
#include "transcript/replay.h"

#include <QDirIterator>
#include <QJsonDocument>

namespace sq::claude {
namespace {

/// Where the rest of a session is kept.
QString folderOf(const QString &transcript)
{
    return transcript.left(transcript.lastIndexOf('.'));
}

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
        const QDir folder(folderOf(path) + "/tool-results");
        QStringList files = folder.entryList({"*.txt", "*.json"}, QDir::Files);
        for (QString &file : files)
            file = folder.filePath(file);
        return files;
    }

    QStringList subAgentTranscripts(const QString &transcript) const override
    {
        QStringList files;
        // A workflow's agents have folders of their own.
        for (QDirIterator inside(folderOf(transcript) + "/subagents", {"*.jsonl"}, QDir::Files,
                                 QDirIterator::Subdirectories);
             inside.hasNext();)
            files << inside.next();
        files.sort();
        return files;
    }

    /// Older versions put sub-agents beside the session, whose id their records have.
    QStringList alsoSpentIn(const SessionFile &file) const override
    {
        QStringList files;
        if (file.id.isEmpty())
            return files;
        const QByteArray id = "\"sessionId\":\"" + file.id.toUtf8() + '"';
        for (QDirIterator beside(QFileInfo(file.path).path(), QDir::Files); beside.hasNext();) {
            const QString path = beside.next();
            if (beside.fileName().startsWith("agent-") && path.endsWith(".jsonl")
                && openingOf(path).contains(id))
                files << path;
        }
        return files;
    }

    std::string_view renameMark() const override { return "\"customTitle\""; }
    QString nameBeside(const QString &path, const QString &) const override
    {
        QFile file(folderOf(path) + "/custom-title.json");
        return file.open(QFile::ReadOnly)
                   ? QJsonDocument::fromJson(file.read(megabyte))["customTitle"].toString()
                   : QString();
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
