#include "agents/qwen/qwen.h"
#include "base/files.h"
#include "transcript/discovery.h"
#include "transcript/replay.h"
#include "transcript/sessionfile.h"

#include <QDir>

namespace sq::qwen {
namespace {

class QwenFormat final : public Format
{
public:
    QwenFormat() : Format("qwen", "Qwen Code") {}

    void read(const Reading &reading) const override { readRecord(reading); }
    std::unique_ptr<Replay> replay(std::deque<Entry> &entries) const override
    {
        return makeReplay(entries);
    }

    QStringList transcriptsIn(const QString &configFolder) const override
    {
        QStringList files = filesInEach(configFolder + "/projects", "/chats");
        // Beside a transcript lie such as <id>.runtime.json and <id>.ledger.jsonl.
        files.removeIf(
            [](const QString &path) { return QFileInfo(path).completeSuffix() != "jsonl"; });
        return files;
    }

    /// A session that has moved with its folder leaves a link behind.
    void complete(SessionFile &file) const override { file.thread = file.id; }

    std::string_view renameMark() const override { return R"("customTitle")"; }

    QStringList subAgentTranscripts(const QString &transcript) const override
    {
        const QDir folder(subAgentFolder(resolvedPath(transcript)));
        QStringList files = folder.entryList({"*.jsonl"}, QDir::Files, QDir::Name);
        for (QString &file : files)
            file = folder.filePath(file);
        return files;
    }
};

} // namespace

QString subAgentFolder(const QString &transcript)
{
    return QDir::cleanPath(transcript + "/../../subagents/" + QFileInfo(transcript).baseName());
}

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<QwenFormat>();
}

} // namespace sq::qwen
