#include "base/process.h"

#include <QProcess>
#include <QStandardPaths>

#include <csignal>
#include <unistd.h>

namespace sq {

namespace {

void end(QProcess &process, bool withItsChildren)
{
    const auto pid = pid_t(process.processId());
    process.terminate();
    const bool hasEnded = process.waitForFinished(500);
    if (withItsChildren)
        ::kill(-pid, SIGKILL);
    if (!hasEnded) {
        process.kill();
        process.waitForFinished();
    }
}

} // namespace

Result<Finished> run(const Command &command)
{
    QProcess process;
    process.setWorkingDirectory(command.directory);
    process.setProcessEnvironment(command.environment);
    if (command.isApart)
        process.setChildProcessModifier([] { ::setsid(); });
    process.start(TRY(findProgram(command.program, command.environment)), command.arguments);
    if (!process.waitForStarted())
        return fail(Tr::tr("Could not run %1: %2.").arg(command.program, process.errorString()));
    process.write(command.input);
    process.closeWriteChannel();

    Finished finished;
    const QDeadlineTimer deadline(std::chrono::seconds(command.timeoutSeconds));
    for (bool running = true; running;) {
        process.waitForFinished(50);
        running = process.state() != QProcess::NotRunning;
        const QByteArray arrived = process.readAllStandardOutput();
        finished.output += arrived;
        if (command.onOutput && !arrived.isEmpty())
            command.onOutput(arrived);
        if (running && finished.output.size() > command.outputLimit) {
            end(process, command.isApart);
            return finished;
        }
        if (running && (command.cancel.requested() || deadline.hasExpired())) {
            end(process, command.isApart);
            TRY(command.cancel.check());
            return fail(
                Tr::tr("%1 did not finish within %n second(s).", nullptr, command.timeoutSeconds)
                    .arg(command.program));
        }
    }
    finished.exitCode = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    finished.errors = QString::fromUtf8(process.readAllStandardError()).trimmed();
    return finished;
}

Result<QString> findProgram(const QString &name, const QProcessEnvironment &environment)
{
    QString path = QStandardPaths::findExecutable(
        name, environment.value("PATH").split(':', Qt::SkipEmptyParts));
    if (path.isEmpty()) {
        return fail(
            Tr::tr("The program “%1” was not found on PATH. Install it and try again.").arg(name),
            Error::Kind::NotFound);
    }
    return path;
}

QString shellQuote(QString text)
{
    return '\'' + text.remove(QChar(0)).replace('\'', "'\\''") + '\'';
}

QString shellCommand(const QStringList &words)
{
    QStringList quoted;
    for (const QString &word : words)
        quoted << shellQuote(word);
    return quoted.join(' ');
}

} // namespace sq
