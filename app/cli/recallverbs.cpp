#include "cli/verb.h"

#include "base/text.h"

#include <QElapsedTimer>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

/// Says nothing of work that is over within a second.
IndexProgress progressOfIndex()
{
    QElapsedTimer silence;
    silence.start();
    return [silence](qint64 done, qint64 total) mutable {
        if (!silence.hasExpired(1000))
            return;
        silence.start();
        printError(Tr::tr("Indexing conversations… %1%").arg(done * 100 / total));
    };
}

/// The start of the day in local time, or no time if the option is not given.
Result<QDateTime> dayOf(const Call &call, const QString &key)
{
    const QDate day = QDate::fromString(call.text(key), "yyyy-M-d");
    if (call.has(key) && !day.isValid())
        return fail(Tr::tr("“%1” is not a date such as 2026-03-31.").arg(call.text(key)),
                    Error::Kind::Usage);
    return day.startOfDay();
}

Result<RecallQuery> queryOf(const Call &call)
{
    RecallQuery query{.words = call.list("terms").join(' '),
                      .agent = call.text("agent").toLower(),
                      .limit = int(std::min<qint64>(call.number("limit", 20), 100'000)),
                      .place = call.text("project")};
    if (query.words.trimmed().isEmpty())
        return fail(Tr::tr("Give some words to look for."), Error::Kind::Usage);
    if (query.limit == 0)
        return fail(Tr::tr("--limit must be 1 or more."), Error::Kind::Usage);
    query.speaker = fromName<Speaker>(call.text("speaker"));
    query.since = TRY(dayOf(call, "since"));
    query.until = TRY(dayOf(call, "until")).addDays(1).addMSecs(-1);
    return query;
}

QString describe(const RecallHit &hit)
{
    const QStringList about{hit.project, hit.agent,
                            QDateTime::fromMSecsSinceEpoch(hit.time).toString("yyyy-MM-dd")};
    const QString place = hit.transcript + " L" + QString::number(hit.line);
    return QString("%1 (%2)\n  %3: %4\n  %5\n")
        .arg(hit.title, about.join(", "), nameOf(hit.speaker), hit.excerpt,
             hit.isDeleted ? Tr::tr("%1 (deleted; the index has a copy)").arg(place) : place);
}

Result<Output> recall(Call &call)
{
    const Recollection found =
        TRY(call.desk().recallAfresh(TRY(queryOf(call)), call.asker(), progressOfIndex()));
    printErrors(found.index.news);
    if (const int skipped = int(found.index.unreadable.size()); skipped > 0)
        printError(
            Tr::tr("Skipped %n session(s) that could not be read; “sidequest-cli index” tells why.",
                   nullptr, skipped));
    if (found.hits.isEmpty())
        printError(Tr::tr("Nothing was found."));
    QString text;
    for (const RecallHit &hit : found.hits)
        text += describe(hit);
    return Output{jsonOf(found.hits), text};
}

Result<Output> index(Call &call)
{
    const IndexStatus status = TRY(call.desk().updateIndex(progressOfIndex()));
    printErrors(status.news);
    QStringList lines;
    if (status.indexing == Indexing::Unasked)
        lines << Tr::tr("There is no index yet. The first “sidequest-cli recall” makes it.");
    else if (status.indexing == Indexing::Off)
        lines << Tr::tr("The index is turned off.");
    else
        lines << Tr::tr("%n session(s) indexed, in %1", nullptr, status.sessions)
                     .arg(sizeText(status.bytes));
    if (status.deleted > 0)
        lines << Tr::tr("Kept after their transcripts were deleted: %1").arg(status.deleted);
    for (const QString &problem : status.unreadable)
        lines << Tr::tr("Skipped: %1").arg(problem);
    return Output{jsonOf(status), lines.join('\n')};
}

Result<Output> listForgotten(const Call &call)
{
    const QList<Forgotten> all = TRY(call.desk().forgotten());
    QString text;
    for (const Forgotten &one : all)
        text += one.transcript + one.folder + '\n';
    return Output{jsonOf(all), text};
}

Result<Output> forget(Call &call)
{
    if (int(call.has("file")) + int(call.has("project")) + int(call.has("list")) != 1)
        return fail(Tr::tr("Give one of a transcript, --project and --list."), Error::Kind::Usage);
    if (call.has("list"))
        return listForgotten(call);
    Forgotten what{.transcript = call.text("file")};
    if (call.has("project"))
        what.folder = TRY(call.desk().folderOfPlace(call.text("project")));
    if (call.has("undo"))
        TRY(call.desk().unforget(what));
    else
        what = TRY(call.desk().forget(what));
    const QString said = call.has("undo") ? Tr::tr("%1 will be indexed again.")
                                          : Tr::tr("%1 is out of the index, and stays out.");
    return Output{jsonOf(what), said.arg(what.transcript + what.folder)};
}

} // namespace

QList<Verb> recallVerbs()
{
    return {
        {"recall",
         Tr::tr("Search what was said, and the commands and paths of calls, in past conversations"),
         {{"TERMS", Tr::tr("Words that must all occur in one message, as plain text"), Kind::List,
           true},
          {"--project", Tr::tr("Only in this project or repository, by name or folder")},
          agentOption("--agent", Tr::tr("Only this agent's sessions")),
          {.name = "--speaker",
           .help = Tr::tr("Only this speaker; “tool” is for calls"),
           .choices = namesOf<Speaker>()},
          {"--since", Tr::tr("Only from this day on, as 2026-03-31")},
          {"--until", Tr::tr("Only up to this day")},
          {"--limit", Tr::tr("At most this many hits; 20 by default"), Kind::Number},
          hostOption()},
         recall},
        {"index",
         Tr::tr("Bring the index of conversations up to date, and tell what it holds"),
         {},
         index},
        {"forget",
         Tr::tr("Remove a session or a project from the index, and keep it out"),
         {{"FILE", Tr::tr("A session's transcript")},
          {"--project",
           Tr::tr("All conversations of this project or repository, by name or folder")},
          {"--undo", Tr::tr("Let it in again"), Kind::Flag},
          {"--list", Tr::tr("List what is forgotten"), Kind::Flag},
          hostOption()},
         forget},
    };
}

} // namespace sq::cli
