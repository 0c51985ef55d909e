#include "cli/verb.h"

#include "base/files.h"
#include "base/text.h"
#include "desk/words.h"

#include <QFile>
#include <QStringDecoder>

namespace sq::cli {
namespace {

void print(FILE *stream, const QString &text)
{
    const std::string bytes = withoutControls(text.toStdString());
    std::fwrite(bytes.data(), 1, bytes.size(), stream);
    std::fflush(stream);
}

/// It says whose the ids are.
QJsonValue withHost(const QJsonValue &json, const QString &host)
{
    const auto marked = [&](QJsonObject object) {
        object["host"] = host;
        return object;
    };
    if (!json.isArray())
        return json.isObject() ? marked(json.toObject()) : json;
    QJsonArray list;
    for (const QJsonValue item : json.toArray())
        list << marked(item.toObject());
    return list;
}

} // namespace

QString Option::key() const
{
    return isPositional() ? name.toLower() : name.section("--", 1);
}

QString Call::textOrInput(const QString &key) const
{
    return text(key) == "-"
               ? QString(QStringDecoder(QStringDecoder::Utf8)(readInput())).replace("\r\n", "\n")
               : text(key);
}

Result<> Call::findHosts(const QList<Option> &options)
{
    std::optional<qint64> subject;
    for (const Option &option : options) {
        const QString key = option.key();
        if (option.kind != Option::Kind::Record)
            continue;
        if (text(key).contains(':')) {
            const Host named = TRY(m_desk.findHost(text(key).section(':', 0, 0)));
            m_hostNames[named.id] = named.name;
            m_arguments[key] = {
                QString::number(idOn(named.id, text(key).section(':', 1).toLongLong()))};
        } else if (hostOf(number(key)) != 0) {
            return fail(Tr::tr("Nothing has the id %1.").arg(text(key)), Error::Kind::NotFound);
        }
        if (!subject && (has(key) || option.isPositional()))
            subject = hostOf(number(key));
    }
    const Host chosen = has("host") ? TRY(m_desk.findHost(text("host"))) : Host();
    m_hostNames[chosen.id] = chosen.name;
    m_chosenHost = chosen.id;
    m_host = subject.value_or(chosen.id);
    m_desk = m_desk.on(m_host);
    return {};
}

Result<> Call::printProblemsOf(qint64 quest) const
{
    for (const LogEntry &entry : TRY(m_desk.recordsOf(quest)).log) {
        if (entry.kind == LogKind::Problem && entry.time >= m_began)
            printError(entry.text);
    }
    return {};
}

Progress Call::progress() const
{
    const auto last = std::make_shared<std::optional<Stage>>();
    const auto onStage = [last](Stage stage) {
        if (std::exchange(*last, stage) != stage)
            printError(stageLabel(stage) + "…");
    };
    return {.onStage = onStage};
}

Result<qint64> Call::quest() const
{
    const qint64 ofConsole = qEnvironmentVariable("SIDEQUEST_CONSOLE_OF").toLongLong();
    const qint64 here = surroundingQuest() != 0 ? surroundingQuest() : ofConsole;
    if (has("quest") || here != 0)
        return number("quest", here);
    return fail(Tr::tr("Give the id of a quest. “sidequest-cli quest list” shows them."),
                Error::Kind::Usage);
}

QString Call::agent() const
{
    return has("agent") ? text("agent").toLower() : Desk::agentIds().first();
}

Result<Project> Call::project() const
{
    return m_desk.findProject(text("project"));
}

Result<Output> Verb::invoke(Call &call) const
{
    Result<Output> output = withinMemory([&]() -> Result<Output> {
        TRY(call.findHosts(options));
        return run(call);
    });
    call.desk().finish(name, withoutValue(output));
    if (output && !call.hostName().isEmpty())
        output->json = withHost(output->json, call.hostName());
    return output;
}

QList<Verb> allVerbs()
{
    return projectVerbs() + hostVerbs() + agentVerbs() + questVerbs() + workVerbs() + handoffVerbs()
           + messageVerbs() + memoryVerbs() + recallVerbs() + systemVerbs();
}

Option questOption()
{
    return {"QUEST",
            Tr::tr("A quest's id, or HOST:ID; inside a quest's terminal, that quest by default"),
            Option::Kind::Record};
}

Option projectOption()
{
    return {
        "--project",
        Tr::tr("A project's name or folder; by default the one that holds the current directory")};
}

Option hostOption()
{
    return {"--host", Tr::tr("On this host, and not on this machine")};
}

Option offlineOption()
{
    return {"--offline", Tr::tr("Use the built-in writer, and no model"), Option::Kind::Flag};
}

Option waitOption()
{
    return {"--wait", Tr::tr("Seconds to wait for the agent's confirmation; 10 by default"),
            Option::Kind::Number};
}

Option nowOption()
{
    return {
        "--now",
        Tr::tr(
            "Send It Now: type it ahead of others, even if the agent works or its state is unknown"),
        Option::Kind::Flag};
}

Option agentOption(const QString &name, const QString &help)
{
    return {.name = name,
            .help = help,
            .choices = Desk(Desk::here()).agentChoices().value_or(QStringList())};
}

qint64 surroundingQuest()
{
    return qEnvironmentVariable("SIDEQUEST_QUEST").toLongLong();
}

void printOut(const QString &text)
{
    print(stdout, text);
}

void printError(const QString &line)
{
    print(stderr, line + '\n');
}

void printErrors(const QStringList &lines)
{
    std::ranges::for_each(lines, printError);
}

QByteArray readInput()
{
    QFile input;
    return input.open(stdin, QFile::ReadOnly) ? readUpTo(input, 16 * megabyte) : QByteArray();
}

QString table(const QList<QStringList> &rows)
{
    QHash<qsizetype, qsizetype> widths;
    for (const QStringList &row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QString text;
    for (const QStringList &row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            text += column + 1 < row.size() ? row[column].leftJustified(widths[column] + 2)
                                            : row[column] + '\n';
    }
    return text;
}

QList<QStringList> rowsOf(const QList<Finding> &findings)
{
    const QStringList verdicts{Tr::tr("ok"), Tr::tr("missing"), Tr::tr("broken")};
    QList<QStringList> rows;
    for (const Finding &finding : findings) {
        for (const QString &line : finding.detail.split('\n'))
            rows.append({verdicts.value(int(finding.verdict)), finding.subject, line});
    }
    return rows;
}

} // namespace sq::cli
