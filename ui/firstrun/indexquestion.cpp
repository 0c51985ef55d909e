#include "firstrun/indexquestion.h"

#include "common/widgets.h"

#include <QCheckBox>
#include <QStyle>

namespace sq {
namespace {

bool isUndecided(const Desk &desk)
{
    return desk.setting(indexSetting).value_or(QString()) == "ask";
}

} // namespace

IndexQuestion::IndexQuestion(Backend &backend, QWidget *parent)
    : QWidget(parent), m_backend(backend),
      m_allowed(new QCheckBox(tr("Index all my conversations, so that I can search them")))
{
    QLabel *details = hintLabel(tr(
        "That is every session of every agent on this machine, imported or not. The index has secrets removed, stays on this machine, and keeps a conversation after its agent has deleted it. You can change this in Settings › Privacy."));
    details->setIndent(style()->pixelMetric(QStyle::PM_IndicatorWidth)
                       + style()->pixelMetric(QStyle::PM_CheckBoxLabelSpacing));
    m_allowed->setChecked(true);
    m_allowed->setAccessibleDescription(details->text());
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_allowed);
    layout->addWidget(details);
    refresh();
}

void IndexQuestion::refresh()
{
    setVisible(isUndecided(m_backend.desk()));
}

void IndexQuestion::submit()
{
    if (isHidden())
        return;
    // The job must outlive the dialog that asked.
    m_backend.run(
        &m_backend,
        [answer = QString(m_allowed->isChecked() ? "true" : "false")](const Desk &desk) {
            return isUndecided(desk) ? desk.setSetting(indexSetting, answer) : Result<>();
        },
        [&backend = m_backend](const Result<> &stored) {
            if (!stored)
                emit backend.failed(stored.error().message);
        });
}

} // namespace sq
