#include "watch/notify.h"

#include "redact/redactor.h"

#include <QDBusConnection>
#include <QDBusMessage>

namespace sq {
namespace {

void show(const Redacted &title, const Redacted &text)
{
    const QString service = "org.freedesktop.Notifications";
    QDBusMessage call = QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications",
                                                       service, "Notify");
    call.setArguments({"Sidequest", 0U, "sidequest", title.text(), text.text().toHtmlEscaped(),
                       QStringList(), QVariantMap(), -1});
    QDBusConnection::sessionBus().send(call);
}

} // namespace

void notifyDesktop(const Context &context, const Quest &quest, const QString &text)
{
    // Without an address, asking for the bus would start one.
    if (!context.settings.flag("window.notifications").value_or(true)
        || qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS"))
        return;
    Redactor redactor(context.home);
    show(redactor.redact(quest.title), redactor.redact(text));
}

} // namespace sq
