#pragma once

#include "base/cancel.h"

#include <QProcessEnvironment>

#include <functional>

namespace sq {

struct Command
{
    QString program;
    QStringList arguments;
    QString directory;
    QByteArray input;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    int timeoutSeconds = 30;
    Cancel cancel;
    /// Called with standard output as it arrives.
    std::function<void(const QByteArray &)> onOutput;
};

struct Finished
{
    int exitCode = 0;
    QByteArray output;
    QString errors;
};

/// Runs the program to its end, with no shell. An exit code other than 0 is not an error here.
Result<Finished> run(const Command &command);

/// The program's absolute path, or an error that says it is not on PATH.
Result<QString> findProgram(const QString &name);

/// This process's environment without the marks of an agent, a quest or a tmux that it runs in.
/// Claude Code writes no transcript when it takes itself for another session's child.
QProcessEnvironment agentEnvironment();

/// The text as one word of a POSIX shell.
QString shellQuote(QString text);

QString shellCommand(const QStringList &words);

} // namespace sq
