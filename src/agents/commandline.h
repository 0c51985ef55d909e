#pragma once

#include "base/result.h"

#include <QStringList>

namespace sq {

/// The words of a command line as a shell would split them, with `~` for the home. No shell runs
/// it, so a pipe, a redirection or a variable is refused.
Result<QStringList> wordsOfCommand(const QString &line);

/// Fails unless each {prompt} and {prompt-file} is a word of its own or an option's value. Within a
/// longer word, such as a script for `sh -c`, a prompt would be run as code.
Result<> checkPlaceholders(const QStringList &words);
bool takesPrompt(const QStringList &words);
QStringList withPrompt(QStringList words, const QString &prompt, const QString &file);

} // namespace sq
