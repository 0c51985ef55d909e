#pragma once

#include <QDialog>

#include <functional>

namespace sq {

/// Whether the user has typed something in it, other than a search.
bool holdsTyping(const QWidget *dialog);

/// Opens the dialog that `make` gives, as a child of `parent`. One that is closed with something
/// typed in it is kept, and the next call with its key opens that again.
QDialog *presentKept(QWidget *parent, const QString &key, const std::function<QDialog *()> &make,
                     Qt::WindowModality modality = Qt::WindowModal);

/// For one whose content has served its purpose.
void discardKept(QWidget *parent, const QString &key);

} // namespace sq
