#include "digest/preview.h"

#include "digest/baresecrets.h"
#include "digest/window.h"

namespace sq {
namespace {

/// For the last step of a session that does not end on a reply.
QString describeEnding(Kind kind, const QString &text)
{
    if (kind == Kind::Prompt)
        return Tr::tr("The last request got no answer: %1").arg(text);
    if (kind == Kind::ApiError)
        return Tr::tr("It ended with an error: %1").arg(text);
    return kind == Kind::Interrupt ? Tr::tr("It was interrupted.")
                                   : Tr::tr("It ended on a tool call.");
}

} // namespace

Result<SessionPreview> previewOf(const SessionFile &file, Redactor redactor, const Cancel &cancel)
{
    constexpr size_t messageBytes = 2400;
    static const QList<Kind> endings{Kind::Prompt, Kind::Reply, Kind::Call, Kind::Interrupt,
                                     Kind::ApiError};
    const Conversation conversation = TRY(Conversation::read(file, {}, cancel));
    const Entry *request = nullptr;
    const Entry *reply = nullptr;
    const Entry *last = nullptr;
    for (const Entry &entry : conversation.entries()) {
        if (!entry.isLive() || entry.has(ByUser) || !endings.contains(entry.kind))
            continue;
        last = &entry;
        if (entry.kind == Kind::Reply)
            reply = &entry;
        if (entry.kind == Kind::Prompt && !request)
            request = &entry;
    }

    const auto textOf = [&](const Entry *entry) {
        return entry ? renderEntry(conversation, *entry, redactor, 0, messageBytes) : QString();
    };
    SessionPreview preview{textOf(request), textOf(reply)};
    if (last != reply)
        preview.afterwards =
            describeEnding(last->kind, last->kind == Kind::Call ? QString() : textOf(last));
    learnBareSecrets(preview.firstRequest + '\n' + preview.lastReply + '\n' + preview.afterwards,
                     conversation.file(), redactor);
    for (QString *text : {&preview.firstRequest, &preview.lastReply, &preview.afterwards})
        *text = redactor.withoutKnown(*text);
    return preview;
}

} // namespace sq
