#include "store/recallindex.h"

#include "base/files.h"
#include "store/database.h"
#include "store/grams.h"

#include <QFileInfo>

#include <charconv>

namespace sq {
namespace {

constexpr int newestFormat = 1;
constexpr int busyMilliseconds = 15'000;
constexpr const char *amongIds = "id IN (SELECT value FROM json_each(?))";

Values rangeOf(qint64 session)
{
    return {session << TextId::sessionShift, ((session + 1) << TextId::sessionShift) - 1};
}

/// Binds by place, which is quicker, and takes bytes, which spares SQLite converting from UTF-16.
Result<> execute(Database &db, QSqlQuery &prepared, std::initializer_list<QVariant> values)
{
    for (int place = 0; const QVariant &value : values)
        prepared.bindValue(place++, value);
    return db.execute(prepared, {});
}

Result<> visitTexts(Database &db, const QString &condition, const Values &values,
                    const RecallIndex::Visit &visit)
{
    // Qt decodes UTF-8 several times faster than SQLite does.
    QSqlQuery rows = TRY(db.query(
        "SELECT id, part, line, time, key, CAST(text AS BLOB) FROM texts WHERE " + condition,
        values));
    while (rows.next()) {
        const TextId id{rows.value(0).toLongLong()};
        StoredText text{{.part = rows.value(1).toInt(),
                         .line = rows.value(2).toLongLong(),
                         .speaker = id.speaker(),
                         .time = rows.value(3).toLongLong(),
                         .text = QString::fromUtf8(rows.value(5).toByteArray())},
                        id,
                        rows.value(4).toLongLong()};
        visit(text);
    }
    return db.check(rows);
}

} // namespace

NewText::NewText(const StoredText &place, const Redacted &text)
    : m_place(place), m_text(text.text().toUtf8()), m_grams(gramsOf(text))
{
}

Result<RecallIndex> RecallIndex::open(const Home &home, const QString &path)
{
    // SQLite gives its side files the mode of the main one.
    if (QFile file(path); !path.isEmpty() && !file.exists()) {
        TRY(makePrivateFolder(QFileInfo(path).path()));
        std::ignore =
            file.open(QFile::WriteOnly | QFile::NewOnly, QFile::ReadOwner | QFile::WriteOwner);
    }
    RecallIndex index;
    index.m_db =
        TRY(Database::connect(path.isEmpty() ? ":memory:" : path, home.root(), busyMilliseconds));
    return index;
}

Result<bool> RecallIndex::isSetUp() const
{
    const qint64 format = TRY(m_db->number("PRAGMA user_version"));
    if (format > newestFormat)
        return fail(Tr::tr(
            "The search index was written by a newer version of Sidequest. Update Sidequest, or turn the index off and on again."));
    TRY(m_db->run("PRAGMA synchronous = NORMAL"));
    // A search reads few pages twice, and each new page of memory has its price.
    TRY(m_db->run("PRAGMA cache_size = 32"));
    return format == newestFormat;
}

Result<> RecallIndex::setUp() const
{
    TRY(m_db->run("PRAGMA page_size = 8192"));
    TRY(m_db->run("PRAGMA journal_mode = WAL"));
    return transaction([&]() -> Result<> {
        const QString script = TRY(readText(":/index/1.sql"));
        for (const QString &statement : script.split(";\n", Qt::SkipEmptyParts))
            TRY(m_db->run(statement));
        return {};
    });
}

bool RecallIndex::isDamaged() const
{
    return m_db->hasMisread();
}

Result<> RecallIndex::transaction(const std::function<Result<>()> &work) const
{
    return m_db->transaction(work);
}

Result<QString> RecallIndex::mark(const QString &name) const
{
    QSqlQuery rows = TRY(m_db->query("SELECT value FROM marks WHERE name = ?", {name}));
    return rows.next() ? rows.value(0).toString() : QString();
}

Result<> RecallIndex::setMark(const QString &name, const QString &value) const
{
    return withoutValue(m_db->run("INSERT OR REPLACE INTO marks VALUES (?, ?)", {name, value}));
}

Result<QList<IndexedSession>> RecallIndex::sessions() const
{
    return m_db->select<IndexedSession>();
}

Result<QList<IndexedSession>> RecallIndex::stamps() const
{
    // As one value, since every search reads them all.
    QSqlQuery all = TRY(m_db->query(
        "SELECT CAST(group_concat(transcript || char(0) || stamp || char(0) || state || char(0) || problem, char(0)) AS BLOB) FROM conversations"));
    const QByteArray bytes = all.next() ? all.value(0).toByteArray() : QByteArray();
    const QStringList fields = QString::fromUtf8(QByteArrayView(bytes)).split(QChar(0));
    const QStringList states = namesOf<IndexedSession::State>();
    QList<IndexedSession> sessions;
    for (qsizetype at = 0; at + 3 < fields.size(); at += 4)
        sessions << IndexedSession{
            .transcript = m_db->paths().loaded(HomePaths::Kind::Resolved, fields[at]).toString(),
            .stamp = fields[at + 1],
            .state = IndexedSession::State(std::max<qsizetype>(states.indexOf(fields[at + 2]), 0)),
            .problem = fields[at + 3]};
    return sessions;
}

Result<QList<IndexedSession>> RecallIndex::sessions(const QList<qint64> &ids) const
{
    QJsonArray list;
    std::ranges::copy(ids, std::back_inserter(list));
    return m_db->select<IndexedSession>(QString("WHERE ") + amongIds, {list});
}

Result<> RecallIndex::save(IndexedSession &session) const
{
    Database::Changes all;
    session.columns([&](const char *name, const auto &field) { all.append({name, field}); });
    session.id = TRY(m_db->save(IndexedSession::table, session.id, all));
    return {};
}

Result<> RecallIndex::remove(const IndexedSession &session) const
{
    TRY(remove(TRY(textsOf(session.id))));
    return withoutValue(m_db->run("DELETE FROM conversations WHERE id = ?", {session.id}));
}

Result<QList<StoredText>> RecallIndex::textsOf(qint64 session) const
{
    QList<StoredText> texts;
    TRY(visitTexts(*m_db, "id BETWEEN ? AND ? ORDER BY id", rangeOf(session),
                   [&](StoredText &text) { texts << std::move(text); }));
    return texts;
}

Result<> RecallIndex::add(qint64 session, const QList<NewText> &texts) const
{
    if (texts.isEmpty())
        return {};
    const qint64 last =
        TRY(m_db->number("SELECT max(id) FROM texts WHERE id BETWEEN ? AND ?", rangeOf(session)));
    qint64 place = std::max(last, session << TextId::sessionShift) >> TextId::speakerBits;
    QSqlQuery addText =
        TRY(m_db->prepare("INSERT INTO texts VALUES (?, ?, ?, ?, ?, CAST(? AS TEXT))"));
    QSqlQuery addGrams = TRY(m_db->prepare("INSERT INTO words (rowid, grams) VALUES (?, ?)"));
    for (const NewText &one : texts) {
        const StoredText &text = one.m_place;
        const qint64 id = (++place << TextId::speakerBits) | int(text.speaker);
        TRY(execute(*m_db, addText, {id, text.part, text.line, text.time, text.key, one.m_text}));
        TRY(execute(*m_db, addGrams, {id, one.m_grams}));
    }
    return {};
}

Result<> RecallIndex::remove(const QList<StoredText> &texts) const
{
    if (texts.isEmpty())
        return {};
    QSqlQuery removeText = TRY(m_db->prepare("DELETE FROM texts WHERE id = ?"));
    QSqlQuery removeGrams =
        TRY(m_db->prepare("INSERT INTO words (words, rowid, grams) VALUES ('delete', ?, ?)"));
    for (const StoredText &text : texts) {
        TRY(execute(*m_db, removeText, {text.id.value}));
        TRY(execute(*m_db, removeGrams, {text.id.value, gramsOf(text.text)}));
    }
    return {};
}

Result<> RecallIndex::scrub() const
{
    // FTS5 only notes a removal, and keeps the grams until it merges.
    TRY(m_db->run("INSERT INTO words (words) VALUES ('optimize')"));
    TRY(m_db->run("VACUUM"));
    if (TRY(m_db->number("PRAGMA wal_checkpoint(TRUNCATE)")) != 0)
        return fail(Tr::tr("Another program is reading the search index. Try again in a moment."),
                    Error::Kind::Busy);
    return {};
}

Result<std::vector<TextId>> RecallIndex::candidatesFor(const QStringList &terms, TextId after) const
{
    // As one value, since a common word has so many that a row for each would be felt.
    const QString grams = queryForGrams(terms);
    const QString sql =
        "SELECT CAST(group_concat(id) AS BLOB) FROM (SELECT rowid AS id FROM %1 WHERE rowid < ? ORDER BY %2 DESC LIMIT ?)";
    // FTS5 is slower backwards, which pays only if it can stop early. Several terms leave few rows.
    const QString order = terms.size() > 2 ? "+rowid" : "rowid";
    QSqlQuery all =
        TRY(grams.isEmpty()
                ? m_db->query(sql.arg("texts", "rowid"), {after.value, candidatesAtOnce})
                : m_db->query(sql.arg("words(?)", order), {grams, after.value, candidatesAtOnce}));
    const QByteArray list = all.next() ? all.value(0).toByteArray() : QByteArray();
    std::vector<TextId> ids;
    for (const char *at = list.begin(); at < list.end(); ++at)
        at = std::from_chars(at, list.end(), ids.emplace_back().value).ptr;
    return ids;
}

Result<> RecallIndex::visit(const QList<TextId> &ids, const QStringList &terms,
                            const Visit &visit) const
{
    if (ids.isEmpty())
        return {};
    QJsonArray list;
    std::ranges::transform(ids, std::back_inserter(list), &TextId::value);
    // Several times quicker than a row that is fetched in vain. LIKE knows only ASCII's letter
    // case, and its two wildcards can only let more through.
    constexpr qsizetype mostTerms = 4;
    constexpr qsizetype longestTerm = 50;
    QString condition = amongIds;
    Values values{list};
    QStringList longestFirst = terms;
    std::ranges::stable_sort(longestFirst, std::greater(), &QString::size);
    for (const QString &term : longestFirst.mid(0, mostTerms)) {
        if (term.toUtf8().size() == term.size()) {
            condition += " AND text LIKE ?";
            values.emplace_back('%' + term.left(longestTerm) + '%');
        }
    }
    return visitTexts(*m_db, condition, values, visit);
}

} // namespace sq
