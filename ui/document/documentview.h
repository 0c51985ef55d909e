#pragma once

#include "common/backend.h"

#include <QTextBrowser>

class QTextBlock;

namespace sq {

/// Links and code take the theme's look; images become their address.
void styleFragments(const QTextBlock &block);

/// A handoff or journal entry, rendered. It loads no image or file that the text names, and
/// follows only web links and line references.
class DocumentView : public QTextBrowser
{
    Q_OBJECT

public:
    explicit DocumentView(Backend &backend);

    /// Line references become links only if `linksLines` is set.
    void showDocument(const QString &markdown, bool linksLines = false);
    QString markdown() const { return m_markdown; }
    QVariant loadResource(int type, const QUrl &name) override;

signals:
    /// "L1234", or "L12 of part 2".
    void lineRequested(const QString &where);

protected:
    void changeEvent(QEvent *event) override;

private:
    void render();
    void styleBlocks();
    void markMatches();
    void highlightCode();

    Backend &m_backend;
    QString m_markdown;
    bool m_linksLines = false;
};

} // namespace sq
