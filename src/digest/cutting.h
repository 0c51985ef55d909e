#pragma once

#include "digest/prose.h"

#include <optional>

/// Shortening a quotation without changing what it says. Every gap is marked "[…]".
namespace sq {

/// One line: whole sentences if they fill half the room, else whole words.
QString cutLine(const QString &text, qsizetype room);

/// One line with the start and the end of a user's message, as the request often follows a paste,
/// and with those of the `kept` sentences that lie between.
QString cutMiddle(const QString &text, qsizetype room, const QStringList &kept = {});

/// A Markdown text that can be shown at any length.
class Cuttable
{
public:
    Cuttable() = default;
    explicit Cuttable(QList<Block> blocks) : m_blocks(std::move(blocks)) {}
    explicit Cuttable(const QString &text) : m_blocks(blocksOf(text)) {}

    const QList<Block> &blocks() const { return m_blocks; }
    bool isEmpty() const { return m_blocks.isEmpty(); }
    qsizetype size() const;

    /// Whole blocks or their first sentences, in order. Each comes with its heading and lead-in,
    /// and never without the item before it. Conclusions and numbered series stay longest.
    QString within(qsizetype room) const;

private:
    struct Offer
    {
        double worth = 0;
        qsizetype block = 0;
        QString text;
        QList<qsizetype> brings;
        qsizetype follows = -1;
    };
    class Appraiser;

    void completeLists(QStringList &kept, qsizetype room) const;
    QString withGaps(const QStringList &kept) const;

    QList<Block> m_blocks;
    mutable std::optional<QList<Offer>> m_offers; ///< Best first.
};

} // namespace sq
