#include "agents/gemini/gemini.h"
#include "base/files.h"
#include "base/text.h"
#include "transcript/discovery.h"
#include "transcript/records.h"
#include "transcript/replay.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace sq::gemini {
namespace {

class GeminiFormat final : public Format
{
public:
    GeminiFormat() : Format("gemini", "Gemini") {}

    void read(const Reading &reading) const override { readRecord(reading); }
    std::unique_ptr<Replay> replay(std::deque<Entry> &entries) const override
    {
        return makeReplay(entries);
    }

    QStringList transcriptsIn(const QString &configFolder) const override
    {
        QStringList files = filesInEach(configFolder + "/tmp", "/chats");
        files.removeIf([this](const QString &path) { return !movedTo(path).isEmpty(); });
        return files;
    }

    /// A session in the older format goes on in a copy, and its first file stays behind.
    QString movedTo(const QString &path) const override
    {
        return path.endsWith(".json") && QFileInfo::exists(path + 'l') ? path + 'l' : QString();
    }

    /// A sub-agent's chat is in a folder that has its parent's id, and is named by its own.
    QStringList alsoSpentIn(const SessionFile &file) const override
    {
        const QString chats = QFileInfo(file.path).path();
        QStringList files;
        QStringList parents{file.id};
        for (qsizetype index = 0; index < parents.size() && !file.id.isEmpty(); ++index) {
            const QDir folder(chats + '/' + parents[index]);
            for (const QFileInfo &child :
                 folder.entryInfoList({"*.jsonl", "*.json"}, QDir::Files)) {
                files << child.filePath();
                if (!parents.contains(child.completeBaseName()))
                    parents << child.completeBaseName();
            }
        }
        return files;
    }

    /// The older format is one value, written anew each time.
    bool isRewritten(const QString &path) const override { return path.endsWith(".json"); }
    bool opensMessages(std::string_view line) const override
    {
        return trimmed(line).starts_with("\"messages\"");
    }

    /// A session's folder is kept outside its transcript.
    void complete(SessionFile &file) const override
    {
        const QDir project(QDir::cleanPath(file.path + "/../.."));
        if (const Result<QString> root = readText(project.filePath(".project_root"))) {
            file.directory = root->trimmed();
            return;
        }
        const QByteArray index =
            readFile(project.filePath("../../projects.json")).value_or(QByteArray());
        file.directory = QJsonDocument::fromJson(index)["projects"].toObject().toVariantMap().key(
            project.dirName());
    }
};

} // namespace

Tool toolOf(std::string_view name)
{
    static const ToolNames names{
        {"run_shell_command", Tool::Shell}, {"replace", Tool::Edit},
        {"write_file", Tool::Edit},         {"read_file", Tool::Read},
        {"write_todos", Tool::TodoList},    {"glob", Tool::Search},
        {"grep_search", Tool::Search},      {"search_file_content", Tool::Search},
        {"list_directory", Tool::Search},   {"delegate_to_agent", Tool::Agent},
        {"invoke_agent", Tool::Agent},      {"ask_user", Tool::Question}};
    return toolNamed(names, name);
}

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<GeminiFormat>();
}

} // namespace sq::gemini
