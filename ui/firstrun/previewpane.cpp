#include "firstrun/previewpane.h"

#include "base/text.h"
#include "common/widgets.h"
#include "document/documentview.h"

namespace sq {
namespace {

QString quoted(QString text)
{
    return "> " + text.replace('\n', "\n> ");
}

QString section(const QString &heading, const QString &text)
{
    return "### " + heading + "\n\n" + text + "\n\n";
}

/// The reply comes last, so that a code block which it leaves open swallows nothing.
QString markdownOf(const SessionPreview &preview)
{
    QString markdown;
    if (!preview.firstRequest.isEmpty())
        markdown += section(PreviewPane::tr("First request"), quoted(preview.firstRequest));
    if (preview.afterwards.isEmpty())
        return markdown + section(PreviewPane::tr("How it ended"), preview.lastReply);
    markdown += section(PreviewPane::tr("How it ended"), quoted(preview.afterwards));
    if (!preview.lastReply.isEmpty())
        markdown += section(PreviewPane::tr("Last reply"), preview.lastReply);
    return markdown;
}

} // namespace

PreviewPane::PreviewPane(Backend &backend)
    : m_backend(backend), m_title(headingLabel({}, 1)), m_folder(hintLabel()),
      m_text(new DocumentView(backend))
{
    m_text->setAccessibleName(tr("Preview"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (QLabel *label : {m_title, m_folder}) {
        label->setMinimumWidth(120);
        layout->addWidget(label);
    }
    layout->addWidget(m_text, 1);
}

void PreviewPane::showSession(const FoundSession &session)
{
    if (m_shown == session.file.path)
        return;
    clear();
    m_shown = session.file.path;
    m_title->setText(session.title);
    m_folder->setText(oneLine(session.file.directory));
    m_backend.load(
        this, [path = m_shown](const Desk &desk) { return desk.previewSession(path); },
        [this](const Result<SessionPreview> &preview) {
            if (!m_shown.isEmpty())
                m_text->showDocument(preview ? markdownOf(*preview)
                                             : quoted(preview.error().message));
        });
}

void PreviewPane::clear()
{
    m_shown.clear();
    m_title->clear();
    m_folder->clear();
    m_text->showDocument({});
}

} // namespace sq
