#pragma once

#include "common/backend.h"
#include "document/highlight.h"

#include <QPlainTextEdit>
#include <QTimer>

namespace sq {

/// Colours the blocks from `first` on, without changing the document or its undo history.
void applyHighlights(const QTextBlock &first, const QList<Highlight> &highlights);

/// Plain text that is highlighted as it changes.
class SourceView : public QPlainTextEdit
{
    Q_OBJECT

public:
    SourceView(Backend &backend, QString language);

    /// Makes each occurrence stand out, in whatever is shown from now on.
    void mark(const QString &text);

protected:
    void changeEvent(QEvent *event) override;

private:
    void rehighlight();
    void showMarks();

    Backend &m_backend;
    QString m_language;
    QString m_marked;
    QTimer m_pause;
};

} // namespace sq
