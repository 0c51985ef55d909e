#include "session/attention.h"

#include "base/text.h"
#include "session/locks.h"

namespace sq {
namespace {

struct Need
{
    Attention attention = Attention::None;
    QString reason;
};

/// The last question on the screen, after the call that the screen shows with it.
QString questionOn(const Screen &screen, const QString &call)
{
    static const QRegularExpression question(R"([\pL\pN"'“`][^│┃║\n]*[?？](?=\s|\z))");
    constexpr int rowsOfADialog = 25;
    const QString shown = screen.text().trimmed().section('\n', -rowsOfADialog);
    QString asked;
    for (const QRegularExpressionMatch &match : question.globalMatch(shown))
        asked = match.captured();
    const bool showsCall = !asked.isEmpty() && !lettersOf(call).isEmpty()
                           && lettersOf(shown).contains(lettersOf(call).left(60));
    // Only its own wording says that the question is about a call at all.
    static const QRegularExpression permission("(?i)proceed|allow|run th|execut|approve");
    return showsCall && !asked.contains(call) && permission.match(asked).hasMatch()
               ? call + " — " + asked
               : asked;
}

Result<Need> needWhileStopped(const Context &context, const Quest &quest, const Observation &seen,
                              const Glance &glance)
{
    const std::optional<SetUp> setUp = TRY(context.store.find<SetUp>(quest.id));
    if (setUp)
        return setUp->state == SetUpState::Failed ? Need{Attention::Failed, setUp->problem}
                                                  : Need();
    const Session session = TRY(context.store.findOrNew<Session>(quest.session));
    if (session.failure.startsWith("exit: "))
        return Need{Attention::Failed, session.failure.section(' ', 1)};
    if (seen.pane && seen.pane->exitStatus != 0)
        return Need{Attention::Failed};
    // A command that does its task and exits has no other way to say so.
    const Result<const Agent *> agent = findAgent(context.home, session.agent);
    const bool hasJustEnded = seen.pane && agent && (*agent)->profile().isCustom;
    const bool staysUnread = glance.attention == Attention::Finished && glance.isUnread();
    return hasJustEnded || staysUnread ? Need{Attention::Finished} : Need();
}

bool hasUnreadTurn(const Context &context, const Observation &seen, const Glance &glance)
{
    if (seen.report.isOpaque)
        return seen.pane->lastOutput * 1000 > glance.read;
    const Session &session = seen.measured.session;
    const Meter &meter = seen.measured.meter;
    const qint64 launched =
        stampOfFile(launchScript(context.home, session.quest)).modified.toMSecsSinceEpoch();
    return session.turns > 0 && meter.lastPrompt == 0 && !meter.interrupted
           && session.lastWork > std::max(launched, glance.read);
}

Need needWhileRunning(const Context &context, const Observation &seen, const Glance &glance)
{
    if (seen.activity == Activity::Working)
        return {};
    const Session &session = seen.measured.session;
    const QString &apiError = seen.measured.meter.apiError;
    const QString error = apiError.isEmpty() ? session.failure.section(' ', 1) : apiError;
    const Result<const Agent *> agent = findAgent(context.home, session.agent);
    // At a limit some show a menu, which is not the news.
    if (agent && (*agent)->isUsageLimit(session.failure + ' ' + apiError))
        return {Attention::Limited, error};
    if (seen.activity == Activity::Waiting)
        return {Attention::Asking, questionOn(seen.pane->screen, glance.call)};
    if (!seen.measured.meter.interrupted && (!apiError.isEmpty() || !session.failure.isEmpty()))
        return {Attention::Failed, error};
    return hasUnreadTurn(context, seen, glance) ? Need{Attention::Finished} : Need();
}

QString noticeOf(const Glance &glance, const QString &agent, bool runs)
{
    switch (glance.attention) {
    case Attention::Asking:
        return Tr::tr("%1 needs you.").arg(agent) + ' ' + glance.reason;
    case Attention::Finished:
        return Tr::tr("%1 has finished.").arg(agent) + ' ' + glance.said;
    case Attention::Limited:
        return Tr::tr("%1 is at its usage limit.").arg(agent) + ' ' + glance.reason;
    case Attention::Failed:
        return runs ? Tr::tr("%1 stopped on an error.").arg(agent) + ' ' + glance.reason
                    : glance.reason;
    case Attention::None:
        break;
    }
    return {};
}

} // namespace

Result<Glance> glanceAt(const Context &context, const Quest &quest, const Observation &seen)
{
    Glance glance = TRY(context.store.findOrNew<Glance>(quest.id));
    if (!seen.activity)
        return glance;
    Need need;
    if (seen.isRunning())
        need = needWhileRunning(context, seen, glance);
    else if (quest.state == QuestState::Active)
        need = TRY(needWhileStopped(context, quest, seen, glance));

    // A short turn can begin and end between two looks.
    const qint64 turns = seen.isRunning() ? seen.measured.session.turns : glance.turns;
    if (need.attention != glance.attention
        || (need.attention != Attention::None && turns != glance.turns)) {
        glance.attention = need.attention;
        glance.since = context.now();
        glance.turns = turns;
        glance.isDismissed = false;
    }
    glance.reason = need.reason.isEmpty()
                        ? QString()
                        : Redactor(context.home).redact(need.reason).line(300).text();
    return glance;
}

Result<> recordAttention(const Context &context, qint64 id, const Observation &seen)
{
    const Quest quest = TRY(context.store.get<Quest>(id));
    const Glance before = TRY(context.store.findOrNew<Glance>(id));
    const Glance now = TRY(glanceAt(context, quest, seen));
    const bool isNew = now.since != before.since;
    if (!isNew && now.reason == before.reason)
        return {};
    // An agent that is known only by its silences would be announced after each.
    const bool isRepeat = seen.report.isOpaque && before.noticed > before.read;
    const QString notice =
        isRepeat ? QString() : noticeOf(now, agentName(quest.agent), seen.isRunning()).trimmed();
    TRY(context.store.changeGlance(id, [&](Glance &glance) {
        glance.reason = now.reason;
        if (!isNew || (now.attention == Attention::Finished && glance.read != before.read))
            return;
        std::tie(glance.attention, glance.since, glance.turns, glance.isDismissed, glance.notice) =
            std::tuple(now.attention, now.since, now.turns, false, notice);
        if (!notice.isEmpty())
            glance.noticed = now.since;
    }));
    if (isNew && !notice.isEmpty())
        ensureWatcher(context);
    return {};
}

Result<> markRead(const Context &context, qint64 quest, bool dismisses)
{
    return context.store.changeGlance(quest, [&](Glance &glance) {
        glance.read = std::max(context.now(), glance.since);
        glance.notice.clear();
        glance.isDismissed = glance.isDismissed || dismisses;
        if (glance.attention == Attention::Finished)
            glance.attention = Attention::None;
    });
}

Result<> postNotice(const Context &context, qint64 quest, const QString &text)
{
    const Redacted notice = Redactor(context.home).redact(text);
    return context.store.changeGlance(quest, [&](Glance &glance) {
        glance.notice = notice;
        glance.noticed = context.now();
    });
}

} // namespace sq
