#pragma once

#include "search/resultmodel.h"

#include <QListView>

namespace sq {

/// The results, with one of them chosen: the first, until the user picks another.
class ResultList : public QListView
{
    Q_OBJECT

public:
    ResultList();

    /// Keeps the scroll position and what is chosen, unless the search has started over.
    void showResults(const SearchResults &results);
    /// The next results answer another question.
    void startOver();
    /// The hit that is being read stays the chosen one, even if the next results lack it.
    void holdChoice() { m_choice = m_chosen.isHit() ? Choice::Held : Choice::First; }
    /// The chosen hit gives way to the first, if the results lack it.
    void releaseChoice() { m_choice = Choice::Picked; }
    /// What Enter does.
    void activateCurrent() { activateRow(currentIndex()); }
    const ResultRow &chosen() const { return m_chosen; }
    const ResultModel &results() const { return *m_model; }

signals:
    /// The chosen hit is another, or may have other details.
    void chosenChanged(bool byUser);
    void hitActivated();
    void moreRequested(sq::ResultRow::Kind kind);

protected:
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;

private:
    enum class Choice { First, Picked, Held };

    void activateRow(const QModelIndex &index);

    ResultModel *m_model;
    ResultRow m_chosen;
    Choice m_choice = Choice::First;
    bool m_isFilling = false;
};

} // namespace sq
