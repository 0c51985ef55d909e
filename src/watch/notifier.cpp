#include "watch/notifier.h"

#include "base/logging.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>

namespace sq {
namespace {

/// A window that shows the quest has marked it as read by then.
constexpr qint64 graceMilliseconds = 900;
constexpr qint64 longestListening = 3'600'000;
constexpr int answerMilliseconds = 3000;

const QLatin1String service("org.freedesktop.Notifications");
const QLatin1String path("/org/freedesktop/Notifications");

QDBusMessage callOf(const char *method, const QVariantList &arguments)
{
    QDBusMessage call = QDBusMessage::createMethodCall(service, path, service, method);
    call.setArguments(arguments);
    return call;
}

QDBusMessage noticeOf(uint replaced, const Redacted &title, const Redacted &text,
                      const QStringList &actions)
{
    return callOf("Notify",
                  {"Sidequest", replaced, "sidequest", title.text(), text.text().toHtmlEscaped(),
                   actions, QVariantMap{{"desktop-entry", "sidequest"}}, -1});
}

/// Without an address, asking for the bus would start one.
bool wantsNotices(const Installation &installation)
{
    return installation.settings.flag("window.notifications").value_or(true)
           && !qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS");
}

} // namespace

void notifyOnce(const Installation &installation, const QString &title, const QString &text)
{
    Redactor redactor(installation.home);
    if (wantsNotices(installation))
        QDBusConnection::sessionBus().send(
            noticeOf(0, redactor.redact(title), redactor.redact(text), {}));
}

void Notifier::show(const Glance &glance, const Redacted &title, const Redacted &text)
{
    QDBusConnection bus = QDBusConnection::sessionBus();
    if (!std::exchange(m_isConnected, true)) {
        bus.connect({}, path, service, "ActionInvoked", this, SLOT(onInvoked(uint)));
        bus.connect({}, path, service, "NotificationClosed", this, SLOT(onClosed(uint)));
    }
    const QDBusMessage call =
        noticeOf(m_shown.value(glance.id).id, title, text, {"default", Tr::tr("Open")});
    m_shown[glance.id] = {0, glance.noticed, glance.need() != Attention::None};
    connect(new QDBusPendingCallWatcher(bus.asyncCall(call, answerMilliseconds), this),
            &QDBusPendingCallWatcher::finished, this,
            [this, quest = glance.id](QDBusPendingCallWatcher *answered) {
                answered->deleteLater();
                const QDBusPendingReply<uint> reply = *answered;
                if (!reply.isValid())
                    m_shown.remove(quest);
                else if (m_shown.contains(quest))
                    m_shown[quest].id = reply.value();
            });
}

Result<> Notifier::takeDownStale()
{
    for (const qint64 quest : m_shown.keys()) {
        const Shown shown = m_shown.value(quest);
        const std::optional<Glance> glance = TRY(m_context.store.find<Glance>(quest));
        const bool isStale = !glance || glance->read >= shown.time
                             || (shown.hadAttention && glance->need() == Attention::None);
        if (shown.id == 0 || (!isStale && m_context.now() - shown.time < longestListening))
            continue;
        if (isStale)
            QDBusConnection::sessionBus().send(callOf("CloseNotification", {shown.id}));
        m_shown.remove(quest);
    }
    return {};
}

Result<bool> Notifier::update()
{
    TRY(takeDownStale());
    const QList<Glance> glances = TRY(m_context.store.glancesWithNotice());
    const bool isWanted = !glances.isEmpty() && wantsNotices(m_context);
    bool isPending = false;
    for (const Glance &glance : glances) {
        if (isWanted && std::abs(m_context.now() - glance.noticed) < graceMilliseconds) {
            isPending = true;
            continue;
        }
        TRY(m_context.store.changeGlance(glance.id, [&](Glance &now) {
            if (now.noticed == glance.noticed)
                now.notice.clear();
        }));
        if (!isWanted)
            continue;
        Redactor redactor(m_context.home);
        const Quest quest = TRY(m_context.store.get<Quest>(glance.id));
        show(glance, redactor.redact(quest.title), redactor.redact(glance.notice));
    }
    return isPending;
}

void Notifier::onInvoked(uint id)
{
    for (const auto &[quest, shown] : m_shown.asKeyValueRange()) {
        if (shown.id != id)
            continue;
        QProcess window;
        window.setProgram(QFileInfo(m_context.cli).dir().filePath("sidequest"));
        window.setArguments({"--quest", QString::number(quest)});
        if (!window.startDetached())
            qCWarning(lcWatch) << "could not start" << window.program() << window.errorString();
    }
}

void Notifier::onClosed(uint id)
{
    m_shown.removeIf([id](QHash<qint64, Shown>::iterator one) { return one->id == id; });
}

} // namespace sq
