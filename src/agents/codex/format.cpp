#include "agents/codex/codex.h"
#include "transcript/records.h"
#include "transcript/replay.h"
#include "transcript/sessionfile.h"

#include <QDirIterator>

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
        QStringList files;
        QDirIterator days(configFolder + "/sessions", {"*.jsonl"}, QDir::Files,
                          QDirIterator::Subdirectories);
        while (days.hasNext())
            files << days.next();
        return files;
    }

    /// A thread gets a new file at each rewind.
    void complete(SessionFile &file) const override { file.thread = file.id; }

    QString baseOf(const SessionFile &file) const override
    {
        QDir folder = QFileInfo(file.path).dir();
        const QString days = QDir::cleanPath(folder.filePath("../../.."));
        QStringList places{folder.path()};
        if (days.endsWith("/sessions"))
            places << days << QDir::cleanPath(days + "/../archived_sessions");
        for (const QString &place : places) {
            QDirIterator files(place, {"*.jsonl"}, QDir::Files,
                               place == days ? QDirIterator::Subdirectories
                                             : QDirIterator::NoIteratorFlags);
            while (files.hasNext()) {
                if (files.next().endsWith(file.baseId + ".jsonl") && files.filePath() != file.path)
                    return files.filePath();
            }
        }
        return {};
    }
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
