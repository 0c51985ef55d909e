#include "common/theme.h"

#include "look/style.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <QToolTip>
#include <qdrawutil.h>

namespace sq {
namespace {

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
        const QColor ink = colour(mode == QIcon::Disabled ? Tone::Disabled : m_tone);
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

QFont captionFont(const QFont &font)
{
    QFont caption = scaled(font, 0.82, true);
    caption.setLetterSpacing(QFont::AbsoluteSpacing, 0.4);
    return caption;
}

QFont scaled(QFont font, qreal factor, bool bold)
{
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setBold(bold);
    return font;
}

} // namespace sq
