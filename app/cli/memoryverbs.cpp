#include "cli/verb.h"

#include <QDir>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

Result<Output> note(Call &call)
{
    const auto [written, news] =
        TRY(call.desk().writeLatestNote(TRY(call.quest()), call.has("offline"), call.progress()));
    return Output{jsonOf(written), news + '\n' + written.file};
}

Result<Output> handoverWrite(Call &call)
{
    const Handover handover{.title = call.text("title"),
                            .summary = call.text("summary"),
                            .next = call.text("next"),
                            .highlights = call.text("highlights"),
                            .openQuestions = call.text("open-questions"),
                            .files = call.list("file"),
                            .decisions = call.list("decision"),
                            .blockers = call.list("blocker"),
                            .resolved = call.list("resolved"),
                            .agent = call.text("agent"),
                            .commit = call.text("commit"),
                            .fold = !call.has("no-fold"),
                            .directory = QDir::currentPath(),
                            .quest = surroundingQuest()};
    const WrittenHandover written = TRY(call.desk().writeHandover(handover));
    printErrors(written.warnings);
    QJsonObject json = jsonOf(written.handoff);
    json["folded"] = written.folded;
    // In ctx's words, which scripts may read.
    QString text = "wrote " + written.handoff.file;
    if (written.folded > 0)
        text += QString("\nfolded %1 closeout(s); archived to %2")
                    .arg(written.folded)
                    .arg(written.archive);
    return Output{json, text};
}

