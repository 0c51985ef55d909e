#include "common/keptdialog.h"

#include "common/banner.h"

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
        kept->show();
        if (auto *banner = kept->findChild<Banner *>()) {
            banner->showNews(Tr::tr("This is as you left it."));
            banner->offer(Tr::tr("Start Afresh"), [=] {
                discard(kept);
                presentKept(parent, key, make, modality);
            });
        }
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
