#pragma once

#include "conversation/passagepages.h"

#include <QTextDocument>
#include <QTimer>

namespace sq {

/// A piece of a row. Piece 0 is the row's heading, and piece 1 the first of its text.
struct Spot
{
    qsizetype row = 0;
    qsizetype piece = 0;

    auto operator<=>(const Spot &) const = default;
};

/// Where the words stand in a text, in any letter case.
QList<Mark> marksIn(const QString &text, const QStringList &words);

/// Lays pieces out, keeps those that were used last, and has their code highlighted.
class Typesetter : public QObject
{
    Q_OBJECT

public:
    Typesetter(Backend &backend, QWidget *view);

    /// Holds until many others have been asked for.
    QTextDocument &documentOf(Spot spot, const Piece &piece, int width);
    /// For a piece that is in sight. It happens later, and not while the view scrolls.
    void highlightLater(Spot spot, const Piece &piece);
    void clear();

signals:
    void highlighted();

private:
    using Key = std::pair<qsizetype, qsizetype>;
    struct Set
    {
        std::unique_ptr<QTextDocument> document;
        bool isHighlighted = false;
    };

    void highlightNext();

    Backend &m_backend;
    QWidget *m_view;
    QCache<Key, Set> m_sets;
    QList<std::pair<Key, Piece>> m_unhighlighted;
    std::unique_ptr<QObject> m_job;
    QTimer m_pause;
};

} // namespace sq
