#pragma once

#include <QStringList>

/// The recall index holds, of each text, the runs of three characters in its words, each once,
/// but for the commonest. SQLite's own trigram tokenizer takes five times as long, as it also keeps
/// repeats and spaces.
namespace sq {

/// As QString::toCaseFolded().
QString caseFolded(QString text);

/// In UTF-8, separated by spaces. What this gives for a text is part of the index's format.
QByteArray gramsOf(const QString &text);

/// An FTS5 query for the texts that could hold all the terms, in any letter case. It is empty if
/// any text could.
QString queryForGrams(const QStringList &terms);

} // namespace sq
