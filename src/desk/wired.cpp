#include "desk/wired.h"

#include <QDataStream>

namespace sq {
namespace {

bool areWithin(const auto &stretches, const QString &text)
{
    return std::ranges::all_of(stretches, [&](const auto &one) {
        return one.start >= 0 && one.length >= 0 && one.length <= text.size() - one.start;
    });
}

void forEachNumber(ConversationRow &row, const auto &visit)
{
    for (Entry *entry : {&row.entry, &row.output}) {
        std::apply([&](auto &...numbers) { (visit(numbers), ...); },
                   std::tie(entry->offset, entry->key, entry->length, entry->part, entry->line,
                            entry->subject, entry->output, entry->flags, entry->textSize,
                            entry->source, entry->kind, entry->tool, entry->marks));
        entry->kind = std::min(entry->kind, Kind::Reset);
        entry->tool = std::min(entry->tool, Tool::Plan);
    }
}

/// As bytes, since a long conversation has a hundred thousand.
void describeRows(Fields &field, const char *name, QList<ConversationRow> &rows)
{
    QByteArray bytes;
    QDataStream writer(&bytes, QIODevice::WriteOnly);
    for (ConversationRow &row : rows)
        forEachNumber(row, [&](auto number) { writer << number; });
    field(name, bytes);
    for (QDataStream reader(bytes); field.isReading() && !reader.atEnd();)
        forEachNumber(rows.emplace_back(), [&](auto &number) { reader >> number; });
}

} // namespace

QStringList attachedHere(const QuestDraft &draft)
{
    QStringList files = draft.brief.attachments;
    files.removeIf([](const QString &file) { return !file.startsWith('/'); });
    return files;
}

void describe(Fields &field, AgentChoice &value)
{
    field("agent", value.agent);
    field("account", value.account);
    field("model", value.model);
    field("effort", value.effort);
}

void describe(Fields &field, Ancestry &value)
{
    field("source", value.source);
    field("exists", value.exists);
    field("source_title", value.sourceTitle);
    field("target", value.target);
    field("depth", value.depth);
}

void describe(Fields &field, Asker &value)
{
    field("quest", value.quest);
    field("directory", value.directory);
}

void describe(Fields &field, Carry &value)
{
    QString stored = QString::fromUtf8(value.toStored());
    field("stored", stored);
    value = Carry::fromStored(stored.toUtf8());
}

void describe(Fields &field, ChangedFile &value)
{
    field("path", value.path);
    field("old_path", value.oldPath);
    field("status", value.status);
    field("added", value.added);
    field("removed", value.removed);
    field("size", value.size);
    field("modified", value.modified);
    field("opacity", value.opacity);
    field("is_generated", value.isGenerated);
    field("submodule", value.submodule);
    field("name", value.name);
    field("before", value.before);
}

void describe(Fields &field, ChangeList &value)
{
    field("root", value.root);
    field("commit", value.commit);
    field("files", value.files);
    field("added", value.added);
    field("removed", value.removed);
    field("listed_at", value.listedAt);
}

void describe(Fields &field, Composition &value)
{
    field("quest", value.quest);
    field("session", value.session);
    field("summary", value.summary);
}

void describe(Fields &field, ConversationMap &value)
{
    field("rows", value.rows);
    field("prompts", value.prompts);
    field("focus", value.focus);
    field("session", value.session);
    field("remark", value.remark);
    const auto isRow = [&](qsizetype row) { return row >= 0 && row < value.rows.list.size(); };
    field.require(std::ranges::all_of(value.prompts, isRow)
                  && (value.focus == -1 || isRow(value.focus)));
}

void describe(Fields &field, ConversationRows &value)
{
    field("transcript", value.transcript);
    field("size", value.size);
    field("is_kept", value.isKept);
    describeRows(field, "list", value.list);
    if (field.isReading())
        value.host = field.wire().host();
}

void describe(Fields &field, ConversationSource &value)
{
    field("session", value.session);
    field("transcript", value.transcript);
    field("quest", value.quest);
}

void describe(Fields &field, Departure &value)
{
    field("draft", value.draft);
    field("completes_source", value.completesSource);
    field("crossing", value.crossing);
}

void describe(Fields &field, DocumentHit &value)
{
    field("found", value.found);
    field("marks", value.marks);
    field("time", value.time);
    field("project", value.project);
    field("agent", value.agent);
    field("quest", value.quest);
    field("session", value.session);
    field.require(areWithin(value.marks, value.found.excerpt));
}

void describe(Fields &field, Explanation &value)
{
    field("activity", value.activity);
    field("signs", value.signs);
    field("messages", value.messages);
}

void describe(Fields &field, Fallback &value)
{
    field("agent", value.agent);
    field("account", value.account);
}

void describe(Fields &field, FileDiff &value)
{
    field("lines", value.lines);
    field("remark", value.remark);
}

void describe(Fields &field, Finding &value)
{
    field("subject", value.subject);
    field("verdict", value.verdict);
    field("detail", value.detail);
}

void describe(Fields &field, Forgotten &value)
{
    field("transcript", value.transcript);
    field("folder", value.folder);
    field("agent", value.agent);
    field("resume_id", value.resumeId);
    field("worktrees", value.worktrees);
    if (field.isReading())
        value.host = field.wire().host();
}

void describe(Fields &field, GitState &value)
{
    field("root", value.root);
    field("branch", value.branch);
    field("commit", value.commit);
    field("uncommitted", value.uncommitted);
    field("unpushed", value.unpushed);
    field("has_remote", value.hasRemote);
}

void describe(Fields &field, Handoff &value)
{
    field("id", value.id);
    field("delivery", value.delivery);
    field("hold", value.hold);
    field("crossing", value.crossing);
    value.columns(field);
}

void describe(Fields &field, HandoffChain &value)
{
    field("handoffs", value.handoffs);
    field("ancestry", value.ancestry);
}

void describe(Fields &field, HandoffDraft &value)
{
    field("composition", value.composition);
    field("markdown", value.markdown);
    field("is_from_note", value.isFromNote);
    field("quest_title", value.questTitle);
    value.removedThere = value.secretsRemoved();
    value.namesThere = value.secretNames();
    field("secrets_removed", value.removedThere);
    field("secret_names", value.namesThere);
}

void describe(Fields &field, HandoffRequest &value)
{
    field("source", value.source);
    field("target", value.target);
    field("new_quest", value.newQuest);
    field("focus", value.focus);
    field("completes_source", value.completesSource);
    field("offline", value.offline);
    field("until", value.until);
    field("is_leaving", value.isLeaving);
}

void describe(Fields &field, IndexStatus &value)
{
    field("indexing", value.indexing);
    field("sessions", value.sessions);
    field("deleted", value.deleted);
    field("bytes", value.bytes);
    field("unreadable", value.unreadable);
    field("news", value.news);
}

void describe(Fields &field, Mark &value)
{
    field("start", value.start);
    field("length", value.length);
}

void describe(Fields &field, Message &value)
{
    field("id", value.id);
    field("delivery", value.delivery);
    field("hold", value.hold);
    value.columns(field);
}

void describe(Fields &field, Parcel &value)
{
    field("origin", value.origin);
    field("handoff", value.handoff);
    field("markdown", value.markdown);
    field("target", value.target);
    field("new_quest", value.newQuest);
    field("fields", value.fields);
    field("takes_defaults", value.takesDefaults);
    field("clone_into", value.cloneInto);
    field("repository", value.repository);
    field("has_work", value.hasWork);
    field("work", value.work);
    field("files", value.files);
    field("is_own", value.isOwn);
}

void describe(Fields &field, Passage &value)
{
    field("voice", value.voice);
    field("where", value.where);
    field("last_line", value.lastLine);
    field("speaker", value.speaker);
    field("remark", value.remark);
    field("time", value.time);
    field("headline", value.headline);
    field("text", value.text);
    field("shape", value.shape);
    field("file", value.file);
    field("output", value.output);
    field("outcome", value.outcome);
    field("has_failed", value.hasFailed);
}

void describe(Fields &field, PassageQuery &value)
{
    field("rows", value.rows);
    field("headlines_only", value.headlinesOnly);
    describeRows(field, "beside", value.beside);
}

void describe(Fields &field, Project &value)
{
    field("id", value.id);
    value.columns(field);
    field.require(value.id != 0);
}

void describe(Fields &field, ProjectView &value)
{
    field("project", value.project);
    field("workspace", value.workspace);
    field("awareness", value.awareness);
    field("settings", value.settings);
}

void describe(Fields &field, PullDraft &value)
{
    field("title", value.title);
    field("body", value.body);
    field("base", value.base);
    field("is_draft", value.isDraft);
}

void describe(Fields &field, PullRequest &value)
{
    field("id", value.id);
    value.columns(field);
    // The desktop is asked to open it.
    if (!value.url.startsWith("https://") && !value.url.startsWith("http://"))
        value.url.clear();
}

void describe(Fields &field, QuestDraft &value)
{
    field("quest", value.quest);
    field("carry_from", value.carryFrom);
    const QString prefix = field.wire().host() == 0 ? QString() : field.wire().hostName() + ':';
    QStringList &files = value.brief.attachments;
    files.removeIf([&](const QString &file) { return !file.startsWith(prefix); });
    for (QString &file : files)
        file.remove(0, prefix.size());
    field("brief", value.brief);
    for (QString &file : files)
        file.prepend(prefix);
}

void describe(Fields &field, QuestFields &value)
{
    field("project", value.project);
    field("title", value.title);
    field("description", value.description);
    field("type", value.type);
    field("base", value.base);
    field("branch", value.branch);
    field("pull_request", value.pullRequest);
    field("budget", value.budget);
    field("supervisor", value.supervisor);
    field("issues", value.issues);
    field("context_projects", value.contextProjects);
    field("journals", value.journals);
    field("agent", value.agent);
    field("active", value.active);
}

void describe(Fields &field, QuestFilter &value)
{
    field("project", value.project);
    field("state", value.state);
    field("supervisor", value.supervisor);
}

void describe(Fields &field, QuestRow &value)
{
    field("quest", value.quest);
    field("glance", value.glance);
    field("set_up", value.setUp);
    field("pull", value.pull);
    field("waiting", value.waiting);
    field("is_cycling", value.isCycling);
    field.require(value.quest.id != 0 && value.quest.project != 0);
}

void describe(Fields &field, QuestView &value)
{
    field("quest", value.quest);
    field("brief", value.brief);
    field("project", value.project);
    field("supervisor", value.supervisor);
    field("sessions", value.sessions);
    field("log", value.log);
    field("is_cycling", value.isCycling);
    field("doubt", value.doubt);
    field("limits", value.limits);
    field("glance", value.glance);
    field("set_up", value.setUp);
    field("pull", value.pull);
    field.require(value.quest.id != 0);
    value.host = field.wire().hostName();
}

void describe(Fields &field, RecallHit &value)
{
    field("transcript", value.transcript);
    field("line", value.line);
    field("conversation", value.conversation);
    field("where", value.where);
    field("speaker", value.speaker);
    field("excerpt", value.excerpt);
    field("marks", value.marks);
    field("time", value.time);
    field("agent", value.agent);
    field("title", value.title);
    field("directory", value.directory);
    field("folder", value.folder);
    field("project", value.project);
    field("quest", value.quest);
    field("session", value.session);
    field("is_deleted", value.isDeleted);
    field.require(areWithin(value.marks, value.excerpt));
    if (field.isReading())
        value.host = field.wire().host();
}

void describe(Fields &field, RecallQuery &value)
{
    field("words", value.words);
    field("project", value.project);
    field("agent", value.agent);
    field("speaker", value.speaker);
    field("since", value.since);
    field("until", value.until);
    field("limit", value.limit);
    field("place", value.place);
}

void describe(Fields &field, Recollection &value)
{
    field("hits", value.hits);
    field("index", value.index);
}

void describe(Fields &field, Removal &value)
{
    field("quest", value.quest);
    field("title", value.title);
    field("folder", value.folder);
    field("ignored", value.ignored);
    field("kept_because", value.keptBecause);
    field("branch", value.branch);
    field("unmerged_commits", value.unmergedCommits);
    field("has_shell", value.hasShell);
}

void describe(Fields &field, RepositoryMark &value)
{
    field("name", value.name);
    field("subfolder", value.subfolder);
    field("address", value.address);
    field("remotes", value.remotes);
    field("first_commits", value.firstCommits);
    field("landmarks", value.landmarks);
}

void describe(Fields &field, ResumeQuery &value)
{
    field("project", value.project);
    field("quest", value.quest);
    field("agent", value.agent);
    field("chain", value.chain);
}

void describe(Fields &field, Resumption &value)
{
    field("latest", value.latest);
    field("markdown", value.markdown);
    field("earlier", value.earlier);
    field("carry", value.carry);
    field("warnings", value.warnings);
}

void describe(Fields &field, SearchHit &value)
{
    field("title", value.title);
    field("excerpt", value.excerpt);
    field("file", value.file);
    field("project", value.project);
    field("id", value.record.id);
    field("is_journal", value.record.isJournal);
    field.require(value.record.id != 0);
}

void describe(Fields &field, Seat &value)
{
    field("id", value.id);
    field("label", value.label);
    field("server", value.server);
}

void describe(Fields &field, SessionLine &value)
{
    field("session", value.session);
    field("where", value.where);
}

void describe(Fields &field, SessionStatus &value)
{
    field("session", value.session);
    field("state", value.state);
    field("note", value.note);
}

void describe(Fields &field, ShownLine &value)
{
    field("kind", value.kind);
    field("old_number", value.oldNumber);
    field("new_number", value.newNumber);
    field("text", value.text);
    field("words", value.words);
    field.require(areWithin(value.words, value.text));
}

void describe(Fields &field, ShownLine::Span &value)
{
    field("start", value.start);
    field("length", value.length);
}

void describe(Fields &field, SourceWork &value)
{
    field("repository", value.repository);
    field("can_travel", value.canTravel);
    field("has_unpushed", value.hasUnpushed);
    field("has_uncommitted", value.hasUncommitted);
}

void describe(Fields &field, Stowed &value)
{
    field("token", value.token);
    field("size", value.size);
    field("digest", value.digest);
}

void describe(Fields &field, StowedWork &value)
{
    field("stowed", value.stowed);
    field("secrets", value.secrets);
}

void describe(Fields &field, Successor &value)
{
    field("draft", value.draft);
    field("leaves_changes", value.leavesChanges);
    field("has_agent", value.hasAgent);
}

void describe(Fields &field, Summary &value)
{
    field("title", value.title);
    field("source_quest", value.sourceQuest);
    field("writer", value.writer);
    field("commit", value.commit);
    field("branch", value.branch);
    field("carry", value.carry);
    field("warnings", value.warnings);
    // What it has learnt of the session's secrets does not cross, so it has its say now.
    if (field.isReading())
        value.redactor = field.wire().redactor();
    for (QString *text : {&value.body, &value.noteBody})
        *text = Redactor(value.redactor).redact(*text);
    field("body", value.body);
    field("note_body", value.noteBody);
}

void describe(Fields &field, UsageLimit &value)
{
    field("used_percent", value.usedPercent);
    field("minutes", value.minutes);
    field("resets", value.resets);
    field("seen", value.seen);
}

void describe(Fields &field, WaitingMessage &value)
{
    field("message", value.message);
    field("label", value.label);
    field("reason", value.reason);
}

void describe(Fields &field, WorkStatus &value)
{
    field("branch", value.branch);
    field("base", value.base);
    field("target", value.target);
    field("newest", value.newest);
    field("uncommitted", value.uncommitted);
    field("overlooked", value.overlooked);
    field("ahead", value.ahead);
    field("behind", value.behind);
    field("conflicts", value.conflicts);
    field("is_half_way", value.isHalfWay);
    field("unpushed", value.unpushed);
    field("target_unpushed", value.targetUnpushed);
    field("is_merged", value.isMerged);
}

} // namespace sq
