#pragma once

#include "document/carry.h"
#include "document/layout.h"

#include "redact/redactor.h"
#include <QDateTime>

namespace sq {

/// What a writer made of a session.
struct Summary
{
    Redacted title;
    Redacted sourceQuest; ///< The quest's title, or else the session's.
    QString writer;
    QString commit;
    Redacted branch;
    QString body; ///< The document below its title.
    QString noteBody;
    Carry carry;
    Redactor redactor{OwnSecrets()}; ///< Knows the session's secrets, and which it has removed.
    QStringList warnings;

    /// What the header and the title leave of a form's limit.
    qsizetype roomIn(Form form) const;
};

constexpr qsizetype documentBytes = 16'384;
constexpr qsizetype noteCharacters = 6'000;

/// Follows a path that neither the transcript nor the project holds.
inline const QLatin1String unverifiedMark(" [unverified path]");

Redacted renderDocument(const Summary &summary, const QDateTime &now);
Redacted renderNote(const Summary &summary, const QDateTime &now);

/// Makes the summary say what the user's edited `body` says, and nothing that they took out.
void revise(Summary &summary, const QString &body);

} // namespace sq
