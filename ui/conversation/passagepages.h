#pragma once

#include "common/backend.h"
#include "conversation/pieces.h"

#include <QCache>

namespace sq {

struct LoadedPassage : Passage
{
    QList<Piece> pieces;
};

/// The passages of a conversation, loaded a page at a time when they are asked for. It keeps only
/// the few pages that were used last.
class PassagePages : public QObject
{
    Q_OBJECT

public:
    enum class Of { AllRows, Prompts };

    PassagePages(Backend &backend, Of scope, QObject *parent);

    void reset(const ConversationMap &map);
    qsizetype size() const;
    /// Null until it has come. The pointer holds until the event loop runs again.
    const LoadedPassage *at(qsizetype index);
    /// The same, but it starts no loading.
    const LoadedPassage *loaded(qsizetype index) const;

signals:
    void arrived();
    /// Nothing more is loaded until the next reset().
    void failed(const sq::Error &error);

private:
    PassageQuery queryFor(qsizetype page) const;
    void loadWanted();

    Backend &m_backend;
    Of m_scope;
    ConversationMap m_map;
    QCache<qsizetype, QList<LoadedPassage>> m_pages;
    QList<qsizetype> m_wanted; ///< The latest last.
    QList<qsizetype> m_loading;
    std::unique_ptr<QObject> m_jobs; ///< Null after a failure.
};

} // namespace sq
