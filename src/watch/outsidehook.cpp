#include "watch/outsidehook.h"

#include "base/process.h"
#include "session/accounts.h"
#include "session/program.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sq {
namespace {

Result<const OutsideHook *> hookOf(const QString &agent)
{
    if (const Hooks *hooks = TRY(findAgent(agent))->hooks(); hooks && hooks->outside())
        return hooks->outside();
    return fail(Tr::tr("%1 has no hooks.").arg(agentName(agent)));
}

Result<QString> commandOf(const Context &context, const QString &agent)
{
    const OutsideHook *hook = TRY(hookOf(agent));
    return hook->program(TRY(configFolder(context, agent, {})));
}

QString commandFor(const Home &home)
{
    return "SIDEQUEST_HOME=" + shellQuote(home.root()) + ' ' + programCommand(home);
}

} // namespace

Result<bool> hasOutsideHook(const Context &context, const QString &agent)
{
    return !TRY(commandOf(context, agent)).isEmpty();
}

Result<> setOutsideHook(const Context &context, const QString &agent, bool wanted)
{
    const QString command = wanted ? commandFor(context.home) : QString();
    if (TRY(commandOf(context, agent)) == command)
        return {};
    TRY(linkProgram(context));
    const QString folder = TRY(configFolder(context, agent, {}));
    return TRY(hookOf(agent))->set(folder, command);
}

Result<QStringList> mendOutsideHooks(const Context &context)
{
    static const QRegularExpression named(R"(\ASIDEQUEST_HOME='((?:[^']|'\\'')*)' )");
    QStringList mended;
    for (const QString &agent : agentIds()) {
        // Settings that cannot be read are the agent's to complain of.
        const QString command = commandOf(context, agent).value_or(QString());
        const QRegularExpressionMatch match = named.match(command);
        if (!match.hasMatch() || command == commandFor(context.home))
            continue;
        const Home its(match.captured(1).replace("'\\''", "'"));
        if (its.root() == context.home.root() || !QFileInfo::exists(its.database())) {
            TRY(setOutsideHook(context, agent, true));
            mended << agentName(agent);
        }
    }
    return mended;
}

} // namespace sq
