#include "memory/journal.h"

#include "base/files.h"
#include "base/text.h"
#include "document/frontmatter.h"
#include "memory/compose.h"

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
    if (entry.id != 0)
        TRY(writeFile(entry.file, content.toText().toUtf8()));
    else
        entry.file =
            TRY(writeNewFile(context.home.path("journal/" + slugify(project.name, "project") + '/'
                                               + slugify(title, "entry")),
                             ".md", content.toText().toUtf8()));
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
    return Frontmatter::parse(text).value_or(Frontmatter{.body = text}).body;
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
    for (JournalEntry entry : TRY(context.store.all<JournalEntry>())) {
        if (!QFileInfo::exists(entry.file)) {
            TRY(forget(context, entry.id));
        } else if (modifiedAt(entry.file) != entry.modified) {
            if (const Result<Frontmatter> content =
                    Frontmatter::parse(readText(entry.file).value_or(QString())))
                TRY(record(context, entry, *content));
            else
                problems << entry.file + ", " + content.error().message;
        }
    }
    return problems;
}

} // namespace sq
