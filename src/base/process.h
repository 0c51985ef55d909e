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
    /// Once its output is longer than this, the program is ended, and counts as having succeeded.
    qsizetype outputLimit = std::numeric_limits<qsizetype>::max();
    /// Without the caller's terminal, so that it cannot take that over or ask in it.
    bool isApart = false;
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

/// The program's absolute path, or an error that says it is not on the environment's PATH.
Result<QString>
findProgram(const QString &name,
            const QProcessEnvironment &environment = QProcessEnvironment::systemEnvironment());

/// The text as one word of a POSIX shell.
QString shellQuote(QString text);

QString shellCommand(const QStringList &words);

} // namespace sq
