#pragma once

#include "document/carry.h"

namespace sq {

/// About what the instructions and the fences add to the record and the conversation.
constexpr qsizetype promptOverhead = 3400;

QString promptInstructions();

/// The rules and blockers that later sessions will be given, numbered for the model's verdict.
class CarriedItems
{
public:
    CarriedItems(const Carry &inherited, const Carry &own, qsizetype room);

    QString toText() const;
    /// Takes the line that names the settled ones off the answer, and notes them in `carry`.
    QString settle(QString answer, Carry &carry) const;

private:
    QStringList m_rules;
    QStringList m_blockers;
};

struct Material
{
    QString transcript;
    QString record;
    QString carried;
    QString focus;

    /// The one user message: everything fenced as data, which cannot close its own fence.
    QString toText() const;
};

/// An answer without the code fence or frontmatter that some models put around it.
QString unwrapped(const QString &answer);

} // namespace sq
