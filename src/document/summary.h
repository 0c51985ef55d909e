#pragma once

#include "document/carry.h"
#include "document/layout.h"

#include <QDateTime>

namespace sq {

/// What a writer made of a session.
struct Summary
{
    QString title;
    QString sourceQuest; ///< The quest's title, or else the session's.
    QString writer;
    QString commit;
    QString branch;
    QString body; ///< The document below its title.
    QString noteBody;
    Carry carry;
    int secretsRemoved = 0;
    QStringList warnings;

    /// What the header and the title leave of a form's limit.
    qsizetype roomIn(Form form) const;
};

constexpr qsizetype documentBytes = 16'384;
constexpr qsizetype noteCharacters = 6'000;

/// Follows a path that neither the transcript nor the project holds.
inline const QLatin1String unverifiedMark(" [unverified path]");

QString renderDocument(const Summary &summary, const QDateTime &now);
QString renderNote(const Summary &summary, const QDateTime &now);

/// Makes the summary say what the user's edited `body` says, and nothing that they took out.
void revise(Summary &summary, const QString &body);

} // namespace sq