Result<Output> resumeChain(Call &call)
{
    const bool namesOther = call.has("project") || call.has("agent");
    ResumeQuery query{.quest = call.number("quest", namesOther ? 0 : surroundingQuest()),
                      .agent = call.text("agent"),
                      .chain = int(std::min<qint64>(call.number("chain", 1), 100'000))};
    if (query.quest == 0)
        query.project = TRY(call.desk().projectToResume(call.text("project"))).id;
    const auto [resumption, text] = TRY(call.desk().resume(query, !call.has("quest")));
    printErrors(resumption.warnings);
    return Output{jsonOf(resumption), text};
}

Result<Output> retireText(Call &call)
{
    ResumeQuery within{.quest = call.number("quest", call.has("project") ? 0 : surroundingQuest())};
    if (within.quest == 0)
        within.project = TRY(call.project()).id;
    const QString retired = TRY(call.desk().retireMatching(within, call.text("text")));
    return Output{QJsonObject{{"retired", retired}}, Tr::tr("No longer carried: %1").arg(retired)};
}

Result<Output> primer(Call &call)
{
    const QString text = TRY(call.desk().primer(TRY(call.quest())));
    return Output{QJsonObject{{"text", text}}, text};
}

Result<Output> journalWrite(Call &call)
{
    JournalEntry entry{
        .title = call.text("title"), .summary = call.text("summary"), .tags = call.list("tag")};
    if (call.has("from-quest")) {
        entry = TRY(call.desk().writeJournalFrom(call.number("from-quest"), entry,
                                                 call.has("offline"), call.progress()));
    } else {
        entry.project = TRY(call.project()).id;
        entry = TRY(call.desk().writeJournal(entry, call.textOrInput("body")));
    }
    return Output{jsonOf(entry), entry.file};
}

Result<Output> journalKeep(Call &call)
{
    const JournalEntry entry = TRY(call.desk().keepAsJournal(call.number("id")));
    return Output{jsonOf(entry), entry.file};
}

Result<Output> journalList(Call &call)
{
    printErrors(TRY(call.desk().refreshJournal()));
    const qint64 project = call.has("project") ? TRY(call.project()).id : 0;
    const QList<JournalEntry> entries = TRY(call.desk().journal(project));
    QList<QStringList> rows;
    for (const JournalEntry &entry : entries)
        rows.append({QString::number(entry.id), entry.title, entry.summary});
    return Output{jsonOf(entries), table(rows)};
}

Result<Output> searchAll(Call &call)
{
    const int limit = int(std::min<qint64>(call.number("limit", 50), 100'000));
    const QList<SearchHit> hits = TRY(call.desk().search(call.list("terms").join(' '), limit));
    QString text;
    for (const SearchHit &hit : hits)
        text += QString("%1 (%2 %3, %4)\n  %5\n  %6\n")
                    .arg(hit.title, hit.record.isJournal ? "journal" : "handoff",
                         QString::number(hit.record.id), hit.project, hit.excerpt, hit.file);
    if (hits.isEmpty())
        printError(Tr::tr("Nothing was found."));
    return Output{jsonOf(hits), text};
}

} // namespace

QList<Verb> memoryVerbs()
{
    const Option title{"TITLE", Tr::tr("Its title"), Kind::Text, true};
    const Option lineage{
        "--quest",
        Tr::tr("This quest's lineage; inside a quest's terminal, that quest's by default"),
        Kind::Record};
    return {
        {"note",
         Tr::tr("Write or rewrite the note of a quest's latest session"),
         {questOption(), offlineOption()},
         note},
        {"primer",
         Tr::tr("Print what a quest's next session would be told"),
         {questOption()},
         primer},
        {"handover write",
         Tr::tr("Record a handoff that you state yourself, in the project's .context/handovers"),
         {title,
          {"--summary", Tr::tr("What was done"), Kind::Text, true},
          {"--next", Tr::tr("What the next session should do first"), Kind::Text, true},
          {"--highlights", Tr::tr("What is worth knowing")},
          {"--open-questions", Tr::tr("What is still undecided")},
          {"--file", Tr::tr("Files that were touched; repeatable"), Kind::List},
          {"--decision", Tr::tr("Decisions, with their reasons; repeatable"), Kind::List},
          {"--blocker", Tr::tr("What is in the way; repeatable"), Kind::List},
          {"--resolved", Tr::tr("Earlier blockers that have gone; repeatable"), Kind::List},
          {"--commit", Tr::tr("The commit to record; HEAD by default")},
          {"--no-fold", Tr::tr("Leave closeouts where they are"), Kind::Flag},
          {"--agent", Tr::tr("A free label for its author")}},
         handoverWrite},
        {"resume",
         Tr::tr("Print the newest handoff, or the last few rolled up"),
         {projectOption(),
          lineage,
          {"--agent", Tr::tr("Only handovers written under this label")},
          {"--chain", Tr::tr("How many handoffs to roll up; 1 by default"), Kind::Number}},
         resumeChain},
        {"retire",
         Tr::tr("Stop carrying an instruction, a decision or a blocker"),
         {{"TEXT", Tr::tr("Its text, or a part that only it has"), Kind::Text, true},
          projectOption(),
          lineage},
         retireText},
        {"journal write",
         Tr::tr("Add a durable entry to a project's journal"),
         {title,
          {"--body", Tr::tr("Its Markdown text; - reads it from standard input")},
          {"--summary", Tr::tr("One line about it")},
          {"--tag", Tr::tr("Tags; repeatable"), Kind::List},
          projectOption(),
          {"--from-quest", Tr::tr("Summarize this quest's conversation as the text"), Kind::Record},
          offlineOption()},
         journalWrite},
        {"journal keep",
         Tr::tr("Keep a handoff as a journal entry"),
         {{"ID", Tr::tr("A handoff's id, or HOST:ID"), Kind::Record, true}},
         journalKeep},
        {"journal list",
         Tr::tr("List journal entries"),
         {{"--project", Tr::tr("Only those of this project")}},
         journalList},
        {"search",
         Tr::tr("Search the journals and handoffs of all projects"),
         {{"TERMS", Tr::tr("Words that must all occur"), Kind::List, true},
          {"--limit", Tr::tr("The most results; 50 by default"), Kind::Number}},
         searchAll},
    };
}

} // namespace sq::cli
