#pragma once

#include "look/tokens.h"

#include <QDBusVariant>
#include <QIcon>
#include <QPalette>

namespace sq {

/// Gives the application its light or dark look.
class Theme : public QObject
{
    Q_OBJECT

public:
    explicit Theme(QObject *parent = nullptr);
    /// "light", "dark" or "system".
    void choose(const QString &name);

private slots:
    void onDesktopSetting(const QString &group, const QString &key, const QDBusVariant &value);

private:
    QString m_name;
    bool m_desktopIsDark;
};

/// One of `resources/icons`, drawn in the tone of whichever theme is on.
QIcon icon(const QString &name, Tone tone = Tone::Text);
QFont fixedFont();
/// For the small headings over a list, in capitals.
QFont captionFont(const QFont &font);
QFont scaled(QFont font, qreal factor, bool bold = false);

} // namespace sq
