#pragma once

#include "common/backend.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace sq {

class Banner;

/// A form whose fields are keys of settings.ini. A change is saved at once.
class SettingsPage : public QWidget
{
    Q_OBJECT

public:
    SettingsPage(Backend &backend, Banner &banner);

    /// `labels` are for the key's choices, in their order.
    QComboBox *addChoice(const QString &label, const QString &key, const QStringList &labels);
    void addFlag(const QString &label, const QString &key, const QString &hint = {});
    void addText(const QString &label, const QString &key, const QString &placeholder = {});
    /// The family of a font whose letters are all as wide.
    void addFixedFont(const QString &label, const QString &key);
    /// A service's address. It is empty unless the user has set it, as another may be in force.
    void addAddress(const QString &label, const QString &key, const QString &placeholder);
    /// A key that goes to the keychain, and is never shown again.
    void addSecret(const QString &label, const QString &name);
    /// What `describe` says, anew after each change on this page.
    void addStatus(const QString &name,
                   const std::function<Result<QString>(const Desk &)> &describe);
    /// Calls `action` once all that was entered is saved.
    void afterSaving(const std::function<void()> &action);
    void addHeading(const QString &text);
    void addHint(const QString &text);

    QFormLayout &form() const { return *m_form; }
    Backend &backend() const { return m_backend; }
    Banner &banner() const { return m_banner; }

signals:
    void saved(const QString &key);
    /// A setting or a key is saved, or could not be, and no other is on its way.
    void settled();

private:
    QString read(const QString &key) const;
    /// Returns whether it is saved.
    bool write(const QString &key, const QString &value);
    void saveAside(const std::function<Result<>(const Desk &)> &work,
                   const std::function<void()> &done);

    int m_saving = 0;
    Backend &m_backend;
    Banner &m_banner;
    QFormLayout *m_form;
};

} // namespace sq
