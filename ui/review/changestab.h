#pragma once

#include "common/questtab.h"

class QLineEdit;
class QPushButton;
class QSplitter;
class QStackedLayout;

namespace sq {

class Banner;
class ChangeFeed;
class EmptyPane;
class FileList;
class FilePane;
class LineLabel;
class WorkBar;

/// The quest's changes against its base, one file at a time, with the user's comments on them.
class ChangesTab : public QuestTab
{
    Q_OBJECT

public:
    /// `steps` are the actions that take the work on.
    ChangesTab(Backend &backend, Banner &banner, const QList<QAction *> &steps,
               QAction *sideBySide);

signals:
    void editorRequested(const QString &path);

protected:
    void reload(bool afresh) override;
    void hideEvent(QHideEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *buildFiles();
    QWidget *buildFooter();
    void turnToQuest();
    void showChanges(const ChangeList &changes, const QString &problem);
    void showFiles();
    void showStatus();
    void arrange();
    void search();
    void findNext();
    void loadComments();
    void saveComment(ReviewComment comment);
    void sendComments();

    Banner &m_banner;
    QAction *m_sideBySide;
    ChangeFeed *m_feed;
    WorkBar *m_bar;
    QStackedLayout *m_pages;
    EmptyPane *m_empty;
    QSplitter *m_splitter;
    QLineEdit *m_search;
    FileList *m_files;
    FilePane *m_file;
    LineLabel *m_hint;
    QPushButton *m_send;

    qint64 m_shown = 0;   ///< The quest that all below is of.
    ChangeList m_changes; ///< Without a root until they are listed.
    QString m_problem;
    WorkStatus m_status;
    std::optional<QSet<QString>> m_found;
    QList<ReviewComment> m_comments;
    int m_saving = 0;
    bool m_sendsWhenSaved = false;
    bool m_isArranged = false;
};

} // namespace sq
