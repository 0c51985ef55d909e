#include "session/lastwords.h"

#include "digest/baresecrets.h"

namespace sq {
namespace {

constexpr size_t longestRead = 1200;
constexpr qsizetype longestKept = 240;

/// How it opens, unless it ends in a question: that is what the user must see.
std::string_view gistOf(std::string_view reply)
{
    reply = trimmed(reply);
    const bool asks = reply.ends_with('?') || reply.ends_with("？");
    if (const size_t last = reply.rfind("\n\n"); asks && last != std::string_view::npos)
        reply = reply.substr(last);
    return reply.substr(0, longestRead);
}

/// One line tells too little to clear a random-looking word, and has no need of it.
Redacted glimpseOf(const QString &text, Redactor &redactor)
{
    QString line = redactor.redact(text);
    for (const std::string &suspect : Redactor(OwnSecrets()).newSuspectsIn(line, false))
        line.replace(fromUtf8(suspect), "…");
    return redactor.redact(line).line(longestKept);
}

} // namespace

LastWords lastWordsOf(const Context &context, const Measurement &measured)
{
    static const QRegularExpression markup(R"((?m)^#+ |^```.*|\*\*|`)");
    const Meter &meter = measured.meter;
    if (meter.said.empty() && meter.call.empty())
        return {};
    Redactor redactor(context.home);
    const QString said = redactor.excerpt(meter.said, gistOf(meter.said));
    const QString call =
        redactor.excerpt(meter.call, std::string_view(meter.call).substr(0, longestRead));
    if (const Result<SessionFile> file = findConversation(measured.session.transcript))
        learnBareSecrets(said + '\n' + call, *file, redactor);
    return {glimpseOf(QString(said).remove(markup), redactor), glimpseOf(call, redactor)};
}

Result<> recordLastWords(const Context &context, const Session &session, const LastWords &words)
{
    const std::optional<Quest> quest = TRY(context.store.find<Quest>(session.quest));
    const bool isEmpty = words.said.text().isEmpty() && words.call.text().isEmpty();
    if (isEmpty || !quest || quest->session != session.id)
        return {};
    return context.store.changeGlance(session.quest, [&](Glance &glance) {
        glance.call = words.call;
        if (!words.said.text().isEmpty()) {
            glance.said = words.said;
            glance.saidAt = session.lastWork;
        }
    });
}

} // namespace sq
