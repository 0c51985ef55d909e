#pragma once

#include "common/backend.h"

#include <QDialog>

namespace sq {

class SettingsDialog : public QDialog
{
    Q_OBJECT

public:
    SettingsDialog(Backend &backend, QWidget *parent);

signals:
    void saved(const QString &key);
};

} // namespace sq
