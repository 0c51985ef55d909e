#include "base/text.h"
#include "store/database.h"
#include "store/store.h"

namespace sq {
namespace {

/// Journal entries lie above every handoff, so that one pass from the top gives the order.
constexpr qint64 firstJournalRow = qint64(1) << 40;

qint64 rowOf(Indexed record)
{
    return record.id + (record.isJournal ? firstJournalRow : 0);
}

QString phrase(QString text)
{
    return '"' + text.replace('"', "\"\"") + '"';
}

/// The index holds runs of three characters, so a shorter word is any run that starts with it.
/// Returns nothing for a word so common that a scan finds it sooner.
Result<std::optional<QStringList>> runsStartingWith(Database &db, const QString &word)
{
    constexpr int most = 40;
    QStringList runs;
    QSqlQuery rows =
        TRY(db.query("SELECT term FROM search_terms WHERE term >= ? AND term < ? LIMIT ?",
                     {word, word + QString::fromUcs4(U"\U0010FFFD"), most}));
    while (rows.next())
        runs << phrase(rows.value(0).toString());
    return runs.size() < most ? std::optional(runs) : std::nullopt;
}

QString excerptAround(const QString &body, const QString &word)
{
    qsizetype start = std::max<qsizetype>(body.indexOf(word, 0, Qt::CaseInsensitive) - 50, 0);
    if (start > 0 && body[start].isLowSurrogate())
        --start;
    return (start > 0 ? "…" : "") + oneLine(body.mid(start, 400), 160);
}

} // namespace

Result<> Store::index(Indexed record, const Redacted &title, const Redacted &body) const
{
    // With the padding, the last characters also start a run of three.
    TRY(m_db->run("INSERT OR REPLACE INTO search (rowid, title, body) VALUES (?, ?, ?)",
                  {rowOf(record), title.text() + "  ", body.text() + "  "}));
    return {};
}

Result<> Store::unindex(Indexed record) const
{
    TRY(m_db->run("DELETE FROM search WHERE rowid = ?", {rowOf(record)}));
    return {};
}

Result<QList<SearchHit>> Store::search(const QString &words, int limit) const
{
    const QStringList terms = oneLine(words, 1000).split(' ', Qt::SkipEmptyParts);
    if (terms.isEmpty())
        return fail(Tr::tr("Give a word to search for."), Error::Kind::Usage);
    QStringList matches;
    QStringList toScanFor;
    for (const QString &term : terms) {
        if (term.toUcs4().size() >= 3) {
            matches << phrase(term);
            continue;
        }
        const std::optional<QStringList> runs = TRY(runsStartingWith(*m_db, term.toLower()));
        if (!runs)
            toScanFor << term;
        else if (runs->isEmpty())
            return {};
        else
            matches << '(' + runs->join(" OR ") + ')';
    }

    const QString sql = "SELECT rowid, title, body FROM search %1 ORDER BY rowid DESC";
    QSqlQuery rows = TRY(
        matches.isEmpty() ? m_db->query(sql.arg(""))
                          : m_db->query(sql.arg("WHERE search MATCH ?"), {matches.join(" AND ")}));
    QList<SearchHit> hits;
    while (hits.size() < limit && rows.next()) {
        const qint64 row = rows.value(0).toLongLong();
        const QString title = rows.value(1).toString().trimmed();
        const QString body = rows.value(2).toString();
        const auto occurs = [&](const QString &term) {
            return title.contains(term, Qt::CaseInsensitive)
                   || body.contains(term, Qt::CaseInsensitive);
        };
        if (!std::ranges::all_of(toScanFor, occurs))
            continue;
        const Indexed record{row >= firstJournalRow, row % firstJournalRow};
        QSqlQuery place = TRY(m_db->query(
            QString(
                "SELECT file, (SELECT name FROM projects WHERE id = project) FROM %1 WHERE id = ?")
                .arg(record.isJournal ? JournalEntry::table : Handoff::table),
            {record.id}));
        if (place.next())
            hits << SearchHit{
                record, title, excerptAround(body, terms.first()),
                m_db->paths().loaded(HomePaths::Kind::File, place.value(0)).toString(),
                place.value(1).toString()};
    }
    return hits;
}

} // namespace sq
