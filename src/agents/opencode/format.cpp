#include "agents/opencode/opencode.h"
#include "agents/opencode/snapshots.h"
#include "transcript/records.h"
#include "transcript/replay.h"

#include <QBuffer>
#include <QDir>
#include <QRegularExpression>

namespace sq::opencode {
namespace {

bool isStore(const QString &path)
{
    return path.endsWith(".db") || path.endsWith(".sqlite") || path.endsWith(".sqlite3");
}

/// Without what Sidequest put ahead of it.
QString ownWords(const QString &prompt)
{
    std::string text = prompt.toStdString();
    removeTag(text, "sidequest-context", true);
    return QString::fromStdString(text).section("<sidequest-context>", 0, 0).trimmed();
}

class OpenCodeFormat final : public Format
{
public:
    OpenCodeFormat() : Format("opencode", "OpenCode") {}

    void read(const Reading &reading) const override { readRecord(reading); }
    std::unique_ptr<Replay> replay(std::deque<Entry> &entries) const override
    {
        return makeReplay(entries);
    }

    QStringList transcriptsIn(const QString &) const override { return {}; }
    Result<std::optional<QList<SessionFile>>> sessionsIn(const QString &place) const override
    {
        QList<SessionFile> sessions;
        for (const QString &store :
             QFileInfo(place).isFile() ? QStringList(place) : storesIn(place))
            sessions += TRY(m_snapshots.sessionsOf(store));
        for (SessionFile &session : sessions) {
            session.format = this;
            session.openingPrompts = {{ownWords(session.firstPrompt())}};
        }
        return sessions;
    }

    bool claims(const QString &path) const override
    {
        return !splitPath(path).second.isEmpty() || isStore(path)
               || (path.endsWith(".json") && isExport(path));
    }
    bool isRewritten(const QString &path) const override { return claims(path); }

    Result<> checkReadable(const QString &path) const override
    {
        TRY(m_snapshots.refresh(TRY(sessionAt(path))));
        return {};
    }

    Stamp stamp(const QString &path) const override
    {
        if (!claims(path))
            return stampOfFile(path);
        const QString session = sessionAt(path).value_or(path);
        const Result<Stamp> stamp = m_snapshots.refresh(session);
        return stamp ? *stamp : m_snapshots.lastStamp(session);
    }

    std::unique_ptr<QIODevice> open(const QString &path) const override
    {
        if (!claims(path))
            return Format::open(path);
        const Result<QByteArray> lines = m_snapshots.lines(sessionAt(path).value_or(path));
        if (!lines)
            return nullptr;
        auto buffer = std::make_unique<QBuffer>();
        buffer->setData(*lines);
        return buffer->open(QIODevice::ReadOnly) ? std::move(buffer) : nullptr;
    }

    void complete(SessionFile &file) const override
    {
        file.title = ownTitle(file.title);
        if (isStore(file.path))
            file.path = transcriptPath(file.path, file.id);
    }

    QStringList subAgentTranscripts(const QString &path) const override
    {
        return m_snapshots.subAgents(path);
    }

private:
    /// A database stands for its session if it has only one.
    Result<QString> sessionAt(const QString &path) const
    {
        if (!isStore(path) || !QFileInfo::exists(path))
            return path;
        const QList<SessionFile> sessions = TRY(m_snapshots.sessionsOf(path));
        if (sessions.isEmpty())
            return fail(
                Tr::tr("The transcript %1 holds no conversation: nothing was said yet.").arg(path));
        if (sessions.size() == 1)
            return sessions.first().path;
        return fail(
            Tr::tr(
                "%1 holds %2 sessions. Name one by adding its id, which “opencode session list” shows. The newest is %3")
                .arg(path, QString::number(sessions.size()), sessions.first().path),
            Error::Kind::Usage);
    }

    mutable Snapshots m_snapshots;
};

} // namespace

QStringList storesIn(const QString &configFolder)
{
    const QDir folder(configFolder);
    QStringList stores;
    for (const char *pattern : {"opencode.db", "opencode-*.db"}) {
        for (const QString &name : folder.entryList({pattern}, QDir::Files))
            stores << folder.filePath(name);
    }
    return stores;
}

QString ownTitle(const QString &title)
{
    static const QRegularExpression given(R"(\A(New|Child) session - \d{4}-[\d:.T-]+Z)");
    return given.match(title).hasMatch() ? QString() : title;
}

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<OpenCodeFormat>();
}

} // namespace sq::opencode
