#include "cli/selfdescription.h"

namespace sq::cli {
namespace {

QString roff(QString text)
{
    return "\\&" + text.replace('\\', "\\e").replace('-', "\\-") + '\n';
}

} // namespace

QString completionScript()
{
    QMap<QString, QStringList> words;
    for (const Verb &verb : allVerbs()) {
        if (verb.help.isEmpty())
            continue;
        words[""] << verb.name.section(' ', 0, 0);
        if (verb.name.contains(' '))
            words[verb.name.section(' ', 0, 0)] << verb.name.section(' ', 1);
        words[verb.name] << "--help" << "--json";
        for (const Option &option : verb.options)
            words[verb.name] +=
                option.isPositional() ? option.choices : QStringList("--" + option.key());
    }
    QString cases;
    for (auto [command, next] : words.asKeyValueRange()) {
        next.removeDuplicates();
        cases.prepend(QString("        \"%1\"*) words=\"%2\" ;;\n")
                          .arg(command.isEmpty() ? "" : command + ' ', next.join(' ')));
    }
    return "_sidequest_cli() {\n    local words\n    case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n"
           + cases
           + "    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"${COMP_WORDS[COMP_CWORD]}\")\n}\ncomplete -o default -F _sidequest_cli sidequest-cli\n";
}

QString manualPage()
{
    QString page = R"(.TH SIDEQUEST-CLI 1 "" Sidequest "User Commands"
.SH NAME
sidequest\-cli \- quests, handoffs and memory for coding agents
.SH SYNOPSIS
.B sidequest\-cli
.I command
.RB [ \-\-json ]
.RI [ arguments ]
.SH DESCRIPTION
Does the jobs of
.BR sidequest (1)
without a window.
Results go to standard output, progress and errors to standard error.
The exit status is 0 when done, 1 when refused or failed, and 2 for wrong usage.
.SH COMMANDS
)";
    for (const Verb &verb : allVerbs()) {
        if (verb.help.isEmpty())
            continue;
        page += ".SS " + roff(verb.name) + roff(verb.help + '.');
        for (const Option &option : verb.options)
            page += ".TP\n.B " + roff((option.name + ' ' + option.choices.join('|')).trimmed())
                    + roff(option.help + '.');
    }
    return page;
}

} // namespace sq::cli
