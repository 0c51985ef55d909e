#include "quest/changestab.h"

#include "common/widgets.h"
#include "document/sourceview.h"

#include <QScrollBar>
#include <QStackedLayout>

namespace sq {

ChangesTab::ChangesTab(Backend &backend)
    : QuestTab(backend), m_pages(new QStackedLayout(this)), m_empty(new EmptyPane),
      m_summary(hintLabel()), m_view(new SourceView(backend, "diff"))
{
    m_view->setReadOnly(true);
    m_view->setAccessibleName(tr("Changes"));
    m_view->setLineWrapMode(QPlainTextEdit::NoWrap);
    auto *page = new QWidget;
    auto *layout = new QVBoxLayout(page);
    layout->addWidget(m_summary);
    layout->addWidget(m_view);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(page);
    m_again.setSingleShot(true);
    m_again.callOnTimeout(this, [this] { showQuest(quest()); });
}

void ChangesTab::reload(bool afresh)
{
    // Files change without the database knowing, so git is asked at its own pace.
    if (!afresh && m_again.isActive())
        return;
    m_again.start(std::chrono::seconds(30));
    backend().load(
        this, [shown = quest()](const Desk &desk) { return desk.changesOf(shown); },
        [this](const Result<QString> &diff) {
            showDiff(diff);
            m_again.start(std::chrono::seconds(quest().activity == Activity::Working ? 3 : 10));
        });
}

void ChangesTab::showDiff(const Result<QString> &diff)
{
    constexpr qsizetype longest = 300'000;
    const bool hasChanges = diff && !diff->isEmpty();
    m_pages->setCurrentIndex(hasChanges ? 1 : 0);
    m_empty->describe(tr("No changes to show"),
                      diff ? tr("What the agent edits or commits appears here.")
                           : diff.error().message);
    if (!hasChanges || std::exchange(m_diff, *diff) == *diff)
        return;
    const QString lines = '\n' + m_diff;
    const QString counts = tr("%n file(s) changed", nullptr, int(lines.count("\ndiff --git ")))
                           + QString("   +%1  −%2")
                                 .arg(lines.count("\n+") - lines.count("\n+++ "))
                                 .arg(lines.count("\n-") - lines.count("\n--- "));
    m_summary->setText(m_diff.size() > longest
                           ? counts + "   " + tr("Only the start is shown; git has the rest.")
                           : counts);
    const int scrolled = m_view->verticalScrollBar()->value();
    m_view->setPlainText(m_diff.left(longest));
    m_view->verticalScrollBar()->setValue(scrolled);
}

} // namespace sq
