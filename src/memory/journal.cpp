#include "memory/journal.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "document/frontmatter.h"
#include "memory/compose.h"

#include <QDirIterator>
#include <QFileInfo>
#include <QRegularExpression>

namespace sq {
namespace {

qint64 modifiedAt(const QString &file)
{
    return QFileInfo(file).lastModified().toMSecsSinceEpoch();
}

/// Records the entry as its file's content describes it.
Result<> record(const Context &context, JournalEntry &entry, const Frontmatter &content)
{
    Redactor redactor = TRY(Redactor::of(context.home));
    if (const QString title = oneLine(redactor.redact(content.value("title"))); !title.isEmpty())
        entry.title = title;
    entry.summary = oneLine(redactor.redact(content.value("summary")), 300);
    entry.tags = content.lists.value("tags", content.value("tags").split(',', Qt::SkipEmptyParts));
    for (QString &tag : entry.tags)
        tag = redactor.redact(tag);
    entry.modified = modifiedAt(entry.file);
    return context.store.transaction([&]() -> Result<> {
        TRY(context.store.save(entry));
        return context.store.index(
            {true, entry.id}, redactor.redact(entry.title),
            redactor.redact(
                content.body + '\n'
                + (content.body.simplified().contains(entry.summary) ? "" : entry.summary + '\n')
                + entry.tags.join(' ')));
    });
}

Result<> forget(const Context &context, qint64 id)
{
    return context.store.transaction([&]() -> Result<> {
        TRY(context.store.unindex({true, id}));
        return context.store.remove<JournalEntry>(id);
    });
}

QString folderNameOf(const Project &project)
{
    return slugify(project.name, "project");
}

/// Keeps a file that is being written from being taken in twice.
Result<platform::FileLock> lockJournal(const Context &context)
{
    return platform::FileLock::take(context.home.path("run/journal.lock"), 10'000);
}

/// That of the other entries in its folder, or else the one that the folder is named after, or 0.
Result<qint64> projectOfFile(const Context &context, const QString &file,
                             const QList<JournalEntry> &entries)
{
    const QDir folder = QFileInfo(file).dir();
    const QList<Project> projects = TRY(context.store.all<Project>());
    for (const JournalEntry &entry : entries) {
        if (QFileInfo(entry.file).path() == folder.path()
            && std::ranges::count(projects, entry.project, &Project::id) > 0)
            return entry.project;
    }
    const auto named = std::ranges::find(projects, folder.dirName(), folderNameOf);
    return named == projects.end() ? 0 : named->id;
}

/// With a new one, which has no id yet, for each file that none of them has.
Result<QList<JournalEntry>> entriesOnDisk(const Context &context)
{
    QList<JournalEntry> entries = TRY(context.store.all<JournalEntry>());
    QSet<QString> known;
    for (const JournalEntry &entry : std::as_const(entries))
        known << entry.file;
    QStringList others;
    for (QDirIterator files(context.home.path("journal"), {"*.md"}, QDir::Files,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        if (const QString file = files.next(); !known.contains(file))
            others << file;
    }
    others.sort();
    for (const QString &file : std::as_const(others))
        entries << JournalEntry{.title = QFileInfo(file).completeBaseName(), .file = file};
    return entries;
}

Result<Frontmatter> contentOf(const QString &file)
{
    Result<Frontmatter> content = Frontmatter::parse(TRY(readText(file, 2 * megabyte)));
    return content ? content : fail(file + ", " + content.error().message);
}

Result<> markAway(const Context &context, qint64 id)
{
    return context.store.transaction([&]() -> Result<> {
        TRY(context.store.unindex({true, id}));
        return context.store.update(JournalEntry{.id = id, .modified = JournalEntry::away},
                                    &JournalEntry::modified);
    });
}

} // namespace

Result<JournalEntry> writeJournal(const Context &context, JournalEntry entry, const QString &body)
{
    Redactor redactor = TRY(Redactor::of(context.home));
    const QString title = oneLine(redactor.redact(entry.title));
    if (title.isEmpty() || (body.trimmed().isEmpty() && entry.summary.trimmed().isEmpty()))
        return fail(Tr::tr("A journal entry needs a title and some text."));
    if (body.toUtf8().size() > megabyte)
        return fail(Tr::tr("The journal entry is larger than 1 MB."));
    const Project project = TRY(context.store.get<Project>(entry.project));
    const QString text = redactor.redact(withoutControls(body.trimmed().toStdString()));
    Frontmatter content{
        {{"title", title},
         {"summary",
          oneLine(entry.summary.trimmed().isEmpty() ? text : redactor.redact(entry.summary).text(),
                  300)},
         {"date", context.clock().toLocalTime().date().toString(Qt::ISODate)}},
        text + '\n'};
    for (const QString &tag :
         redactor.redact(entry.tags.join(',')).text().split(QRegularExpression("[,，、]"))) {
        if (!oneLine(tag).isEmpty())
            content.lists["tags"] << oneLine(tag);
    }
    const auto lock = TRY(lockJournal(context));
    if (entry.id != 0) {
        TRY(writeFile(entry.file, content.toText().toUtf8()));
    } else {
        // A name is not reused while its file may return.
        const QList<JournalEntry> entries = TRY(context.store.all<JournalEntry>());
        const QString slug =
            context.home.path("journal/" + folderNameOf(project) + '/' + slugify(title, "entry"));
        QString stem = slug;
        for (int clash = 2; std::ranges::count(entries, stem + ".md", &JournalEntry::file) > 0;
             ++clash)
            stem = slug + '-' + QString::number(clash);
        entry.file = TRY(writeNewFile(stem, ".md", content.toText().toUtf8()));
    }
    TRY(record(context, entry, content));
    return entry;
}

Result<JournalEntry> keepAsJournal(const Context &context, qint64 handoffId)
{
    const Handoff handoff = TRY(context.store.get<Handoff>(handoffId));
    return writeJournal(context,
                        {.project = handoff.project,
                         .title = handoff.title,
                         .summary = Carry::fromStored(handoff.carry.toUtf8()).abstract,
                         .tags = {"handoff"}},
                        TRY(Frontmatter::parse(TRY(readHandoff(handoff)))).body);
}

Result<QString> journalBody(const JournalEntry &entry)
{
    const QString text = TRY(readText(entry.file));
    return Frontmatter::bodyOf(text);
}

Result<> deleteJournal(const Context &context, qint64 id)
{
    QFile file(TRY(context.store.get<JournalEntry>(id)).file);
    const bool isGone = !file.exists() || file.remove();
    if (!isGone)
        return fail(Tr::tr("Could not delete %1: %2.").arg(file.fileName(), file.errorString()));
    return forget(context, id);
}

Result<QStringList> refreshJournals(const Context &context)
{
    QStringList problems;
    const auto lock = TRY(lockJournal(context));
    const QList<JournalEntry> entries = TRY(entriesOnDisk(context));
    for (JournalEntry entry : entries) {
        if (!QFileInfo::exists(entry.file)) {
            if (entry.modified != JournalEntry::away)
                TRY(markAway(context, entry.id));
            continue;
        }
        const qint64 project =
            entry.project != 0 ? entry.project : TRY(projectOfFile(context, entry.file, entries));
        if (modifiedAt(entry.file) == entry.modified && project == entry.project)
            continue;
        entry.project = project;
        if (const Result<Frontmatter> content = contentOf(entry.file))
            TRY(record(context, entry, *content));
        else
            problems << content.error().message;
    }
    return problems;
}

} // namespace sq
