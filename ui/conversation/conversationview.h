#pragma once

#include "common/backend.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QStackedLayout;

namespace sq {

class EmptyPane;
class FindBar;
class MessageList;
class PromptList;

/// A conversation of any agent, redacted, to read and search. It loads only what is in sight, and
/// shows its own errors.
class ConversationView : public QWidget
{
    Q_OBJECT

public:
    explicit ConversationView(Backend &backend, QWidget *parent = nullptr);

    /// `where` is a line reference such as "L12" or "L12 of part 2", or empty for the end.
    /// `marked` are words to mark, in any letter case. Cheap to call in quick succession.
    void showConversation(const ConversationSource &source, const QString &where = {},
                          const QStringList &marked = {});
    /// Takes in what has been said since, and keeps the reader's place.
    void refresh();
    /// Shows nothing, and frees what it held.
    void clear();
    /// Puts a widget of the caller's at the start of the bar, after those added before.
    void addToBar(QWidget *widget);

    ConversationSource source() const { return m_source; }
    /// The id of what is shown, once it is loaded; 0 if it was named by its transcript.
    qint64 session() const { return m_map.session; }

signals:
    /// The user wants a handoff that ends with this line, as SessionLine::where takes it.
    void handOffRequested(const QString &where);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void load(bool keepsPlace);
    void showMap(const ConversationMap &map, bool keepsPlace);
    void showFailure(const Error &error);
    void showCurrent();
    void requestHandOff();
    void fitPrompts();
    void addShortcut(const QKeySequence &keys, const std::function<void()> &action);

    Backend &m_backend;
    ConversationSource m_source;
    QString m_where;
    ConversationMap m_map;
    bool m_isStale = false; ///< The map's rows could not be loaded.
    std::unique_ptr<QObject> m_job;
    QTimer m_pause;
    QElapsedTimer m_sinceAsked;
    QHBoxLayout *m_bar;
    QPushButton *m_handOff;
    QLabel *m_remark;
    QStackedLayout *m_pages;
    EmptyPane *m_empty;
    MessageList *m_messages;
    PromptList *m_prompts;
    FindBar *m_find;
};

} // namespace sq
