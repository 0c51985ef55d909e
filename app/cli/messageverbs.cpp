#include "cli/verb.h"

#include "desk/words.h"

namespace sq::cli {
namespace {

using Kind = Option::Kind;

Output outputOf(const Call &call, const Message &message)
{
    const QString state = message.delivery == Delivery::None ? Tr::tr("Sidequest will not send it.")
                                                             : describeDelivery(message);
    return {jsonOf(message),
            Tr::tr("Message %1 to quest %2")
                    .arg(call.reference(message.id), call.reference(message.target))
                + '\n' + state};
}

Result<Output> say(Call &call)
{
    return outputOf(
        call, TRY(call.desk().say(call.number("quest"), call.textOrInput("text"), call.wait())));
}

Result<Output> why(Call &call)
{
    const Explanation explanation = TRY(call.desk().why(TRY(call.quest())));
    QStringList lines = explanation.reasons();
    for (const WaitingMessage &waiting : explanation.messages) {
        const Remedy remedy = remedyFor(waiting.message);
        if (remedy == Remedy::None)
            continue;
        const QString command = QString("sidequest-cli %1 resend %2")
                                    .arg(waiting.message.isText ? "message" : "handoff")
                                    .arg(call.reference(waiting.message.id));
        lines << (remedy == Remedy::SendNow ? Tr::tr("Send It Now is: %1").arg(command + " --now")
                                            : Tr::tr("Send Again is: %1").arg(command));
        break;
    }
    return Output{jsonOf(explanation), lines.join('\n')};
}

Result<Output> resend(Call &call)
{
    const Message which{.id = call.number("id"), .isText = true};
    return outputOf(call, TRY(call.desk().resend(which, call.has("now"), call.wait())));
}

Result<Output> withdraw(Call &call)
{
    return outputOf(call, TRY(call.desk().withdraw(call.number("id"))));
}

} // namespace

QList<Verb> messageVerbs()
{
    const Option id{"ID", Tr::tr("The id that “quest say” gave"), Kind::Record, true};
    return {
        {"quest say",
         Tr::tr("Deliver your own words to its agent, as safely as a handoff"),
         {{"QUEST", Tr::tr("A quest's id, or HOST:ID"), Kind::Record, true},
          {"TEXT", Tr::tr("The message; - reads it from standard input"), Kind::Text, true},
          waitOption()},
         say},
        {"quest why",
         Tr::tr("Say what is seen of its agent, and why each of its messages waits"),
         {questOption()},
         why},
        {"message resend",
         Tr::tr("Send again a message that was typed but never confirmed"),
         {id, nowOption(), waitOption()},
         resend},
        {"message withdraw", Tr::tr("Give up a message that is not confirmed"), {id}, withdraw},
    };
}

} // namespace sq::cli
