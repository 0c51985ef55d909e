#pragma once

#include "base/home.h"
#include "redact/redacted.h"
#include "store/indexrecords.h"

#include <functional>
#include <memory>

namespace sq {

class Database;

/// A file that the index has looked at.
struct IndexedSession
{
    enum class State {
        Present,
        Deleted, ///< The transcript has gone, and the texts stay.
        Skipped, ///< It has no texts: it is no conversation, is forgotten, or goes on elsewhere.
    };

    qint64 id = 0;
    QString transcript;
    QString stamp; ///< Differs once the transcript does.
    State state = State::Skipped;
    QString problem; ///< Why it could not be read at the last try.
    QString agent;
    QString resumeId;
    QString title;
    QString directory;
    QString repository;       ///< As mainFolderOf() gave it.
    QStringList earlierParts; ///< The files that it continues, newest first.

    static constexpr const char *table = "conversations";
    void columns(auto &&column)
    {
        column("transcript", transcript);
        column("stamp", stamp);
        column("state", state);
        column("problem", problem);
        column("agent", agent);
        column("agent_id", resumeId);
        column("title", title);
        column("directory", directory);
        column("repository", repository);
        column("earlier_parts", earlierParts);
    }
};

template <>
inline QStringList namesOf<IndexedSession::State>()
{
    return {"present", "deleted", "skipped"};
}

/// Tells a text's session and speaker, so that a search can choose before it reads. Those of one
/// session rise as they are added.
struct TextId
{
    static constexpr int speakerBits = 2;
    static constexpr int sessionShift = 32;

    qint64 value = 0;

    qint64 session() const { return value >> sessionShift; }
    Speaker speaker() const { return Speaker(value & ((1 << speakerBits) - 1)); }
};

struct StoredText : IndexedText
{
    TextId id;
    qint64 key = 0; ///< Differs if the step at its place does.
};

/// A text on its way in. It can be made on any thread.
class NewText
{
public:
    NewText(const StoredText &place, const Redacted &text);

private:
    friend class RecallIndex;
    StoredText m_place;
    QByteArray m_text;
    QByteArray m_grams;
};

/// The file that recall searches, as named queries. For the thread that opened it.
class RecallIndex
{
public:
    using Visit = std::function<void(StoredText &)>;

    /// It holds the index's files, and nothing else.
    static QString folderIn(const Home &home) { return home.path("index"); }
    static QString fileIn(const Home &home) { return folderIn(home) + "/recall.db"; }

    /// Reads nothing yet. With no path it is kept in memory.
    static Result<RecallIndex> open(const Home &home, const QString &path);
    /// Whether it has its tables. Fails if a later version wrote it.
    Result<bool> isSetUp() const;
    Result<> setUp() const;
    /// Whether what has failed did so because the file is damaged.
    bool isDamaged() const;
    Result<> transaction(const std::function<Result<>()> &work) const;

    Result<QString> mark(const QString &name) const;
    Result<> setMark(const QString &name, const QString &value) const;

    Result<QList<IndexedSession>> sessions() const;
    /// Quicker, and with only the transcript, stamp, state and problem of each.
    Result<QList<IndexedSession>> stamps() const;
    Result<QList<IndexedSession>> sessions(const QList<qint64> &ids) const;
    /// Fills in an id of 0.
    Result<> save(IndexedSession &session) const;
    /// With its texts.
    Result<> remove(const IndexedSession &session) const;

    /// In the order in which they were added.
    Result<QList<StoredText>> textsOf(qint64 session) const;
    Result<> add(qint64 session, const QList<NewText> &texts) const;
    Result<> remove(const QList<StoredText> &texts) const;
    /// Leaves nothing of what was removed in any of the files.
    Result<> scrub() const;

    static constexpr size_t candidatesAtOnce = 2048;
    /// The next so many below `after`, falling. They include all that hold every one of the terms.
    Result<std::vector<TextId>> candidatesFor(const QStringList &terms, TextId after) const;
    /// It may pass over those that lack one of the terms.
    Result<> visit(const QList<TextId> &ids, const QStringList &terms, const Visit &visit) const;

private:
    std::shared_ptr<Database> m_db;
};

} // namespace sq
