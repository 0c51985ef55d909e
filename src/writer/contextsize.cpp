#include "writer/contextsize.h"

#include "writer/prompt.h"

#include <QRegularExpression>

namespace sq {
namespace {

/// A cut keeps a few tokens more or fewer than its limit.
bool isAbout(qint64 count, qint64 limit)
{
    return std::abs(count - limit) <= 5;
}

/// Ollama cuts to the size of the context, or to half of it. Nearly every size is a power of two.
bool isCountOfACut(qint64 count, qint64 context)
{
    if (context > 0 && (isAbout(count, context) || isAbout(count, context / 2)))
        return true;
    for (qint64 size = 512; size <= 262'144; size *= 2) {
        if (isAbout(count, size))
            return true;
    }
    return false;
}

} // namespace

qint64 tokensIn(const QString &text)
{
    return text.toUtf8().size() * 2 / 7;
}

qsizetype ContextSize::budget(qsizetype most) const
{
    // The instructions are prose, which takes fewer tokens than paths and code.
    constexpr qint64 instructionTokens = promptOverhead / 4;
    constexpr qint64 charactersPerToken = 3;
    constexpr qint64 longestAnswerTokens = 8000;
    if (m_tokens == 0)
        return most;
    const qint64 forAnswer = std::min(m_tokens * 3 / 10, longestAnswerTokens);
    const qint64 forMaterial = std::max<qint64>(m_tokens - forAnswer - instructionTokens, 0);
    return std::min<qsizetype>(most, promptOverhead + forMaterial * charactersPerToken);
}

bool ContextSize::mayHold(const QString &prompt) const
{
    return m_tokens == 0 || tokensIn(prompt) <= m_tokens;
}

void ContextSize::noteOverflow(const QString &complaint)
{
    static const QRegularExpression size(
        R"((?:context (?:length|size|window)|model length|n_ctx)(?: is| of| only|[ :=(])*(\d{3,7})\b)");
    if (const QRegularExpressionMatch named = size.match(complaint); named.hasMatch())
        lowerTo(named.captured(1).toLongLong());
}

bool ContextSize::noteUsage(const QString &prompt, qint64 promptTokens, qint64 answerTokens)
{
    // No real text has this many characters a token.
    constexpr qint64 mostCharactersPerToken = 6;
    constexpr qint64 smallestContext = 2048;
    if (promptTokens <= 0)
        return true;
    // Some servers' counts mean nothing, so a short prompt is not doubted until one has been cut.
    const qint64 trusted = m_cutTo > 0 ? promptTokens : std::max(promptTokens, smallestContext);
    const bool isFarTooFew = prompt.size() > mostCharactersPerToken * trusted;
    const bool isCutAgain = m_cutTo > 0 && isAbout(promptTokens, m_cutTo);
    if (isFarTooFew || isCutAgain || isCountOfACut(promptTokens, m_tokens)) {
        m_cutTo = promptTokens;
        // A first cut to so few is more likely to be half of a context than all of one.
        const bool isHalf = m_tokens == 0 && promptTokens < 3 * smallestContext / 2;
        lowerTo(std::max(promptTokens, smallestContext) * (isHalf ? 2 : 1));
        return false;
    }
    // When the context fills, Ollama drops the start of the prompt and writes on.
    return m_tokens == 0 || promptTokens + answerTokens <= m_tokens;
}

void ContextSize::lowerTo(qint64 tokens)
{
    m_tokens = m_tokens == 0 ? tokens : std::min(m_tokens, tokens);
}

} // namespace sq
