#include "settings/settingspage.h"

#include "common/banner.h"
#include "common/widgets.h"

#include <QCheckBox>
#include <QFontDatabase>
#include <QFormLayout>

namespace sq {

SettingsPage::SettingsPage(Backend &backend, Banner &banner)
    : m_backend(backend), m_banner(banner), m_form(new QFormLayout(this))
{
    m_form->setContentsMargins(24, space::margin, 24, space::margin);
}

QString SettingsPage::read(const QString &key) const
{
    const Result<QString> value = m_backend.desk().setting(key);
    return m_banner.accept(value) ? *value : QString();
}

bool SettingsPage::write(const QString &key, const QString &value)
{
    m_banner.hide();
    const bool isSaved = m_banner.accept(m_backend.desk().setSetting(key, value));
    if (isSaved)
        emit saved(key);
    if (m_saving == 0)
        emit settled();
    return isSaved;
}

/// For what waits for the keychain. The job is the backend's, so closing Settings does not end it.
void SettingsPage::saveAside(const std::function<Result<>(const Desk &)> &work,
                             const std::function<void()> &done)
{
    m_banner.hide();
    ++m_saving;
    m_backend.run(&m_backend, work, [page = QPointer(this), done](const Result<> &outcome) {
        if (!page)
            return;
        if (page->m_banner.accept(outcome))
            done();
        if (--page->m_saving == 0)
            emit page->settled();
    });
}

void SettingsPage::afterSaving(const std::function<void()> &action)
{
    if (m_saving == 0)
        action();
    else
        connect(this, &SettingsPage::settled, this, action, Qt::SingleShotConnection);
}

QComboBox *SettingsPage::addChoice(const QString &label, const QString &key,
                                   const QStringList &labels)
{
    const QList<Settings::Key> keys = m_backend.desk().settingKeys();
    const QStringList choices = std::ranges::find(keys, key, &Settings::Key::name)->choices;
    auto *box = new QComboBox;
    box->setObjectName(key);
    box->addItems(labels);
    box->setCurrentIndex(int(choices.indexOf(read(key))));
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, key, choices](int index) { write(key, choices.value(index)); });
    m_form->addRow(label, box);
    return box;
}

void SettingsPage::addFlag(const QString &label, const QString &key, const QString &hint)
{
    auto *box = new QCheckBox(label);
    box->setChecked(read(key) == "true");
    connect(box, &QCheckBox::toggled, this,
            [this, key](bool on) { write(key, on ? "true" : "false"); });
    m_form->addRow(box);
    if (!hint.isEmpty())
        addHint(hint);
}

void SettingsPage::addText(const QString &label, const QString &key, const QString &placeholder)
{
    auto *field = new QLineEdit(read(key));
    field->setPlaceholderText(placeholder);
    connect(field, &QLineEdit::editingFinished, this, [this, key, field] {
        if (field->isModified())
            field->setModified(!write(key, field->text()));
    });
    m_form->addRow(label, field);
}

void SettingsPage::addFixedFont(const QString &label, const QString &key)
{
    auto *box = new QComboBox;
    box->setObjectName(key);
    box->addItem(tr("Follow the system"), QString());
    const QString chosen = read(key);
    if (!chosen.isEmpty())
        box->addItem(chosen, chosen);
    selectData(box, chosen);
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, key, box] { write(key, box->currentData().toString()); });
    m_form->addRow(label, box);

    const auto list = [chosen](const Desk &) -> Result<QStringList> {
        QStringList families = QFontDatabase::families();
        families.removeIf([&](const QString &family) {
            return family == chosen || !QFontDatabase::isFixedPitch(family);
        });
        return families;
    };
    m_backend.run(box, list, [box](const Result<QStringList> &families) {
        for (const QString &family : families.value_or(QStringList()))
            box->addItem(family, family);
    });
}

void SettingsPage::addAddress(const QString &label, const QString &key, const QString &placeholder)
{
    const bool isSet = m_backend.desk().isSettingSet(key).value_or(true);
    auto *field = new QLineEdit(isSet ? read(key) : QString());
    field->setObjectName(key);
    field->setPlaceholderText(placeholder);
    connect(field, &QLineEdit::editingFinished, this, [this, key, field] {
        if (!field->isModified())
            return;
        field->setModified(false);
        saveAside(
            [key, value = field->text()](const Desk &desk) { return desk.setSetting(key, value); },
            [this, key] { emit saved(key); });
    });
    m_form->addRow(label, field);
}

void SettingsPage::addStatus(const QString &name,
                             const std::function<Result<QString>(const Desk &)> &describe)
{
    QLabel *status = plainLabel(tr("Looking…"));
    status->setObjectName(name);
    status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    const auto refresh = [this, status, describe] {
        m_backend.load(status, describe, [status](const Result<QString> &text) {
            status->setText(text ? *text : text.error().message);
        });
    };
    connect(this, &SettingsPage::settled, status, refresh);
    refresh();
    m_form->addRow(tr("In force:"), status);
}

void SettingsPage::addSecret(const QString &label, const QString &name)
{
    auto *field = new QLineEdit;
    field->setEchoMode(QLineEdit::Password);
    field->setAccessibleName(label);
    auto *remove = new QPushButton(tr("Remove"));
    remove->setAutoDefault(false);
    const auto describe = [field, remove](const Result<bool> &isSaved) {
        remove->setEnabled(isSaved.value_or(false));
        field->setPlaceholderText(!isSaved    ? tr("No keychain is available")
                                  : !*isSaved ? tr("None saved")
                                              : tr("Saved in the keychain"));
    };
    const auto store = [this, field, name, describe](const QString &key) {
        // A key is for the address that is in force, which may have been entered just now.
        afterSaving([this, field, name, key, describe] {
            saveAside([name, key](const Desk &desk) { return desk.saveKey(name, key); },
                      [field, key, describe] {
                          field->clear();
                          describe(!key.isEmpty());
                      });
        });
    };
    m_backend.run(this, [name](const Desk &desk) { return desk.hasKey(name); }, describe);
    QPushButton *save = button(tr("Save"), this, [field, store] { store(field->text()); });
    save->setEnabled(false);
    connect(field, &QLineEdit::textChanged, save,
            [save](const QString &text) { save->setEnabled(!text.trimmed().isEmpty()); });
    connect(field, &QLineEdit::returnPressed, save, &QPushButton::click);
    connect(remove, &QPushButton::clicked, this, [store] { store({}); });
    m_form->addRow(label, row({field, save, remove}));
}

void SettingsPage::addHeading(const QString &text)
{
    QLabel *heading = headingLabel(text, 1);
    heading->setContentsMargins(0, space::inset, 0, 0);
    m_form->addRow(heading);
}

void SettingsPage::addHint(const QString &text)
{
    QLabel *hint = hintLabel(text);
    hint->setContentsMargins(0, 0, 0, space::tight);
    m_form->addRow(hint);
}

} // namespace sq
