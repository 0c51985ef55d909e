#include "agents/copilot/copilot.h"
#include "base/files.h"
#include "transcript/replay.h"
#include "transcript/sessionfile.h"

#include <QDirIterator>
#include <QJsonDocument>

namespace sq::copilot {
namespace {

/// A value of workspace.yaml, if it takes one line.
QString valueIn(const QString &yaml, const QString &key)
{
    const QString rest = yaml.section('\n' + key + ": ", 1);
    const QString value = rest.section('\n', 0, 0).trimmed();
    if (rest.section('\n', 1, 1).startsWith(' '))
        return {};
    if (value.startsWith('"'))
        return QJsonDocument::fromJson('[' + value.toUtf8() + ']')[0].toString();
    return value.startsWith('\'') ? value.mid(1, value.size() - 2).replace("''", "'") : value;
}

QString workspaceBeside(const QString &log)
{
    if (!log.endsWith("/events.jsonl"))
        return {};
    return '\n' + readText(QFileInfo(log).path() + "/workspace.yaml").value_or(QString());
}

class CopilotFormat final : public Format
{
public:
    CopilotFormat() : Format("copilot", "Copilot CLI") {}

    void read(const Reading &reading) const override { readRecord(reading); }
    std::unique_ptr<Replay> replay(std::deque<Entry> &entries) const override
    {
        return makeReplay(entries);
    }

    /// Early versions have a file for a session, and no folder.
    QStringList transcriptsIn(const QString &configFolder) const override
    {
        QStringList files;
        for (QDirIterator entries(sessionFolder(configFolder, {}),
                                  QDir::Dirs | QDir::Files | QDir::NoDotAndDotDot);
             entries.hasNext();) {
            const QString path = QDir::cleanPath(entries.next());
            files << (path.endsWith(".jsonl") ? path : path + "/events.jsonl");
        }
        return files;
    }

    Result<> checkReadable(const QString &path) const override
    {
        constexpr int newestVersion = 1;
        const QByteArray opening = openingOf(path);
        const QJsonDocument first = QJsonDocument::fromJson(opening.left(opening.indexOf('\n')));
        const int version = first["type"] == "session.start" ? first["data"]["version"].toInt() : 0;
        return version <= newestVersion
                   ? Result<>()
                   : laterVersion(path, QString::number(version), newestVersion);
    }

    QString nameBeside(const QString &path, const QString &) const override
    {
        const QString yaml = workspaceBeside(path);
        return valueIn(yaml, "user_named") == "true" ? valueIn(yaml, "name") : QString();
    }

    /// Until the user or a model gives it a name, that is the prompt.
    void complete(SessionFile &file) const override
    {
        if (!file.title.isEmpty())
            return;
        const QString yaml = workspaceBeside(file.path);
        QString name = valueIn(yaml, "name");
        if (name.isEmpty())
            name = valueIn(yaml, "summary");
        const bool isPrompt = name.startsWith('<') || name.startsWith("Read the handoff ")
                              || file.firstPrompt().simplified().startsWith(name.left(40));
        if (!isPrompt)
            file.title = name;
    }
};

} // namespace

QString sessionFolder(const QString &configFolder, const QString &id)
{
    return configFolder + "/session-state/" + id;
}

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<CopilotFormat>();
}

} // namespace sq::copilot
