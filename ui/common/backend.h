#pragma once

#include "agents/registry.h"
#include "quest/overview.h"

#include <QPointer>
#include <QSemaphore>
#include <QThreadPool>

namespace sq {

/// The widgets' way to the logic: it runs work off the GUI thread, and follows the database.
class Backend : public QObject
{
    Q_OBJECT

public:
    explicit Backend(Installation installation);
    /// Waits for work that is under way.
    ~Backend() override;
    Q_DISABLE_COPY_MOVE(Backend)

    const Installation &installation() const { return m_installation; }
    Settings settings() const { return m_installation.settings; }
    const Overview &overview() const { return m_overview; }

    /// `work` takes a Context and returns a Result. `done` gets that on the GUI thread, unless
    /// `owner` has gone by then.
    template <typename Work, typename Done>
    void run(QObject *owner, Work work, Done done)
    {
        using Outcome = std::invoke_result_t<Work, const Context &>;
        start(owner, [work, done](const Result<Context> &context) -> std::function<void()> {
            return [done, outcome = context ? withinMemory([&] { return work(*context); })
                                            : Outcome(std::unexpect, context.error())] {
                done(outcome);
            };
        });
    }

    /// The same for what `owner` shows: an answer is dropped if it has asked again since.
    template <typename Work, typename Done>
    void load(QObject *owner, Work work, Done done)
    {
        const int ticket = owner->property("ticket").toInt() + 1;
        owner->setProperty("ticket", ticket);
        run(owner, work, [owner, ticket, done](const auto &outcome) {
            if (owner->property("ticket") == ticket)
                done(outcome);
        });
    }

    /// For work that has something to tell before it ends. Callable from any thread.
    void post(const QPointer<QObject> &owner, const std::function<void()> &call);

signals:
    /// The overview is new, and other stored things may be.
    void changed();
    void failed(const QString &message);

private:
    void start(QObject *owner,
               const std::function<std::function<void()>(const Result<Context> &)> &job);
    Result<> follow();

    Installation m_installation;
    Overview m_overview;
    QThreadPool m_pool;
    QSemaphore m_wake;
    std::atomic_bool m_closing = false;
};

} // namespace sq
