#include "agents/pi/pi.h"
#include "transcript/discovery.h"
#include "transcript/lines.h"
#include "transcript/replay.h"

#include "base/files.h"
#include "transcript/sessionfile.h"
#include <QDir>
#include <QJsonDocument>

namespace sq::pi {
namespace {

constexpr int newestVersion = 3;

QJsonDocument parsed(std::string_view line)
{
    return QJsonDocument::fromJson(QByteArray::fromRawData(line.data(), qsizetype(line.size())));
}

class PiFormat final : public Format
{
public:
    PiFormat() : Format("pi", "pi") {}

    void read(const Reading &reading) const override { readRecord(reading); }
    std::unique_ptr<Replay> replay(std::deque<Entry> &entries) const override
    {
        return makeReplay(entries);
    }

    QStringList transcriptsIn(const QString &configFolder) const override
    {
        // It may be a folder that was chosen for sessions alone.
        return storedTranscripts(configFolder, {configFolder});
    }

    Result<> checkReadable(const QString &path) const override
    {
        LineReader lines(open(path), 0, 1, 1024);
        const QJsonValue version = parsed(lines.next().value_or(Line()).text)["version"];
        if (version.isUndefined() || (version.isDouble() && version.toDouble() <= newestVersion))
            return {};
        return laterVersion(path, version.toVariant().toString(), newestVersion);
    }

    void complete(SessionFile &file) const override
    {
        // A session that has gone on in another folder leaves its earlier file behind.
        file.thread = id() + ':' + file.id;
        // A name is written once, wherever the session stood then.
        findRename(file, std::max<qint64>(0, file.size - (8 * megabyte)), file.size);
    }

    std::string_view renameMark() const override { return R"("session_info")"; }
};

} // namespace

QString sessionFolderSetIn(const QString &settingsFolder)
{
    const QByteArray settings = readFile(settingsFolder + "/settings.json").value_or(QByteArray());
    return QJsonDocument::fromJson(settings)["sessionDir"].toString();
}

QStringList storedTranscripts(const QString &configFolder, QStringList chosen,
                              const QString &directory)
{
    QStringList files = filesInEach(configFolder + "/sessions", "");
    chosen << sessionFolderSetIn(configFolder);
    for (QString &folder : chosen) {
        folder = withoutTilde(folder);
        if (folder.isEmpty() || (directory.isEmpty() && QDir::isRelativePath(folder)))
            continue;
        const QDir place(QDir::cleanPath(QDir(directory).filePath(folder)));
        for (const QString &name : place.entryList({"*.jsonl"}, QDir::Files))
            files << place.filePath(name);
    }
    files.removeDuplicates();
    return files;
}

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<PiFormat>();
}

} // namespace sq::pi
