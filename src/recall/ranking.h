#pragma once

#include "recall/views.h"

namespace sq {

/// What is searched for: words that must all occur, anywhere in a text and in any letter case. No
/// character has a special meaning.
class Terms
{
public:
    struct Match
    {
        double score = 0;
        qsizetype start = 0; ///< Of the place where the terms are closest together.
    };

    explicit Terms(const QString &words);

    const QStringList &list() const { return m_terms; }
    /// Nothing unless the text holds them all.
    std::optional<Match> match(const QString &text) const;
    /// One line of the text from just before `start`, and where the terms are in that.
    std::pair<QString, QList<Mark>> excerpt(const QString &text, qsizetype start) const;

private:
    QStringList m_typed; ///< With repeats.
    QStringList m_terms;
};

} // namespace sq
