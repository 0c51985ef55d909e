// Stands in for Claude Code: its flags, status file, hooks, transcript and input box. Words in a
// prompt steer it: BUSY works until the file ~/release exists, ASK opens a permission prompt,
// SAY gives the reply, TOKENS=n spends that many, LIMIT ends in a usage-limit error, CRASH exits
// with status 3, MUTE ends its status file, and DEAF makes it drop what is entered next. It notes
// what happens in
// ~/agent-<quest>.log.

#include "base/files.h"
#include "base/process.h"
#include "support/sessionwriter.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QThread>
#include <QUuid>

#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace {

using namespace sq;

void note(const QString &name, const QJsonValue &value)
{
    QFile log(QDir::homePath() + "/agent-" + qEnvironmentVariable("SIDEQUEST_QUEST") + ".log");
    if (log.open(QFile::Append))
        log.write(QJsonDocument(QJsonObject{{name, value}}).toJson(QJsonDocument::Compact) + '\n');
}

class ScriptedAgent
{
public:
    explicit ScriptedAgent(const QStringList &arguments);
    void run();

private:
    QString transcript() const { return m_folder + "/projects/scripted/" + m_id + ".jsonl"; }
    QJsonObject hook(const QString &event, QJsonObject payload = {}) const;
    void begin(const QString &source) const;
    void show() const;
    void submit(const QString &prompt);
    void finishTurn(const QString &prompt);
    void take(QByteArray keys);

    QString m_folder = qEnvironmentVariable("CLAUDE_CONFIG_DIR", QDir::homePath() + "/.claude");
    QString m_id;
    QJsonObject m_hooks;
    QString m_status = "idle";
    QString m_said;
    QByteArray m_draft;
    bool m_pasting = false;
    bool m_deaf = false;
    bool m_mute = false;
};

ScriptedAgent::ScriptedAgent(const QStringList &arguments)
{
    const auto after = [&](const char *flag) {
        return arguments.contains(flag) ? arguments.value(arguments.indexOf(flag) + 1) : QString();
    };
    m_id = after("--session-id") + after("--resume");
    const QString settings = arguments.contains("--settings")
                                 ? after("--settings")
                                 : after("--plugin-dir") + "/hooks/hooks.json";
    m_hooks =
        QJsonDocument::fromJson(readFile(settings).value_or(QByteArray()))["hooks"].toObject();
    note("launch", QJsonObject{{"arguments", QJsonArray::fromStringList(arguments)},
                               {"directory", QDir::currentPath()},
                               {"environment",
                                QJsonArray::fromStringList(
                                    QProcessEnvironment::systemEnvironment().toStringList())}});
    if (after("--model") == "broken") {
        std::puts("There is no such model.");
        std::fflush(stdout);
        QThread::msleep(100); // Under load, tmux drops what is printed in the instant of an exit.
        std::exit(2);
    }
    begin(arguments.contains("--resume") ? "resume" : "startup");
    if (const QString prompt = after("--") + after("-i"); !prompt.isEmpty())
        submit(prompt);
}

QJsonObject ScriptedAgent::hook(const QString &event, QJsonObject payload) const
{
    payload["hook_event_name"] = event;
    payload["session_id"] = m_id;
    payload["transcript_path"] = transcript();
    const QString command = m_hooks[event][0]["hooks"][0]["command"].toString();
    return QJsonDocument::fromJson(sq::run({.program = "sh",
                                            .arguments = {"-c", command},
                                            .input = QJsonDocument(payload).toJson()})
                                       .value_or(Finished())
                                       .output)
        .object();
}

void ScriptedAgent::begin(const QString &source) const
{
    const QJsonObject reply = hook("SessionStart", {{"source", source}});
    note("primer", reply["hookSpecificOutput"]["additionalContext"].toString());
}

