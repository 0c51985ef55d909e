#include "cli/views.h"

#include "base/files.h"
#include "document/frontmatter.h"
#include "memory/chain.h"
#include "memory/handover.h"
#include "memory/journal.h"
#include "memory/notes.h"
#include "memory/primer.h"
#include "memory/resume.h"
#include "session/monitor.h"
#include "session/sessions.h"
#include "store/projects.h"

#include <QDir>
#include <QRegularExpression>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

Result<Output> note(Call &call)
{
    const Context &context = call.context();
    const Quest quest = TRY(liveQuest(context, TRY(call.quest())));
    const Handoff note =
        TRY(writeLatestNote(context, quest.id, {.offline = call.has("offline")}, call.progress()));
    return Output{jsonOf(note), noteLanded(TRY(context.db().get<Session>(note.session)).number)
                                    + '\n' + note.file};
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
    const WrittenHandover written = TRY(writeHandover(call.context(), handover));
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

/// A repository that holds ctx's handovers can be resumed before it is a project.
Result<Project> projectToResume(const Call &call)
{
    Result<Project> project = call.project();
    const QString folder = call.has("project") ? call.text("project") : QDir::currentPath();
    if (!project && QFileInfo(folder + "/.context/handovers").isDir())
        return addProject(call.context(), folder);
    return project;
}

Result<Output> resumeChain(Call &call)
{
    ResumeQuery query{
        .quest =
            call.number("quest", call.has("project") || call.has("agent") ? 0 : surroundingQuest()),
        .agent = call.text("agent"),
        .chain = int(std::min<qint64>(call.number("chain", 1), 100'000))};
    query.project = query.quest != 0 ? TRY(call.context().db().get<Quest>(query.quest)).project
                                     : TRY(projectToResume(call)).id;
    if (!call.has("quest") && query.quest != 0
        && TRY(lineageOf(call.context(), query.quest)).isEmpty())
        query.quest = 0;
    const Resumption resumption = TRY(resume(call.context(), query));
    printErrors(resumption.warnings);

    QJsonObject latest = jsonOf(resumption.latest);
    latest["markdown"] = resumption.markdown;
    QJsonArray earlier;
    for (const Handoff &handoff : resumption.earlier)
        earlier << jsonOf(handoff);
    QJsonArray blockers;
    for (const Blocker &blocker : resumption.carry.blockers)
        blockers << QJsonObject{{"text", blocker.text}, {"urgent", blocker.urgent}};
    QJsonObject json = resumption.carry.lists();
    json["latest"] = latest;
    json["earlier"] = earlier;
    json["blockers"] = blockers;
    json["instructions"] = QJsonArray::fromStringList(resumption.carry.instructions);
    return Output{json, resumption.toText()};
}

Result<Output> retireText(Call &call)
{
    const qint64 quest = call.number("quest", call.has("project") ? 0 : surroundingQuest());
    const qint64 project =
        quest != 0 ? TRY(call.context().db().get<Quest>(quest)).project : TRY(call.project()).id;
    const Carry carry =
        TRY(resume(call.context(), {project, quest, {}, std::numeric_limits<int>::max()})).carry;
    QStringList carried = carry.instructions + carry.decisions;
    for (const Blocker &blocker : carry.blockers)
        carried << blocker.text;
    const QStringList matching =
        carried.contains(call.text("text"))
            ? call.list("text")
            : carried.filter(QRegularExpression(
                  "(?i)(?<![a-z])" + QRegularExpression::escape(call.text("text")) + "(?![a-z])"));
    if (matching.size() != 1)
        return fail(matching.isEmpty()
                        ? Tr::tr("No instruction, decision or blocker holds that text.")
                        : Tr::tr("Several hold that text:") + "\n- " + matching.join("\n- "));
    TRY(retire(call.context(), project, matching.first()));
    TRY(writeAwareness(call.context(), project));
    return Output{QJsonObject{{"retired", matching.first()}},
                  Tr::tr("No longer carried: %1").arg(matching.first())};
}

Result<Output> primer(Call &call)
{
    const Quest quest = TRY(call.context().db().get<Quest>(TRY(call.quest())));
    const QString text =
        TRY(primerFor(call.context(), {.quest = quest.id, .project = quest.project}));
    return Output{QJsonObject{{"text", text}}, text};
}

QJsonObject journalJson(const JournalEntry &entry)
{
    return {{"id", entry.id},
            {"title", entry.title},
            {"summary", entry.summary},
            {"tags", QJsonArray::fromStringList(entry.tags)},
            {"file", entry.file}};
}

Result<JournalEntry> journalOfQuest(const Call &call, JournalEntry entry)
{
    const std::optional<Session> session = TRY(lastSpokenSession(
        call.context(), TRY(liveQuest(call.context(), call.number("from-quest"))).id));
    if (!session)
        return fail(Tr::tr("That quest has no conversation yet."));
    const Composition composition =
        TRY(compose(call.context(), *session, {.job = "journal", .offline = call.has("offline")},
                    call.progress()));
    entry.project = composition.quest.project;
    if (entry.summary.isEmpty())
        entry.summary = composition.summary.carry.abstract;
    return writeJournal(
        call.context(), entry,
        TRY(Frontmatter::parse(renderDocument(composition.summary, call.context().clock()))).body);
}

Result<Output> journalWrite(Call &call)
{
    JournalEntry entry{
        .title = call.text("title"), .summary = call.text("summary"), .tags = call.list("tag")};
    if (call.has("from-quest")) {
        entry = TRY(journalOfQuest(call, entry));
    } else {
        entry.project = TRY(call.project()).id;
        entry = TRY(writeJournal(call.context(), entry, call.textOrInput("body")));
    }
    return Output{journalJson(entry), entry.file};
}

Result<Output> journalKeep(Call &call)
{
    const JournalEntry entry = TRY(keepAsJournal(call.context(), call.number("id")));
    return Output{journalJson(entry), entry.file};
}

Result<Output> journalList(Call &call)
{
    printErrors(TRY(refreshJournals(call.context())));
    QJsonArray array;
    QList<QStringList> rows;
    for (const JournalEntry &entry : TRY(call.context().db().select<JournalEntry>(
             "WHERE ? IN (0, project) ORDER BY id",
             {call.has("project") ? TRY(call.project()).id : 0}))) {
        array << journalJson(entry);
        rows.append({QString::number(entry.id), entry.title, entry.summary});
    }
    return Output{array, table(rows)};
}

Result<Output> searchAll(Call &call)
{
    QJsonArray array;
    QString text;
    for (const Found &found :
         TRY(search(call.context(), call.list("terms").join(' '),
                    int(std::min<qint64>(call.number("limit", 50), 100'000))))) {
        const QString kind = found.hit.record.isJournal ? "journal" : "handoff";
        array << QJsonObject{{"kind", kind},
                             {"id", found.hit.record.id},
                             {"title", found.hit.title},
                             {"project", found.project},
                             {"file", found.file},
                             {"excerpt", found.hit.excerpt}};
        text += QString("%1 (%2 %3, %4)\n  %5\n  %6\n")
                    .arg(found.hit.title, kind, QString::number(found.hit.record.id), found.project,
                         found.hit.excerpt, found.file);
    }
    if (array.isEmpty())
        printError(Tr::tr("Nothing was found."));
    return Output{array, text};
}

} // namespace

QList<Verb> memoryVerbs()
{
    const Option title{"TITLE", Tr::tr("Its title"), Kind::Text, true};
    const Option lineage{
        "--quest",
        Tr::tr("This quest's lineage; inside a quest's terminal, that quest's by default"),
        Kind::Number};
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
         Tr::tr("Add a durable note to a project's journal"),
         {title,
          {"--body", Tr::tr("Its Markdown text; - reads it from standard input")},
          {"--summary", Tr::tr("One line about it")},
          {"--tag", Tr::tr("Tags; repeatable"), Kind::List},
          projectOption(),
          {"--from-quest", Tr::tr("Summarize this quest's conversation as the text"), Kind::Number},
          offlineOption()},
         journalWrite},
        {"journal keep",
         Tr::tr("Keep a handoff as a journal entry"),
         {{"ID", Tr::tr("A handoff's id"), Kind::Number, true}},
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
