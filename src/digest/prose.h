#pragma once

#include "digest/redactor.h"

#include <QHash>

#include <vector>

namespace sq {

struct Sentence
{
    std::string_view text;
    int line = 0; ///< Sentences of one paragraph share it.
    bool isListItem = false;
    bool isHeading = false;
};

/// The sentences of a message, as views into it, without code blocks, tables and list marks.
std::vector<Sentence> sentencesOf(std::string_view text);

/// The message, redacted. One over `limit` bytes keeps its start, its end and the sentences that
/// `matters` picks from the rest, with "[…]" in the gaps.
QString condense(std::string_view text, size_t limit,
                 const std::function<bool(std::string_view)> &matters, Redactor &redactor);

/// How many of the longer words two texts have in common.
int sharedWords(std::string_view a, std::string_view b);

/// Tells a session's routine from what was said once, by how often its words and word pairs occur.
class Novelty
{
public:
    void add(std::string_view text, int times);
    /// From 0 for boilerplate to 1 for a text whose every word pair is rare.
    double of(std::string_view text) const;

private:
    QHash<quint64, int> m_counts;
    int m_texts = 0;
};

} // namespace sq
