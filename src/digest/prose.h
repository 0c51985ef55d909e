#pragma once

#include <QHash>
#include <QSet>
#include <QStringList>

/// The structure of what people and agents write: sentences, words, and Markdown's blocks.
namespace sq {

/// The sentences of one line, as views into it.
QList<QStringView> sentencesOf(QStringView line);

/// Hashes of the words, without letter case. In a script without spaces, of each two characters.
QSet<size_t> wordsOf(QStringView text, qsizetype shortest = 3);

struct Block
{
    enum class Type { Paragraph, Heading, Item, Row, Code };

    Type type = Type::Paragraph;
    QString text;
    int depth = 0; ///< A heading's level, or how far an item is indented.

    bool isListed() const { return type == Type::Item || type == Type::Row; }
    bool isNumbered() const;
    /// It only introduces what follows.
    bool isLeadIn() const;
    /// Without the mark of a heading or list, and without emphasis.
    QString bare() const;
};

/// One block for each line that says something, and one for each fenced piece of code.
QList<Block> blocksOf(const QString &text);
QString joined(const QList<Block> &blocks);

/// A user's message, with each run of pasted machine output cut to its first two lines.
QString withoutPastes(const QString &message);
/// The lines of a user's message that are neither pasted output nor quoted from elsewhere.
QStringList typedLines(const QString &message);

/// Tells what was said once from a session's routine, by how many texts have its words.
class Novelty
{
public:
    void add(const QSet<size_t> &words, int times);
    /// Up to 8, for a text with eight words that no other has.
    double of(const QSet<size_t> &words) const;

private:
    QHash<size_t, int> m_uses;
};

} // namespace sq
