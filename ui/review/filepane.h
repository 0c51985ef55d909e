#pragma once

#include "common/backend.h"

#include <QWidget>

class QStackedLayout;
class QToolButton;

namespace sq {

class DiffView;
class EmptyPane;
class LineLabel;

/// One changed file under its name. It loads the lines, their colours and what a search finds in
/// them, each off the GUI thread.
class FilePane : public QWidget
{
    Q_OBJECT

public:
    FilePane(Backend &backend, QAction *sideBySide);

    /// `root` is that of its working tree.
    void showFile(qint64 host, const QString &root, const ChangedFile &file);
    /// All of the quest's.
    void setComments(const QList<ReviewComment> &comments);
    /// Goes to the first line that has the text, in this file and in each that it is given next.
    void find(const QString &text);
    /// Returns false if there is no later one.
    bool findNext();
    void offerTwoColumns(bool isOffered);
    DiffView *view() const { return m_view; }

signals:
    void editorRequested(const QString &path);

protected:
    void changeEvent(QEvent *event) override;

private:
    void load();
    void showDiff(const Result<FileDiff> &diff);
    void showComments();
    void loadColours();
    void loadMatches(bool reveals);

    Backend &m_backend;
    LineLabel *m_name;
    LineLabel *m_remark;
    QStackedLayout *m_pages;
    DiffView *m_view;
    EmptyPane *m_instead;
    QToolButton *m_columns;
    QWidget *m_editor = nullptr;
    qint64 m_host = 0;
    QString m_root;
    ChangedFile m_file;
    QSet<QString> m_unfolded;
    QList<ReviewComment> m_comments;
    QString m_sought;
    QList<int> m_matches;
};

} // namespace sq
