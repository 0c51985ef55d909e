#pragma once

#include "common/backend.h"

#include <QDialog>

namespace sq {

class IndexKeeper;

class SettingsDialog : public QDialog
{
    Q_OBJECT

public:
    SettingsDialog(Backend &backend, IndexKeeper &keeper, QWidget *parent);

signals:
    void saved(const QString &key);
};

} // namespace sq
