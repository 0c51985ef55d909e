#include "handoff/exchange.h"

#include "agents/registry.h"
#include "base/text.h"
#include "document/frontmatter.h"
#include "document/markdown.h"
#include "handoff/arrival.h"
#include "handoff/cargo.h"
#include "memory/compose.h"

#include <QFileInfo>

namespace sq {
namespace {

const QLatin1String workOpening("\n<!-- sidequest-work 1");

struct Exported
{
    QString text;
    std::optional<PackedWork> work;
};

Result<Exported> readExport(const QString &path)
{
    // Only a file that says that it has work may be larger than its text.
    QFile file(path);
    const bool hasWork = QFileInfo(path).isFile() && file.open(QFile::ReadOnly)
                         && file.read(64'000).contains("\nwork: ");
    const QString text = TRY(readText(path, hasWork ? mostCargo : megabyte));
    const qsizetype opening = text.lastIndexOf(workOpening);
    Frontmatter document =
        Frontmatter::parse(
            text.left(opening < 0 ? megabyte : std::min<qsizetype>(opening, megabyte)))
            .value_or(Frontmatter());
    const QString digest = document.value("work");
    if ((digest.isEmpty() || opening < 0 ? text.size() : opening) > megabyte)
        return fail(Tr::tr("%1 is larger than 1 MB.").arg(path));
    if (digest.isEmpty())
        return Exported{text};
    const QByteArray bytes = QByteArray::fromBase64(
        opening < 0 ? QByteArray()
                    : QStringView(text).sliced(opening + workOpening.size()).toLatin1());
    if (digestOf(bytes) != digest)
        return fail(
            Tr::tr("The work in %1 is cut short or altered. Ask for the file again.").arg(path));
    document.fields.removeIf([](const auto &field) { return field.first == "work"; });
    const PackedWork work = TRY(PackedWork::fromBytes(bytes));
    return Exported{document.toText(), work};
}

/// Without its project.
Result<Handoff> recordOf(const Redacted &text, const QString &path)
{
    const Result<Frontmatter> document = Frontmatter::parse(text);
    if (!document)
        return fail(path + ", " + document.error().message);
    const markdown::Outline outline = markdown::outlineOf(document->body);
    const QString title =
        oneLine(outline.title.isEmpty() ? document->value("title") : outline.title, 120);
    const bool hasSections = std::ranges::any_of(
        outline.items, [](const markdown::Item &item) { return item.part != Part::Abstract; });
    if (title.isEmpty() || outline.isEmpty()
        || (!hasSections && document->value("generated-at").isEmpty()))
        return fail(
            Tr::tr("%1 is not a handoff: it lacks a title, or the header and sections of one.")
                .arg(path));

    Carry carry = outline.toCarry();
    carry.instructions = document->lists.value("instructions");
    return Handoff{.sourceTitle = oneLine(document->value("source_quest")),
                   .title = title,
                   .writer = oneLine(document->value("writer")),
                   .carry = QString::fromUtf8(carry.toStored())};
}

} // namespace

Result<QString> exportedText(const Context &context, qint64 id)
{
    const Handoff handoff = TRY(context.store.get<Handoff>(id));
    Frontmatter document = TRY(Frontmatter::parse(TRY(readHandoff(handoff))));
    // The text alone does not tell which of the user's words go on binding.
    QStringList instructions = Carry::fromStored(handoff.carry.toUtf8()).instructions;
    instructions.removeIf([said = document.body.simplified()](const QString &words) {
        return !said.contains(words.simplified());
    });
    document.lists["instructions"] = instructions;
    return TRY(Redactor::of(context.home)).redact(document.toText()).text();
}

Result<> writeExport(const QString &path, const QString &text,
                     const std::optional<PackedWork> &work)
{
    constexpr qsizetype bytesOnALine = 57;
    if (!work)
        return writeUsersFile(path, text.toUtf8());
    const QByteArray bytes = work->toBytes();
    Frontmatter document = TRY(Frontmatter::parse(text));
    document.fields.append({"work", digestOf(bytes)});
    QByteArray content = (document.toText() + workOpening + '\n').toUtf8();
    for (qsizetype at = 0; at < bytes.size(); at += bytesOnALine)
        content += bytes.mid(at, bytesOnALine).toBase64() + '\n';
    return writeUsersFile(path, content + "-->\n");
}

Result<Handoff> importHandoff(const Context &context, const QString &path,
                              const Result<qint64> &project, bool isChosen)
{
    const Exported file = TRY(readExport(path));
    const Redacted text =
        TRY(Redactor::of(context.home)).redact(withoutControls(file.text.toStdString()));
    const Handoff handoff = TRY(recordOf(text, path));
    Result<qint64> into = project;
    if (file.work && !isChosen) {
        const Result<Project> same = matchProject(context, file.work->repository);
        if (same)
            into = same->id;
        else if (!into)
            return fail(
                Tr::tr(
                    "No one project is the repository of “%1”. Add your clone of it as a project, and choose that.")
                    .arg(file.work->repository.name),
                Error::Kind::NotFound);
    }
    const qint64 id = TRY(std::move(into));
    const QuestDraft draft{
        {.project = id, .title = handoff.title, .agent = defaultAgent().profile().id}};
    return takeIn(
        context,
        {.handoff = handoff, .markdown = text, .to = {.newQuest = draft}, .work = file.work});
}

} // namespace sq
