#pragma once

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

enum class Tone { Text, Muted, Accent, Warning, Danger, Line };

bool isDark();
QColor colour(Tone tone);
/// One of `resources/icons`, drawn in the tone of whichever theme is on.
QIcon icon(const QString &name, Tone tone = Tone::Text);
QFont fixedFont();
QFont scaled(QFont font, qreal factor, bool bold = false);

} // namespace sq
