#include "session/terminaltext.h"

#include "agents/custom.h"
#include "base/text.h"
#include "redact/redactor.h"
#include "transcript/records.h"

#include <QRegularExpression>

namespace sq {
namespace {

constexpr int mostRows = 3000;

bool isRecorded(const Context &context, const Session &session)
{
    return findAgent(context.home, session.agent).value_or(nullptr) == &customAgent();
}

QString redacted(const Context &context, const QString &text)
{
    Redactor redactor(context.home);
    const QString once = redactor.redact(withoutControls(text.toStdString()));
    return redactor.withoutKnown(once);
}

QString tidied(QString text)
{
    static const QRegularExpression trailing(R"((?m)(?<![ \t])[ \t]+$|^Pane is dead \(.*\z)",
                                             QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression gaps(R"(\n{3,})");
    static const QRegularExpression crash(R"((?m)^Pane is dead \(((?:status [1-9]|signal )\w*))");
    return text.replace(crash, "[The program ended with \\1]\nPane is dead (")
        .remove(trailing)
        .replace(gaps, "\n\n")
        .trimmed();
}

} // namespace

Result<> beginTerminalRecord(const Context &context, Session session, const QString &directory,
                             const QString &prompt)
{
    if (!isRecorded(context, session))
        return {};
    std::string words = prompt.toStdString();
    removeTag(words, "sidequest-context", true);
    TerminalRecord record{session.resumeId, directory,
                          QDateTime::fromMSecsSinceEpoch(session.started).toUTC()};
    if (!trimmed(words).empty())
        record.prompts << redacted(context, fromUtf8(trimmed(words)));
    session.transcript = QString("%1/session-%2.jsonl")
                             .arg(context.home.terminals(session.quest))
                             .arg(session.number);
    TRY(record.write(session.transcript));
    return context.store.update(session, &Session::transcript);
}

Result<> recordTyped(const Context &context, const Session &session, const QString &text)
{
    if (!isRecorded(context, session))
        return {};
    TerminalRecord record = TRY(TerminalRecord::read(session.transcript));
    record.prompts << redacted(context, text);
    return record.write(session.transcript);
}

Result<> recordTerminal(const Context &context, const Session &session)
{
    if (!isRecorded(context, session))
        return {};
    Result<TerminalRecord> record = TerminalRecord::read(session.transcript);
    const Result<QString> shown = Tmux(context).history(session.quest, mostRows);
    if (!record || !shown)
        return {};
    QString screen = redacted(context, tidied(*shown));
    // A full-screen program takes all that it showed with it when it exits.
    if (shown->contains("Pane is dead (") && screen.size() < record->screen.size() / 2)
        screen = record->screen.endsWith(screen) ? record->screen : record->screen + '\n' + screen;
    if (screen.isEmpty() || std::exchange(record->screen, screen) == screen)
        return {};
    return record->write(session.transcript);
}

} // namespace sq