void ScriptedAgent::show() const
{
    const QString rule = QString("─").repeated(20) + "\r\n";
    const QString box = rule + "❯ " + QString::fromUtf8(m_draft).replace('\n', "\r\n  ")
                        + "\x1b"
                          "7\r\n"
                        + rule
                        + "\x1b"
                          "8";
    const QByteArray screen =
        ("\x1b[?2004h\x1b[H\x1b[J" + m_said.right(300) + "\r\n"
         + (m_status == "waiting" ? " Do you want to proceed?\r\n ❯ 1. Yes" : box))
            .toUtf8();
    std::fwrite(screen.constData(), 1, screen.size(), stdout);
    std::fflush(stdout);
    const QString file = QString("%1/sessions/%2.json").arg(m_folder).arg(::getpid());
    if (m_mute)
        QFile::remove(file);
    else
        std::ignore = writeFile(
            file, QJsonDocument(QJsonObject{{"status", m_status}, {"sessionId", m_id}}).toJson());
}

void ScriptedAgent::submit(const QString &prompt)
{
    if (prompt == "/clear") {
        m_id = QUuid::createUuid().toString(QUuid::WithoutBraces);
        begin("clear");
        return;
    }
    if (const QJsonObject reply = hook("UserPromptSubmit", {{"prompt", prompt}});
        reply["decision"] == "block") {
        m_said = reply["reason"].toString();
        return;
    }
    note("prompt", prompt);
    m_said = "Got: " + prompt.simplified();
    test::SessionWriter(transcript(), QDir::currentPath(), m_id).user(prompt);
    // What Sidequest quotes in a launch prompt must not steer it.
    const QString own = prompt.section("</sidequest-context>", -1);
    if (own.contains("CRASH"))
        std::exit(3);
    if (own.contains("SAY "))
        m_said = "> " + own.section("SAY ", 0, 0).trimmed() + "\r\n\r\n● " + own.section("SAY ", 1)
                 + "\r\n";
    m_deaf = own.contains("DEAF");
    m_mute = m_mute || own.contains("MUTE");
    m_status = own.contains("BUSY") ? "busy" : "waiting";
    if (!own.contains("BUSY") && !own.contains("ASK"))
        finishTurn(own);
}

void ScriptedAgent::finishTurn(const QString &prompt)
{
    const int tokens = QRegularExpression(R"(TOKENS=(\d+))").match(prompt).captured(1).toInt();
    test::SessionWriter session(transcript(), QDir::currentPath(), m_id);
    prompt.contains("LIMIT")
        ? session.apiError("You've hit your usage limit.")
        : session.agent(prompt.contains("SAY ") ? prompt.section("SAY ", 1) : "Done.",
                        std::max(tokens, 10));
    hook(prompt.contains("LIMIT") ? "StopFailure" : "Stop");
    m_status = "idle";
}

void ScriptedAgent::take(QByteArray keys)
{
    for (; !keys.isEmpty(); keys.remove(0, 1)) {
        if (keys.startsWith("\x1b[20")) {
            m_pasting = keys.startsWith("\x1b[200~");
            // Like the real ones, it loses an Enter that comes with the end of a paste.
            keys.remove(0, keys.mid(6, 1) == "\r" ? 6 : 5);
        } else if (m_status == "waiting") {
            if (keys[0] == '\r')
                note("approved", true);
            if (keys[0] == '\r' || keys[0] == 'n')
                finishTurn({});
        } else if (keys[0] == '\x15') {
            m_draft.clear();
        } else if (keys[0] != '\r' || m_pasting) {
            m_draft += keys[0];
        } else if (const QString prompt = QString::fromUtf8(std::exchange(m_draft, {}));
                   !std::exchange(m_deaf, false)) {
            submit(prompt);
        }
    }
}

void ScriptedAgent::run()
{
    termios raw = {};
    ::cfmakeraw(&raw);
    raw.c_cflag |= CREAD;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    show();
    for (pollfd input{.fd = STDIN_FILENO, .events = POLLIN};;) {
        if (::poll(&input, 1, m_status == "busy" ? 50 : -1) > 0) {
            QByteArray keys(4096, Qt::Uninitialized);
            const ssize_t count = ::read(STDIN_FILENO, keys.data(), keys.size());
            if (count <= 0)
                return;
            note("keys", QString::fromLatin1(keys.first(count).toHex()));
            take(keys.first(count));
            show();
        } else if (QFile::remove(QDir::homePath() + "/release")) {
            finishTurn({});
            show();
        }
    }
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (QCoreApplication::arguments().contains("--version"))
        std::puts("0.0.1 (scripted)");
    else
        ScriptedAgent(QCoreApplication::arguments()).run();
}
