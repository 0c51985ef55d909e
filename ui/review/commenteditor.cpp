#include "review/commenteditor.h"

#include "common/widgets.h"

#include <QKeyEvent>
#include <QPlainTextEdit>

namespace sq {

CommentEditor::CommentEditor(QWidget *parent) : QWidget(parent), m_text(new QPlainTextEdit)
{
    m_text->setAccessibleName(tr("Comment"));
    m_text->setPlaceholderText(tr("What should the agent change here?"));
    m_text->setTabChangesFocus(true);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_text->installEventFilter(this);
    QPushButton *keep = mainButton(tr("Keep Comment"), this, [this] { emit finished(); });
    keep->setToolTip(QKeySequence("Ctrl+Return").toString(QKeySequence::NativeText));
    const auto remove = [this] {
        m_text->clear();
        emit finished();
    };
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addWidget(m_text, 1);
    layout->addLayout(row({nullptr, button(tr("Delete"), this, remove), keep}));
    setFocusProxy(m_text);
    setAttribute(Qt::WA_NoMousePropagation);
    hide();
}

QString CommentEditor::text() const
{
    return m_text->toPlainText();
}

void CommentEditor::setText(const QString &text)
{
    m_text->setPlainText(text);
    m_text->moveCursor(QTextCursor::End);
}

QSize CommentEditor::sizeHint() const
{
    return {200, (4 * fontMetrics().height()) + 48};
}

bool CommentEditor::eventFilter(QObject *, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto *key = static_cast<QKeyEvent *>(event);
    const bool isEnter = key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter;
    if (key->key() != Qt::Key_Escape && !(isEnter && key->modifiers() & Qt::ControlModifier))
        return false;
    emit finished();
    return true;
}

} // namespace sq
