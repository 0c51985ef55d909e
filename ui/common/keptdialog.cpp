#include "common/keptdialog.h"

#include "base/result.h"
#include "common/widgets.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace sq {
namespace {

constexpr const char *keptAs = "keptAs";

void discard(QDialog *dialog)
{
    dialog->setProperty(keptAs, {});
    dialog->hide();
    dialog->deleteLater();
}

QDialog *findKept(const QWidget *parent, const QString &key)
{
    for (QDialog *dialog : parent->findChildren<QDialog *>(Qt::FindDirectChildrenOnly)) {
        if (dialog->property(keptAs) == key)
            return dialog;
    }
    return nullptr;
}

/// In a strip of its own, as a message that floats would cover what the user came back for.
void offerFreshStart(QDialog *dialog, const std::function<void()> &start)
{
    if (dialog->layout()->menuBar())
        return;
    QPushButton *afresh = button(Tr::tr("Start Afresh"), dialog, start);
    afresh->setFlat(true);
    afresh->setAutoDefault(false);
    QHBoxLayout *strip = row({hintLabel(Tr::tr("This is as you left it.")), afresh});
    strip->setStretch(0, 1);
    strip->setContentsMargins(space::margin, 2, space::inset, 2);
    dialog->layout()->setMenuBar(surface(Tone::Sidebar, strip, Qt::BottomEdge));
}

} // namespace

bool holdsTyping(const QWidget *dialog)
{
    const auto isTypedLine = [](const QLineEdit *line) {
        return line->isModified() && !line->text().isEmpty() && !line->isClearButtonEnabled();
    };
    const auto isTypedText = [](const QPlainTextEdit *text) {
        return text->document()->isModified() && !text->document()->isEmpty()
               && !text->isReadOnly();
    };
    return std::ranges::any_of(dialog->findChildren<QLineEdit *>(), isTypedLine)
           || std::ranges::any_of(dialog->findChildren<QPlainTextEdit *>(), isTypedText);
}

QDialog *presentKept(QWidget *parent, const QString &key, const std::function<QDialog *()> &make,
                     Qt::WindowModality modality)
{
    if (QDialog *kept = findKept(parent, key)) {
        kept->setProperty(keptAs, {});
        offerFreshStart(kept, [=] {
            discard(kept);
            presentKept(parent, key, make, modality);
        });
        kept->show();
        return kept;
    }
    QDialog *dialog = make();
    QObject::connect(dialog, &QDialog::finished, dialog, [dialog, key](int result) {
        if (result == QDialog::Rejected && holdsTyping(dialog))
            dialog->setProperty(keptAs, key);
        else
            discard(dialog);
    });
    dialog->setWindowModality(modality);
    dialog->show();
    return dialog;
}

void discardKept(QWidget *parent, const QString &key)
{
    if (QDialog *kept = findKept(parent, key))
        discard(kept);
}

} // namespace sq
