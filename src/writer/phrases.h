#pragma once

#include "digest/facts.h"

/// How the built-in writer puts each kind of fact into words.
namespace sq::phrases {

QString counted(qsizetype count, const QString &noun);
/// "a, b and 3 more"
QString some(const QStringList &names, qsizetype most);
/// One line in backticks.
QString code(const QString &text, qsizetype room = 130);
/// One line in quotation marks.
QString said(const QString &text, qsizetype room);
/// The same for a question, which often stands at the end of what leads up to it.
QString asked(const QString &text, qsizetype room);
/// A block quotation that belongs to a list item.
QString quotedUnder(const Quote &quote, qsizetype room);
/// "; 2 turns and 5 edit calls followed", or nothing.
QString whatFollowed(const Fact &fact);
/// Lines that are not empty, each made an item.
QString bullets(const QStringList &items);

QString requestOf(const Words &words, qsizetype room);
QString requestOf(const Turn &turn, qsizetype room);
/// ", typed mid-turn"…
QString occasionOf(const Words &words);
/// A choice of the user's beside what it answers.
QString choiceOf(const Words &words, qsizetype room);
/// "edited a.c; commit 1a2b3c4; git push"
QString deedsOf(const Turn &turn);
QString describe(const Deed &deed, qsizetype outputRoom);
QString verdictOf(const Check &check, qsizetype lines);
/// The command, where and when it ran, and its verdict.
QString describe(const Check &check, qsizetype lines);
QString describe(const Commit &commit);
QString describe(const History &history);
/// Whether the to-dos are of the task at hand, and not of one that later turns have left behind.
bool isCurrent(const TodoList &todos);

} // namespace sq::phrases
