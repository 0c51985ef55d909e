#pragma once

#include "conversation/passagepages.h"

#include <QTableView>

namespace sq {

/// The user's prompts, as an outline of the conversation. A table, as a list would measure them
/// all.
class PromptList : public QTableView
{
    Q_OBJECT

public:
    explicit PromptList(Backend &backend);

    void showMap(const ConversationMap &map);
    /// Marks the prompt whose turn holds this row of the conversation.
    void follow(qsizetype row);

signals:
    void rowChosen(qsizetype row);

protected:
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;

private:
    class Model;

    Model *m_model;
    QList<qsizetype> m_rows;
    bool m_isFollowing = false;
};

} // namespace sq
