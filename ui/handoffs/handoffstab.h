#pragma once

#include "conversation/readingtab.h"

class QLabel;
class QPushButton;
class QScrollArea;
class QStackedLayout;
class QTreeWidget;

namespace sq {

class Banner;
class ChainGraph;
class DocumentView;
class EmptyPane;

/// What the quest sent and received, the document, and the chain that led here.
class HandoffsTab : public ReadingTab
{
    Q_OBJECT

public:
    HandoffsTab(Backend &backend, Banner &banner);

protected:
    void reload(bool afresh) override;

private:
    QLayout *toolbar();
    Handoff current() const;
    QString wayOf(const Handoff &handoff) const;
    void showHandoffs(const QList<Handoff> &handoffs, const QList<Ancestry> &chain);
    void showCurrent();
    void askWhereToExport(Packing packing);
    void exportTo(qint64 id, const QString &path, Packing packing);

    Banner &m_banner;
    QList<Handoff> m_handoffs;
    QStackedLayout *m_pages;
    EmptyPane *m_empty;
    ChainGraph *m_graph;
    QScrollArea *m_graphArea;
    QTreeWidget *m_list;
    QLabel *m_status;
    QPushButton *m_again = nullptr;
    QPushButton *m_now = nullptr;
    QPushButton *m_withdraw = nullptr;
    QAction *m_withWork = nullptr;
    DocumentView *m_document;
};

} // namespace sq
