#include "cli/verb.h"

#include "base/language.h"
#include "desk/logfile.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <csignal>

#include <QRegularExpression>

namespace sq::cli {
namespace {

constexpr int usageExit = 2;

/// The first signal asks the work to stop cleanly; a second one ends the process.
Cancel cancelOnSignal()
{
    static const Cancel cancel;
    struct sigaction action = {};
    action.sa_handler = [](int) { cancel.request(); };
    action.sa_flags = int(SA_RESETHAND);
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        sigaction(number, &action, nullptr);
    return cancel;
}

std::string checkValue(const Option &option, const std::string &given)
{
    const QString value = QString::fromStdString(given);
    const bool isRecord = option.kind == Option::Kind::Record;
    const QString number = isRecord ? value.mid(value.indexOf(':') + 1) : value;
    bool isNumber = false;
    const qint64 parsed = number.toLongLong(&isNumber);
    const bool isOfHost = number != value;
    if ((isRecord || option.kind == Option::Kind::Number)
        && (parsed < 0 || !isNumber || (isOfHost && (parsed == 0 || hostOf(parsed) != 0))))
        return sq::Tr::tr("“%1” is not a whole number").arg(value).toStdString();
    if (!option.choices.isEmpty() && !option.choices.contains(value, Qt::CaseInsensitive))
        return sq::Tr::tr("“%1” is not one of: %2")
            .arg(value, option.choices.join(", "))
            .toStdString();
    return {};
}

CLI::Option *declare(CLI::App &command, const Option &option)
{
    const std::string name = option.name.toStdString();
    const std::string help = option.help.toStdString();
    if (option.kind == Option::Kind::Flag)
        return command.add_flag(name, help);
    CLI::Option *declared =
        command.add_option(name, CLI::callback_t(), help)->required(option.required);
    declared->type_name(!option.choices.isEmpty() ? option.choices.join('|').toStdString()
                        : option.isPositional()   ? ""
                        : option.kind == Option::Kind::Number ? "N"
                        : option.kind == Option::Kind::Record ? "ID"
                                                              : "TEXT");
    declared->check([option](const std::string &given) { return checkValue(option, given); });
    if (option.kind == Option::Kind::List)
        declared->expected(1, CLI::detail::expected_max_vector_size)
            ->allow_extra_args(option.isPositional())
            ->take_all();
    return declared;
}

CLI::App &commandFor(CLI::App &app, const Verb &verb, const QList<Verb> &verbs)
{
    CLI::App *parent = &app;
    if (const QString group = verb.name.section(' ', 0, -2); verb.name.contains(' ')) {
        const auto existing = app.get_subcommands(
            [&](CLI::App *command) { return command->get_name() == group.toStdString(); });
        QStringList members;
        for (const Verb &other : verbs) {
            if (other.name.startsWith(group + ' '))
                members << other.name.section(' ', 1);
        }
        parent = existing.empty()
                     ? app.add_subcommand(group.toStdString(), members.join(", ").toStdString())
                           ->require_subcommand(1)
                     : existing.front();
        if (existing.empty())
            parent->add_flag("--json")->group("");
    }
    CLI::App &command =
        *parent->add_subcommand(verb.name.section(' ', -1).toStdString(), verb.help.toStdString())
             ->require_subcommand(0, 0);
    command.add_flag("--json")->description(sq::Tr::tr("Print the result as JSON").toStdString());
    return verb.help.isEmpty() ? *command.group("") : command;
}

int finish(const Result<Output> &output, bool asJson)
{
    if (!output) {
        printError("sidequest-cli: " + output.error().message);
        if (output.error().kind == Error::Kind::Writer)
            printError(
                sq::Tr::tr("Add --offline to use the built-in writer, which needs no model."));
        return output.error().kind == Error::Kind::Usage ? usageExit : 1;
    }
    if (asJson && !output->json.isNull())
        printOut(QString::fromUtf8((output->json.isArray() ? QJsonDocument(output->json.toArray())
                                                           : QJsonDocument(output->json.toObject()))
                                       .toJson()));
    else
        printOut(output->text.isEmpty() || output->text.endsWith('\n') ? output->text
                                                                       : output->text + '\n');
    return std::ferror(stdout) != 0 ? 1 : output->exitCode;
}

bool namesHost(const QStringList &words)
{
    static const QRegularExpression host(R"(\A(--host(=.*)?|[^\s:]+:\d+)\z)");
    return words.indexOf(host) >= 0;
}

int runCommandLine(int argc, char **argv)
{
    CLI::App app(
        sq::Tr::tr("Sidequest without its window: quests, handoffs and memory for coding agents.")
            .toStdString(),
        "sidequest-cli");
    app.set_version_flag("--version", "sidequest-cli " SIDEQUEST_VERSION);
    app.add_flag("--json")->group("");
    app.require_subcommand(1);
    const QList<Verb> verbs = allVerbs();
    const QStringList words(argv + 1, argv + argc);
    std::vector<std::pair<CLI::App *, std::vector<CLI::Option *>>> declared;
    for (const Verb &verb : verbs) {
        auto &[command, options] =
            declared.emplace_back(&commandFor(app, verb, verbs), std::vector<CLI::Option *>());
        // Those of all verbs would be a tenth of a quick command's time.
        if (!words.contains(verb.name.section(' ', -1)))
            continue;
        for (Option option : verb.options) {
            if (option.key() == "agent" && namesHost(words)) // It has custom agents of its own.
                option.choices.clear();
            options.push_back(declare(*command, option));
        }
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError &error) {
        const std::vector<std::string> unknown = app.remaining(true);
        if (error.get_exit_code() != 0 && !unknown.empty())
            return finish(
                fail(sq::Tr::tr("“%1” is not known here. See --help.").arg(unknown.front().c_str()),
                     Error::Kind::Usage),
                false);
        return app.exit(error) == 0 ? 0 : usageExit;
    }

    const auto chosen =
        std::ranges::find_if(declared, [](const auto &entry) { return entry.first->parsed(); });
    const Verb &verb = verbs[chosen - declared.begin()];
    QHash<QString, QStringList> arguments;
    for (qsizetype index = 0; index < verb.options.size(); ++index) {
        for (const std::string &value : chosen->second[index]->results())
            arguments[verb.options[index].key()] << QString::fromStdString(value);
    }
    Call call(arguments, cancelOnSignal());
    const CLI::App &command = *chosen->first;
    const bool asJson =
        command.count("--json") + command.get_parent()->count("--json") + app.count("--json") > 0;
    return finish(verb.invoke(call), asJson);
}

} // namespace
} // namespace sq::cli

// NOLINTNEXTLINE(bugprone-exception-escape): only a wrongly declared option throws.
int main(int argc, char **argv)
{
    // Qt would take arguments such as -qmljsdebugger for its own.
    int ownArguments = 1;
    const QCoreApplication application(ownArguments, argv);
    const sq::Installation installation = sq::Desk::here();
    sq::logToFile(installation.home);
    sq::installLanguage(sq::Desk(installation).setting("window.language").value_or("system"));
    return sq::cli::runCommandLine(argc, argv);
}
