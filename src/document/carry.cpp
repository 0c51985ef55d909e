#include "document/carry.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace sq {

QJsonObject Carry::lists() const
{
    QJsonArray blockerTexts;
    for (const Blocker &blocker : blockers)
        blockerTexts << blocker.text;
    return {{"files_touched", QJsonArray::fromStringList(filesTouched)},
            {"decisions", QJsonArray::fromStringList(decisions)},
            {"blockers", blockerTexts},
            {"next_steps", QJsonArray::fromStringList(nextSteps)},
            {"open_threads", QJsonArray::fromStringList(openThreads)}};
}

QByteArray Carry::toStored() const
{
    QJsonObject object = lists();
    QJsonArray commands;
    for (const Blocker &blocker : blockers)
        commands << blocker.command;
    object["blocker_commands"] = commands;
    object["goal"] = goal;
    object["abstract"] = abstract;
    object["instructions"] = QJsonArray::fromStringList(instructions);
    object["resolved"] = QJsonArray::fromStringList(resolved);
    object["passed"] = QJsonArray::fromStringList(passed);
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

Carry Carry::fromStored(const QByteArray &stored)
{
    const QJsonObject object = QJsonDocument::fromJson(stored).object();
    const auto list = [&](const char *name) { return object[name].toVariant().toStringList(); };
    Carry carry{.goal = object["goal"].toString(),
                .abstract = object["abstract"].toString(),
                .instructions = list("instructions"),
                .filesTouched = list("files_touched"),
                .decisions = list("decisions"),
                .nextSteps = list("next_steps"),
                .openThreads = list("open_threads"),
                .resolved = list("resolved"),
                .passed = list("passed")};
    const QStringList commands = list("blocker_commands");
    for (const QString &text : list("blockers"))
        carry.blockers << Blocker{text, commands.value(carry.blockers.size())};
    return carry;
}

} // namespace sq
