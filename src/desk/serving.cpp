#include "desk/served.h"

#include "base/logging.h"
#include "base/platform.h"
#include "base/text.h"
#include "desk/fleet.h"
#include "desk/housekeeping.h"
#include "remote/protocol.h"

#include <QDir>
#include <QEventLoop>
#include <QFile>
#include <QSocketNotifier>
#include <QThreadPool>

#include <csignal>
#include <unistd.h>

namespace sq {
namespace {

using namespace std::chrono_literals;

constexpr int pollMilliseconds = 300;
constexpr int mostThreads = 32;

/// A host's end of a link. Its own thread reads and publishes, and each call has another.
class Server
{
public:
    Server(const Context &context, int output)
        : m_context(context), m_cancel(context.cancel.child())
    {
        std::ignore = m_output.open(output, QFile::WriteOnly | QFile::Unbuffered);
        m_pool.setMaxThreadCount(mostThreads);
    }
    ~Server()
    {
        m_cancel.request();
        while (!m_pool.waitForDone(20))
            QCoreApplication::processEvents(); // The keychain answers through this thread.
    }
    Q_DISABLE_COPY_MOVE(Server)

    Result<> run(int input);

private:
    void send(const QJsonObject &message);
    Result<> publish();
    void take(const QJsonObject &message);
    QJsonObject answer(const QJsonObject &request, const Cancel &cancel);
    void keepHouseAside();
    Result<> tend();

    const Context &m_context;
    Cancel m_cancel;
    std::mutex m_writing;
    QFile m_output;
    Mirror m_mirror;
    qint64 m_published = -1;
    QHash<qint64, Cancel> m_calls;
    /// Not at once, which would slow every command that connects for a moment.
    QDeadlineTimer m_nextHousekeeping{5s};
    QDeadlineTimer m_nextBeat{protocol::beat};
    QObject m_mailbox; ///< For what other threads leave to this one.
    QThreadPool m_pool;
};

void Server::send(const QJsonObject &message)
{
    QByteArray line = protocol::compact(message);
    if (line.size() >= protocol::longestLine && message.contains("result"))
        line = protocol::compact(
            {{"id", message["id"]},
             {"error", Tr::tr("That is larger than %1, which is too much to send.")
                           .arg(sizeText(protocol::longestLine, 0))}});
    const std::scoped_lock lock(m_writing);
    if (m_output.write(line + '\n') <= line.size())
        m_cancel.request();
}

/// An empty change still tells that something else was stored.
Result<> Server::publish()
{
    const qint64 version = TRY(m_context.store.dataVersion());
    if (version == m_published)
        return {};
    const Overview overview = TRY(loadOverview(m_context));
    send({{"rows", m_mirror.update(rowsOf(overview, m_context.home))}});
    m_published = version;
    return {};
}

QJsonObject Server::answer(const QJsonObject &request, const Cancel &cancel)
{
    const QJsonValue id = request["id"];
    const QString name = request["call"].toString();
    const auto tell = [this, id](const char *what, const QJsonValue &news) {
        send({{"id", id}, {"progress", QJsonObject{{what, news}}}});
    };
    const Progress progress{[tell](Stage stage) { tell("stage", int(stage)); },
                            [tell](const QString &writer) { tell("writer", writer); },
                            [tell](const QString &text) { tell("text", text); }};
    const Desk desk(m_context, cancel);
    const Result<QJsonValue> result = withinMemory([&] {
        return answerCall(desk, m_context.home, name, request["arguments"].toArray(), progress);
    });
    desk.finish(name, failedAs(result, Error::Kind::Cancelled) ? Result<>() : withoutValue(result));
    if (result)
        return {{"id", id}, {"result", *result}};
    return {{"id", id}, {"error", result.error().message}, {"kind", int(result.error().kind)}};
}

void Server::take(const QJsonObject &message)
{
    if (message.contains("cancel"))
        return m_calls.value(message["cancel"].toInteger()).request();
    const qint64 id = message["id"].toInteger();
    m_pool.start([this, message, id, cancel = m_calls[id] = m_cancel.child()] {
        QMetaObject::invokeMethod(&m_mailbox, [this, id, reply = answer(message, cancel)] {
            m_calls.remove(id);
            // So that whoever has the answer also has what it changed.
            std::ignore = publish();
            send(reply);
        });
    });
}

void Server::keepHouseAside()
{
    m_nextHousekeeping = QDeadlineTimer(QDeadlineTimer::Forever);
    m_pool.start([this] {
        const Result<Context> context = Context::openExisting(m_context, m_cancel);
        const Result<> kept = context ? keepHouse(*context) : withoutValue(context);
        if (!kept && !m_cancel.requested())
            qCWarning(lcDesk).noquote() << kept.error().message;
        QMetaObject::invokeMethod(&m_mailbox, [this, pause = kept ? 1min : 30min] {
            m_nextHousekeeping = QDeadlineTimer(pause);
        });
    });
}

Result<> Server::tend()
{
    if (m_nextBeat.hasExpired()) {
        m_nextBeat = QDeadlineTimer(protocol::beat);
        send({});
        if (!QFile::exists(m_context.home.database())
            || m_context.store.isOutgrown().value_or(false))
            return fail(Tr::tr("Its database has been removed or upgraded."));
    }
    if (m_nextHousekeeping.hasExpired())
        keepHouseAside();
    const Result<> published = publish();
    return failedAs(published, Error::Kind::Busy) ? Result<>() : published;
}

Result<> Server::run(int input)
{
    send({{"@sidequest", protocol::version}, {"version", SIDEQUEST_VERSION}});
    Result<> outcome = tend();
    QEventLoop loop;
    QByteArray unread;
    QSocketNotifier reader(input, QSocketNotifier::Read);
    QObject::connect(&reader, &QSocketNotifier::activated, &loop, [&] {
        std::array<char, 65'536> buffer{};
        const ssize_t size = ::read(input, buffer.data(), buffer.size());
        if (size < 0 && (errno == EINTR || errno == EAGAIN))
            return;
        if (size <= 0 || unread.size() > protocol::longestLine)
            return loop.quit();
        const qsizetype known = unread.size();
        unread.append(buffer.data(), size);
        for (qsizetype stop = unread.indexOf('\n', known); stop >= 0; stop = unread.indexOf('\n')) {
            take(QJsonDocument::fromJson(unread.left(stop)).object());
            unread.remove(0, stop + 1);
        }
    });
    QTimer round;
    round.callOnTimeout(&loop, [&] {
        outcome = tend();
        if (!outcome || m_cancel.requested())
            loop.quit();
    });
    round.start(pollMilliseconds);
    if (outcome)
        loop.exec();
    return outcome;
}

} // namespace

Result<> Desk::serve(int input, int output) const
{
    // What has begun comes to its end, however the connection does.
    struct sigaction carryOn = {};
    carryOn.sa_handler = [](int) {};
    sigaction(SIGPIPE, &carryOn, nullptr);
    platform::shareHeapBetweenThreads();
    QDir::setCurrent(QDir::homePath());
    const Context &context = *TRY(open());
    // After a reboot, the watcher finds out what no longer runs.
    finish("serve", {});
    return Server(context, output).run(input);
}

} // namespace sq
