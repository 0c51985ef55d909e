#include "remote/connection.h"

#include "base/text.h"
#include "remote/protocol.h"

#include <csignal>
#include <unistd.h>

namespace sq {
namespace {

constexpr qsizetype longestBanner = 64'000;
constexpr qsizetype errorsKept = 8000;

} // namespace

Connection::Connection(Host host, const Command &command, Listener listener, QObject *parent)
    : QObject(parent), m_host(std::move(host)), m_listener(std::move(listener))
{
    m_ssh.setProcessEnvironment(command.environment);
    m_ssh.setWorkingDirectory("/");
    // Without a terminal, nothing that it starts can ask a question.
    m_ssh.setChildProcessModifier([] { ::setsid(); });
    connect(&m_ssh, &QProcess::readyReadStandardOutput, this, &Connection::read);
    connect(&m_ssh, &QProcess::readyReadStandardError, this,
            [this] { m_errors = (m_errors + m_ssh.readAllStandardError()).right(errorsKept); });
    connect(&m_ssh, &QProcess::finished, this, &Connection::onExit);
    connect(
        &m_ssh, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                end({Tr::tr("Could not run %1: %2.").arg("ssh", m_ssh.errorString()), true});
        },
        Qt::QueuedConnection);
    m_silence.callOnTimeout(this, &Connection::onSilence);
    m_silence.start(protocol::longestSilence);
    m_ssh.start(command.program, command.arguments);
}

Connection::~Connection()
{
    m_ssh.disconnect(this);
    // With a jump host's ssh, or a ProxyCommand.
    if (const auto pid = pid_t(m_ssh.processId()); pid > 0) {
        ::kill(-pid, SIGTERM);
        if (!m_ssh.waitForFinished(200)) {
            ::kill(-pid, SIGKILL);
            m_ssh.kill();
            m_ssh.waitForFinished();
        }
    }
}

void Connection::send(const QByteArray &line)
{
    m_ssh.write(line + '\n');
}

void Connection::end(const Breakdown &why)
{
    if (!std::exchange(m_hasEnded, true))
        m_listener.onEnded(why);
}

void Connection::read()
{
    const QByteArray arrived = m_ssh.readAllStandardOutput();
    if (m_hasEnded)
        return;
    m_unread += arrived;
    if (!m_isGreeted)
        readGreeting();
    if (!m_isGreeted)
        return;
    m_silence.start();
    qsizetype start = 0;
    for (qsizetype stop =
             m_unread.indexOf('\n', std::max<qsizetype>(m_unread.size() - arrived.size(), 0));
         stop >= 0 && !m_hasEnded; stop = m_unread.indexOf('\n', start)) {
        const QJsonDocument line = QJsonDocument::fromJson(m_unread.sliced(start, stop - start));
        start = stop + 1;
        if (!line.isObject())
            return end(
                {Tr::tr(
                     "%1 sent something that is not Sidequest's. A program that its shell starts may be printing.")
                     .arg(m_host.name)});
        m_listener.onMessage(line.object());
    }
    m_unread.remove(0, start);
    if (m_unread.size() > protocol::longestLine)
        end({Tr::tr("%1 sent a message of more than %2.")
                 .arg(m_host.name, sizeText(protocol::longestLine, 0)),
             true});
}

void Connection::readGreeting()
{
    const qsizetype start = m_unread.indexOf(protocol::greeting);
    const qsizetype stop = start < 0 ? -1 : m_unread.indexOf('\n', start);
    const QString banner =
        QString::fromUtf8(m_unread.left(start < 0 ? longestBanner : start)).trimmed();
    if (stop < 0) {
        if (m_unread.size() > longestBanner)
            end({describeBanner(m_host, banner), true});
        return;
    }
    const QJsonObject said = QJsonDocument::fromJson(m_unread.sliced(start, stop - start)).object();
    m_unread.remove(0, stop + 1);
    const QString version = oneLine(said["version"].toString(), 20);
    if (const int spoken = said["@sidequest"].toInt(); spoken != protocol::version)
        return end(
            {(spoken < protocol::version
                  ? Tr::tr(
                        "sidequest-cli on %1 is version %2, which is older than this one. Upgrade it to version %3.")
                  : Tr::tr(
                        "sidequest-cli on %1 is version %2, which is newer than version %3 here. Upgrade this one."))
                 .arg(m_host.name, version, SIDEQUEST_VERSION),
             true});
    m_isGreeted = true;
    m_listener.onGreeted(version, banner.isEmpty() ? QString() : describeBanner(m_host, banner));
}

void Connection::onExit()
{
    read();
    const QString errors = QString::fromUtf8(m_errors + m_ssh.readAllStandardError());
    const int code = m_ssh.exitStatus() == QProcess::NormalExit ? m_ssh.exitCode() : -1;
    if (!m_isGreeted)
        return end(explainFailure(m_host, code, errors, QString::fromUtf8(m_unread)));
    end({(Tr::tr("The connection to %1 was lost.").arg(m_host.name) + ' '
          + oneLine(errors.trimmed().section('\n', -1), 400))
             .trimmed()});
}

void Connection::onSilence()
{
    const QString problem = Tr::tr("%1 does not answer.").arg(m_host.name);
    const QString banner = m_isGreeted ? QString() : QString::fromUtf8(m_unread).trimmed();
    end({banner.isEmpty() ? problem : problem + ' ' + describeBanner(m_host, banner)});
}

} // namespace sq
