#pragma once

#include <QString>

namespace sq {

/// What is known of a model's context, from its server's word and from how requests went. A server
/// may cut a prompt and say nothing, so its count of tokens is all there is to go by.
class ContextSize
{
public:
    /// 0 if it is not known.
    explicit ContextSize(qint64 tokens = 0) : m_tokens(tokens) {}

    qint64 tokens() const { return m_tokens; }
    /// The characters of a prompt that leave room for the answer, and at most `most`.
    qsizetype budget(qsizetype most) const;
    /// False if the prompt would be cut for certain.
    bool mayHold(const QString &prompt) const;

    /// Learns from a server's complaint, if that names the size.
    void noteOverflow(const QString &complaint);
    /// Whether the model saw all of the prompt to the end of its answer. Learns if it did not.
    bool noteUsage(const QString &prompt, qint64 promptTokens, qint64 answerTokens);

private:
    void lowerTo(qint64 tokens);

    qint64 m_tokens;
    qint64 m_cutTo = 0; ///< The count of the latest prompt that was cut.
};

/// A rough count, for any script.
qint64 tokensIn(const QString &text);

} // namespace sq
