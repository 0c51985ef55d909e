#include "handoff/exchange.h"

#include "agents/registry.h"
#include "base/files.h"
#include "base/text.h"
#include "delivery/outbox.h"
#include "document/frontmatter.h"
#include "document/markdown.h"
#include "handoff/courier.h"
#include "handoff/posting.h"

namespace sq {

Result<> exportHandoff(const Context &context, qint64 id, const QString &path)
{
    const Handoff handoff = TRY(context.store.get<Handoff>(id));
    Frontmatter document = TRY(Frontmatter::parse(TRY(readHandoff(handoff))));
    // The text alone does not tell which of the user's words go on binding.
    QStringList instructions = Carry::fromStored(handoff.carry.toUtf8()).instructions;
    instructions.removeIf([said = document.body.simplified()](const QString &words) {
        return !said.contains(words.simplified());
    });
    document.lists["instructions"] = instructions;
    const Redacted text = TRY(Redactor::of(context.home)).redact(document.toText());
    return writeUsersFile(path, text.text().toUtf8());
}

Result<Handoff> importHandoff(const Context &context, const QString &path, qint64 project)
{
    Redactor redactor = TRY(Redactor::of(context.home));
    const Redacted text =
        redactor.redact(withoutControls(TRY(readText(path, megabyte)).toStdString()));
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
    Handoff handoff{.kind = HandoffKind::Imported,
                    .project = project,
                    .sourceTitle = oneLine(document->value("source_quest")),
                    .title = title,
                    .writer = oneLine(document->value("writer")),
                    .created = context.now(),
                    .carry = QString::fromUtf8(carry.toStored())};
    const auto saveFor = [&](const Quest &target) -> Result<> {
        handoff.target = target.id;
        TRY(saveDocument(context, handoff, text));
        TRY(advance(context, handoff.message(), DeliveryEvent::Post));
        return withoutValue(advance(context, handoff.message(), DeliveryEvent::Stop));
    };
    const Result<Quest> saved = storeDraft(
        context, {{.project = project, .title = title, .agent = defaultAgent().profile().id}},
        saveFor);
    if (!saved) {
        std::ignore = discardDocument(context, handoff);
        return std::unexpected(saved.error());
    }
    return context.store.get<Handoff>(handoff.id);
}

} // namespace sq
