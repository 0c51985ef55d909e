#pragma once

#include "common/backend.h"
#include "search/resultmodel.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedLayout;

namespace sq {

class Banner;
class ConversationView;
class DocumentView;
class HitActions;

/// The chosen hit: its heading, its actions, and its conversation or document.
class HitPane : public QWidget
{
    Q_OBJECT

public:
    HitPane(Backend &backend, Banner &banner, HitActions *actions);

    /// For the hit that it shows already, it keeps the reader's place.
    void showHit(const ResultRow &hit, const QString &words);
    void focusText();

private:
    void showConversation();
    void loadDocument();
    void markDocument();

    Backend &m_backend;
    Banner &m_banner;
    ResultRow m_hit;
    QStringList m_words;
    QLabel *m_title;
    QLabel *m_details;
    HitActions *m_actions;
    QLabel *m_remark;
    QWidget *m_content = nullptr;
    QStackedLayout *m_pages;
    ConversationView *m_conversation;
    DocumentView *m_document;
    QPushButton *m_back;
};

} // namespace sq
