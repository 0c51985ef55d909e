#include "memory/handover.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "git/repository.h"
#include "memory/closeouts.h"
#include "memory/compose.h"
#include "memory/primer.h"
#include "store/projects.h"

#include <QDir>
#include <QRegularExpression>

namespace sq {
namespace {

Result<> checkStated(const QString &value, const QString &name)
{
    static const QStringList placeholders{"",        "tbd",       "n/a",       "na",
                                          "none",    "see chat",  "see above", "see below",
                                          "pending", "to be done"};
    QString plain = value.trimmed().toCaseFolded().normalized(QString::NormalizationForm_KD);
    plain.removeIf([](QChar c) { return c.unicode() >= 0x300 && c.unicode() <= 0x36f; });
    if (placeholders.contains(plain))
        return fail(
            Tr::tr("%1 is blank or a placeholder (“%2”). Say what the next session needs to know.")
                .arg(name, value.trimmed()));
    return {};
}

/// By ctx's rule, but short enough for a file name.
QString ctxSlug(const QString &title)
{
    static const QRegularExpression foreign("[^a-z0-9-]");
    static const QRegularExpression edges("^-+|-+$");
    const QString slug = title.trimmed()
                             .toCaseFolded()
                             .replace(u'ß', "ss")
                             .replace(' ', '-')
                             .remove(foreign)
                             .remove(edges)
                             .left(220);
    return slug.isEmpty() ? "handover" : slug;
}

Result<QString> commitOf(const Handover &handover, const Repository &repository)
{
    const QString ofAction = qEnvironmentVariable("GITHUB_ACTIONS") == "true"
                                 ? qEnvironmentVariable("GITHUB_SHA").left(7)
                                 : "";
    for (const QString &given :
         {handover.commit, qEnvironmentVariable("CTX_TASK_COMMIT").trimmed(), ofAction}) {
        if (!given.isEmpty())
            return given;
    }
    if (const Result<QString> head = repository.text({"rev-parse", "--short", "HEAD"}))
        return *head;
    return fail(Tr::tr("The repository has no commit yet. Commit something, or give --commit."));
}

Frontmatter contentOf(const Handover &handover, const QList<DatedFile> &closeouts,
                      Redactor &redactor)
{
    const auto clean = [&](const QString &text) -> QString {
        return redactor.redact(withoutControls(text.trimmed().toStdString()));
    };
    QStringList pointers;
    for (const DatedFile &closeout : closeouts)
        pointers << closeoutPointer(closeout);
    const std::pair<const char *, QString> sections[] = {{"Summary", handover.summary},
                                                         {"Next session", handover.next},
                                                         {"Highlights", handover.highlights},
                                                         {"Open questions", handover.openQuestions},
                                                         {"Folded closeouts", pointers.join('\n')}};
    QStringList parts;
    for (const auto &[heading, text] : sections) {
        if (!text.trimmed().isEmpty())
            parts << QString("## %1\n\n%2\n").arg(heading, clean(text));
    }
    Frontmatter content{.fields = {{"title", clean(handover.title)}}, .body = parts.join('\n')};
    if (!handover.agent.trimmed().isEmpty())
        content.fields.append({"agent", clean(handover.agent)});
    const std::pair<const char *, QStringList> lists[] = {{"files", handover.files},
                                                          {"decisions", handover.decisions},
                                                          {"blockers", handover.blockers},
                                                          {"resolved", handover.resolved}};
    for (const auto &[key, items] : lists) {
        for (const QString &item : items) {
            if (!item.trimmed().isEmpty())
                content.lists[key] << clean(item);
        }
    }
    return content;
}

/// The text under one of ctx's headings. Other headings are part of the text.
QString sectionOf(const QString &body, const QString &heading)
{
    const QRegularExpression pattern(
        "^## +" + heading
            + R"( *$(.*?)(?=^## +(?:Summary|Next session|Highlights|Open questions|Folded closeouts) *$|\z))",
        QRegularExpression::MultilineOption | QRegularExpression::DotMatchesEverythingOption
            | QRegularExpression::CaseInsensitiveOption);
    return pattern.match(body).captured(1).trimmed();
}

QStringList itemsOf(const QString &section)
{
    static const QRegularExpression mark(R"(^[-*] +)", QRegularExpression::MultilineOption);
    QStringList items;
    for (const QString &item : section.split(mark, Qt::SkipEmptyParts))
        items << item.trimmed();
    return items;
}

Handoff recordOf(const DatedFile &file, qint64 project, Redactor &redactor)
{
    const Frontmatter &content = file.content;
    const QString body = redactor.redact(content.body);
    const auto list = [&](const char *key) {
        QStringList items;
        for (const QString &item : content.lists.value(key))
            items << redactor.redact(item);
        return items;
    };
    Carry carry{.abstract = sectionOf(body, "Summary"),
                .filesTouched = list("files"),
                .decisions = list("decisions"),
                .nextSteps = itemsOf(sectionOf(body, "Next session")),
                .openThreads = itemsOf(sectionOf(body, "Open questions")),
                .resolved = list("resolved")};
    for (const QString &text : list("blockers"))
        carry.blockers << Blocker{text};
    return {.kind = HandoffKind::Written,
            .project = project,
            .title = oneLine(redactor.redact(content.value("title"))),
            .file = file.path,
            .writer = "written",
            .label = redactor.redact(content.value("agent")),
            .created = file.generated.toMSecsSinceEpoch(),
            .carry = QString::fromUtf8(carry.toStored())};
}

QString handoverFolder(const Project &project)
{
    return project.path + "/.context/handovers";
}

/// As ctx has it, but with no change to a file of the project's. A team may commit them on purpose.
Result<> keepOutOfGit(const Project &project)
{
    const Repository repository(project.path);
    if (repository.run({"check-ignore", "--quiet", ".context/handovers/any.md"})
        || !TRY(repository.run({"ls-files", ".context/handovers/*.md"})).isEmpty())
        return {};
    QFile rules(TRY(repository.ownPath("info/exclude")));
    const QByteArray rule = "**/.context/handovers/*.md\n";
    QDir().mkpath(QFileInfo(rules).path());
    if (!rules.open(QFile::ReadWrite)
        || (!rules.readAll().contains(rule) && (rules.write('\n' + rule) < 0 || !rules.flush())))
        return fail(Tr::tr("Could not write %1: %2.").arg(rules.fileName(), rules.errorString()));
    return {};
}

/// The project of the repository that holds the folder, which is added if need be.
Result<Project> projectFor(const Context &context, const QString &directory)
{
    const Result<QString> root = Repository(directory).root();
    if (!root)
        return fail(
            Tr::tr("%1 is not in a git repository, and a handover records a commit and a branch.")
                .arg(directory));
    const std::optional<Project> holding = TRY(projectHolding(context, directory));
    if (holding
        && (isInside(holding->path, *root)
            || isInside(*root, resolvedPath(context.home.path("worktrees")))))
        return *holding;
    return addProject(context, *root);
}

/// Now, in whole seconds, but after a handover of the same moment: names and times sort alike.
QDateTime timeAfter(const QDateTime &latest, const QDateTime &now)
{
    const qint64 second = now.toSecsSinceEpoch();
    const bool crowded = latest.isValid() && latest.toSecsSinceEpoch() >= second
                         && latest.toSecsSinceEpoch() < second + 600;
    return QDateTime::fromSecsSinceEpoch(crowded ? latest.toSecsSinceEpoch() + 1 : second).toUTC();
}

} // namespace

Result<WrittenHandover> writeHandover(const Context &context, const Handover &handover)
{
    if (handover.title.trimmed().isEmpty())
        return fail(Tr::tr("A handover needs a title."));
    TRY(checkStated(handover.summary, "--summary"));
    TRY(checkStated(handover.next, "--next"));
    Redactor redactor = TRY(Redactor::of(context.home));
    const Project project = TRY(projectFor(context, handover.directory));
    const Repository repository(handover.directory);
    const QString commit = TRY(commitOf(handover, repository));
    const QString branch = repository.currentBranch().value_or("");

    const auto lock = TRY(platform::FileLock::take(context.home.path("handovers.lock"), 30'000));
    const QString contextFolder = project.path + "/.context";
    WrittenHandover written{.archive = contextFolder + "/archive/closeouts"};
    const QList<DatedFile> existing =
        readDatedFiles(handoverFolder(project), "*.md", {}, written.warnings);
    const QDateTime latest = existing.isEmpty() ? QDateTime() : existing.last().generated;
    const bool folds = handover.fold && QFileInfo(contextFolder + "/kb").isDir();
    QList<DatedFile> closeouts;
    for (const DatedFile &closeout :
         folds ? readCloseouts(contextFolder, written.warnings) : QList<DatedFile>()) {
        if (!latest.isValid() || closeout.generated > latest)
            closeouts << closeout;
        else if (existing.last().content.body.contains(closeoutPointer(closeout)))
            std::ignore = archiveCloseout(closeout, written.archive); // A fold that was cut short.
    }

    DatedFile file{.content = contentOf(handover, closeouts, redactor),
                   .generated = timeAfter(latest, context.clock())};
    file.content.fields =
        decltype(file.content.fields){
            {"sha", commit},
            {"branch", branch.isEmpty() ? "detached" : redactor.redact(branch).text()},
            {"generated-at", file.generated.toString(Qt::ISODate)}}
        + file.content.fields;
    const QByteArray text = redactor.redact(file.content.toText()).text().toUtf8();
    if (text.size() > megabyte)
        return fail(Tr::tr("The handover is larger than 1 MB."));
    QDir().mkpath(handoverFolder(project));
    if (const Result<> ignored = keepOutOfGit(project); !ignored)
        written.warnings << ignored.error().message;
    const QString stem = handoverFolder(project) + file.generated.toString("/yyyyMMdd'T'HHmmss'Z'-")
                         + ctxSlug(file.content.value("title"));
    file.path = TRY(writeNewFile(stem, ".md", text));

    written.handoff = recordOf(file, project.id, redactor);
    written.handoff.created = context.now();
    if (const Result<Quest> quest = context.store.get<Quest>(handover.quest);
        quest && quest->project == project.id) {
        written.handoff.source = quest->id;
        written.handoff.sourceTitle = redactor.redact(quest->title);
    }
    QString searchable = file.content.body;
    for (const QStringList &items : std::as_const(file.content.lists))
        searchable += '\n' + items.join('\n');
    if (const Result<> recorded =
            recordHandoff(context, written.handoff, redactor.redact(searchable));
        !recorded) {
        QFile::remove(file.path);
        return std::unexpected(recorded.error());
    }
    for (const DatedFile &closeout : closeouts) {
        if (const Result<> moved = archiveCloseout(closeout, written.archive))
            ++written.folded;
        else
            written.warnings << moved.error().message;
    }
    TRY(writeAwareness(context, project.id));
    return written;
}

QList<Handoff> readHandovers(const Project &project, Redactor redactor, QStringList &warnings)
{
    QList<Handoff> handovers;
    for (const DatedFile &file : readDatedFiles(handoverFolder(project), "*.md", {}, warnings))
        handovers << recordOf(file, project.id, redactor);
    return handovers;
}

} // namespace sq
