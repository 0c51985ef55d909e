#include "common/theme.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>
#include <qdrawutil.h>

namespace sq {
namespace {

QPalette paletteFor(bool dark)
{
    struct Role
    {
        QPalette::ColorRole role;
        QRgb light;
        QRgb dark;
    };
    static constexpr Role roles[] = {{QPalette::Base, 0xffffff, 0x191c1f},
                                     {QPalette::AlternateBase, 0xf4f2ec, 0x24282c},
                                     {QPalette::Text, 0x22272a, 0xe4e6e3},
                                     {QPalette::WindowText, 0x22272a, 0xe4e6e3},
                                     {QPalette::ButtonText, 0x22272a, 0xe4e6e3},
                                     {QPalette::PlaceholderText, 0x666c6e, 0x9aa1a3},
                                     {QPalette::Highlight, 0x1f6f68, 0x2c7f77},
                                     {QPalette::HighlightedText, 0xffffff, 0xffffff},
                                     {QPalette::Link, 0x17665f, 0x6cc9bf},
                                     {QPalette::Mid, 0xd9d6cd, 0x3b4146},
                                     {QPalette::ToolTipBase, 0xfffdf5, 0x30353a},
                                     {QPalette::ToolTipText, 0x22272a, 0xe4e6e3}};
    QPalette palette(QColor(dark ? 0x23272b : 0xf8f7f3), QColor(dark ? 0x25292d : 0xf3f1eb));
    for (const Role &role : roles)
        palette.setColor(role.role, dark ? role.dark : role.light);
    for (const QPalette::ColorRole role :
         {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, dark ? 0x777e81 : 0x979b9b);
    return palette;
}

/// Fusion outlines with a shade of the window's colour, which in the dark hides the edges of check
/// boxes and menus.
class Style : public QProxyStyle
{
public:
    Style() : QProxyStyle("Fusion") {}

    int pixelMetric(PixelMetric metric, const QStyleOption *option,
                    const QWidget *widget) const override
    {
        return metric == PM_MenuPanelWidth ? 1 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override
    {
        if (isDark() && element == PE_FrameMenu) {
            qDrawPlainRect(painter, option->rect, colour(Tone::Line).lighter());
            return;
        }
        if (!isDark() || (element != PE_IndicatorCheckBox && element != PE_IndicatorRadioButton)) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
            return;
        }
        QStyleOptionButton outlined;
        static_cast<QStyleOption &>(outlined) = *option;
        outlined.palette.setColor(QPalette::Window, colour(Tone::Muted));
        QProxyStyle::drawPrimitive(element, &outlined, painter, widget);
    }
};

class TonedIcon : public QIconEngine
{
public:
    TonedIcon(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    QIconEngine *clone() const override { return new TonedIcon(m_name, m_tone); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(
            rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State) override
    {
        const QPalette palette = QApplication::palette();
        const QColor ink = mode == QIcon::Selected ? palette.color(QPalette::HighlightedText)
                           : mode == QIcon::Disabled
                               ? palette.color(QPalette::Disabled, QPalette::Text)
                               : colour(m_tone);
        const QString key = m_name + ink.name() + QString::number(size.width());
        QPixmap pixmap;
        if (QFile file(":/icons/" + m_name + ".svg");
            !QPixmapCache::find(key, &pixmap) && file.open(QFile::ReadOnly)) {
            pixmap = QPixmap(size);
            pixmap.fill(Qt::transparent);
            QPainter painter(&pixmap);
            QSvgRenderer(file.readAll().replace("currentColor", ink.name().toLatin1()))
                .render(&painter);
            painter.end();
            QPixmapCache::insert(key, pixmap);
        }
        return pixmap;
    }

private:
    QString m_name;
    Tone m_tone;
};

} // namespace

Theme::Theme(QObject *parent) : QObject(parent), m_desktopIsDark(isDark())
{
    QApplication::setStyle(new Style);
    QPixmapCache::setCacheLimit(3072); // In KiB. Fusion fills it with shapes that it draws once.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS"))
        return;
    const QString service = "org.freedesktop.portal.Desktop";
    const QString path = "/org/freedesktop/portal/desktop";
    const QString settings = "org.freedesktop.portal.Settings";
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect({}, path, settings, "SettingChanged", this,
                SLOT(onDesktopSetting(QString, QString, QDBusVariant)));
    QDBusMessage read = QDBusMessage::createMethodCall(service, path, settings, "Read");
    read << "org.freedesktop.appearance" << "color-scheme";
    connect(new QDBusPendingCallWatcher(bus.asyncCall(read), this),
            &QDBusPendingCallWatcher::finished, this, [this](QDBusPendingCallWatcher *call) {
                if (const QDBusPendingReply<QVariant> reply = *call; reply.isValid())
                    onDesktopSetting("org.freedesktop.appearance", "color-scheme",
                                     reply.value().value<QDBusVariant>());
            });
}

void Theme::onDesktopSetting(const QString &group, const QString &key, const QDBusVariant &value)
{
    if (group == "org.freedesktop.appearance" && key == "color-scheme") {
        m_desktopIsDark = value.variant().toUInt() == 1;
        choose(m_name);
    }
}

void Theme::choose(const QString &name)
{
    m_name = name;
    const QPalette palette = paletteFor(name == "dark" || (name != "light" && m_desktopIsDark));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

bool isDark()
{
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

QColor colour(Tone tone)
{
    const QPalette palette = QApplication::palette();
    switch (tone) {
    case Tone::Muted:
        return palette.color(QPalette::PlaceholderText);
    case Tone::Accent:
        return palette.color(QPalette::Link);
    case Tone::Warning:
        return isDark() ? 0xf2b84b : 0x9a5b00;
    case Tone::Danger:
        return isDark() ? 0xf28b7d : 0xb3261e;
    case Tone::Line:
        return palette.color(QPalette::Mid);
    case Tone::Text:
        break;
    }
    return palette.color(QPalette::Text);
}

QIcon icon(const QString &name, Tone tone)
{
    return QIcon(new TonedIcon(name, tone));
}

QFont fixedFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

QFont scaled(QFont font, qreal factor, bool bold)
{
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setBold(bold);
    return font;
}

} // namespace sq
