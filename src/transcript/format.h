#pragma once

#include "base/result.h"
#include "transcript/entry.h"

#include <QDateTime>
#include <QIODevice>
#include <QStringList>

#include <deque>

namespace sq {

class Replay;
struct Reading;
struct SessionFile;

/// Tells whether a transcript has changed.
struct Stamp
{
    bool exists = false;
    qint64 size = 0; ///< Of what Format::open() gives.
    QDateTime modified;
};

Stamp stampOfFile(const QString &path);

/// How one agent stores its sessions. A transcript is a series of JSON records with a path.
/// It holds no state, and is called from several threads at once.
class Format
{
public:
    Format(QString id, QString name) : m_id(std::move(id)), m_name(std::move(name)) {}
    virtual ~Format() = default;
    Q_DISABLE_COPY_MOVE(Format)

    /// The agent's id, and its name for people.
    QString id() const { return m_id; }
    QString name() const { return m_name; }

    /// Those in the agent's configuration folder, without sub-agents' where a name tells.
    virtual QStringList transcriptsIn(const QString &configFolder) const = 0;
    /// Those that a store can describe without being read through, in place of transcriptsIn().
    /// Fails if the store is there but cannot be read.
    virtual Result<std::optional<QList<SessionFile>>> sessionsIn(const QString &configFolder) const;
    /// Turns one record into events, and sets Record::recognised if it has this format's shape.
    virtual void read(const Reading &reading) const = 0;
    /// By default every step stands, as in a log that has no rewinds.
    virtual std::unique_ptr<Replay> replay(std::deque<Entry> &entries) const;

    /// Adds to what peekSession() takes from each record at the two ends of a transcript.
    virtual void peek(const Record &, SessionFile &) const {}
    /// Adds what is kept outside the transcript.
    virtual void complete(SessionFile &) const {}
    /// Whether the line opens the messages of a transcript that is one indented JSON value.
    virtual bool opensMessages(std::string_view) const { return false; }
    virtual QStringList subAgentTranscripts(const QString &) const { return {}; }
    /// Files that hold tool output which was too long for the transcript.
    virtual QStringList savedOutputs(const QString &) const { return {}; }
    /// The transcript that SessionFile::baseId names, or an empty string if it has gone.
    virtual QString baseOf(const SessionFile &) const { return {}; }

    /// More transcripts whose tokens are the session's, though they are no part of its
    /// conversation. It may search, since it is asked only when the session has grown.
    virtual QStringList alsoSpentIn(const SessionFile &) const { return {}; }

    /// Bytes that are in each record which is Record::titledByUser, and in few others.
    virtual std::string_view renameMark() const { return {}; }
    /// The session's name, if that is kept outside the transcript. Asked at every look.
    virtual QString nameBeside(const QString & /*path*/, const QString & /*id*/) const
    {
        return {};
    }

    /// The transcript that has taken this one's place, if a glance tells. Asked at every look.
    virtual QString movedTo(const QString &) const { return {}; }
    /// The same by a search for the session's id. By default only for one that has gone.
    virtual QString locate(const QString &path, const QString &id,
                           const QString &configFolder) const;

    /// Whether earlier records can change, so that it must be read from the start each time.
    virtual bool isRewritten(const QString &) const { return false; }
    /// A store that is not a file for each session, such as a database, makes up a path for each,
    /// claims those paths, and gives the session's records as lines.
    virtual bool claims(const QString &) const { return false; }
    virtual Stamp stamp(const QString &path) const { return stampOfFile(path); }
    /// Why a path that it claims cannot be read now, if it cannot.
    virtual Result<> checkReadable(const QString &) const { return {}; }
    /// Open and seekable, or null.
    virtual std::unique_ptr<QIODevice> open(const QString &path) const;
    /// Its first few kilobytes.
    QByteArray openingOf(const QString &path) const;

protected:
    /// The refusal of a transcript that names a version after the newest one known.
    Result<> laterVersion(const QString &path, const QString &version, int newest) const;

private:
    QString m_id;
    QString m_name;
};

using Formats = QList<const Format *>;

} // namespace sq
