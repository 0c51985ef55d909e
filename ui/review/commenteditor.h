#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace sq {

/// Where a comment is typed. Every way of leaving it but Delete keeps the text.
class CommentEditor : public QWidget
{
    Q_OBJECT

public:
    explicit CommentEditor(QWidget *parent);

    QString text() const;
    void setText(const QString &text);
    QSize sizeHint() const override;

signals:
    void finished();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QPlainTextEdit *m_text;
};

} // namespace sq
