#pragma once

#include "desk/desk.h"

#include <QPointer>
#include <QSemaphore>
#include <QThreadPool>

namespace sq {

/// The widgets' way to the desk: it runs jobs off the GUI thread, and follows the database and
/// the hosts.
class Backend : public QObject
{
    Q_OBJECT

public:
    explicit Backend(Installation installation);
    /// Cancels the jobs that are under way, and waits for them.
    ~Backend() override;
    Q_DISABLE_COPY_MOVE(Backend)

    const Installation &installation() const { return m_installation; }
    /// For the few calls that are quick enough for the GUI thread, and need no database.
    Desk desk() const { return Desk(m_installation, {}, m_fleet); }
    const Overview &overview() const { return m_overview; }

    /// `work` takes a Desk and returns a Result, which `done` gets on the GUI thread. The job is
    /// cancelled when `owner` goes, and `done` is then not called.
    template <typename Work, typename Done>
    Cancel run(QObject *owner, Work work, Done done)
    {
        return start(owner, [work, done](const Desk &desk) -> std::function<void()> {
            return [done, outcome = withinMemory([&] { return std::invoke(work, desk); })] {
                done(outcome);
            };
        });
    }
    /// The same for what `owner` shows: its earlier job is cancelled, and that answer dropped.
    template <typename Work, typename Done>
    void load(QObject *owner, Work work, Done done)
    {
        drop(owner);
        auto *loading = new QObject(owner);
        loading->setObjectName("load");
        run(loading, work, done);
    }
    /// Cancels what `owner` is loading, and drops the answer.
    static void drop(const QObject *owner)
    {
        delete owner->findChild<QObject *>("load", Qt::FindDirectChildrenOnly);
    }

    /// For work that has something to tell before it ends. Callable from any thread.
    void post(const QPointer<QObject> &owner, const std::function<void()> &call);

signals:
    /// The overview is new, and other stored things may be.
    void changed();
    void failed(const QString &message);

private:
    Cancel start(QObject *owner, const std::function<std::function<void()>(const Desk &)> &job);
    Result<> follow();

    Installation m_installation;
    std::shared_ptr<Fleet> m_fleet = Desk::lastingFleet();
    Overview m_overview;
    QThreadPool m_pool;
    QSemaphore m_wake;
    Cancel m_closing;
};

} // namespace sq
