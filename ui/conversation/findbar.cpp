#include "conversation/findbar.h"

#include "common/widgets.h"
#include "conversation/messagelist.h"

#include <QKeyEvent>

namespace sq {

FindBar::FindBar(Backend &backend, MessageList &messages)
    : m_backend(backend), m_messages(messages), m_field(searchField(tr("Find"))),
      m_count(hintLabel())
{
    m_field->setAccessibleName(tr("Search the conversation"));
    m_field->setToolTip(tr("Enter goes to the next match, and Shift+Enter to the one before."));
    m_field->setMinimumWidth(90);
    m_count->setWordWrap(false);
    m_count->hide();
    setLayout(row({m_field, m_count}));
    setFocusProxy(m_field);
    m_pause.setSingleShot(true);
    m_pause.callOnTimeout(this, [this] { find(true); });
    connect(m_field, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_job.reset();
        m_found.clear();
        m_messages.setMarked({text.trimmed()});
        m_pause.start(text.isEmpty() ? 0 : 200);
    });
}

void FindBar::setRows(const ConversationRows &rows)
{
    m_rows = rows;
    find(false);
}

void FindBar::clear()
{
    m_field->clear();
    setRows({});
}

void FindBar::activate()
{
    m_field->setFocus();
    m_field->selectAll();
}

void FindBar::find(bool moves)
{
    const QString text = m_field->text().trimmed();
    const bool looks = !text.isEmpty() && !m_rows.list.isEmpty();
    m_found.clear();
    m_job = std::make_unique<QObject>();
    m_count->setVisible(looks);
    if (!looks)
        return;
    m_count->setText(tr("Looking…"));
    m_count->setToolTip({});
    const auto look = [rows = m_rows, text](const Desk &desk) {
        return desk.rowsHolding(rows, text);
    };
    m_backend.run(m_job.get(), look, [this, moves](const Result<QList<qsizetype>> &found) {
        m_found = found.value_or(QList<qsizetype>());
        m_count->setText(found ? tr("%n match(es)", nullptr, int(m_found.size()))
                               : tr("Cannot search"));
        if (!found)
            m_count->setToolTip(plainTip(found.error().message));
        const qsizetype next =
            std::ranges::lower_bound(m_found, m_messages.firstRowInSight()) - m_found.begin();
        if (moves && !m_found.isEmpty())
            showMatch(std::min(next, m_found.size() - 1));
    });
}

void FindBar::step(int direction)
{
    if (m_found.isEmpty())
        return;
    const qsizetype from = m_messages.currentRow() + (direction > 0 ? 1 : 0);
    const qsizetype next = std::ranges::lower_bound(m_found, from) - m_found.begin();
    showMatch((next + m_found.size() - (direction > 0 ? 0 : 1)) % m_found.size());
}

void FindBar::showMatch(qsizetype index)
{
    m_count->setText(tr("%1 of %2").arg(index + 1).arg(m_found.size()));
    m_messages.reveal(m_found[index]);
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        step(event->modifiers() & Qt::ShiftModifier ? -1 : 1);
    } else if (event->key() == Qt::Key_Escape) {
        m_field->clear();
        m_messages.setFocus();
    } else {
        event->ignore();
    }
}

} // namespace sq
