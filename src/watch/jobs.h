#pragma once

#include "store/context.h"

#include <future>
#include <map>

namespace sq {

/// The watcher's work, each piece on a thread of its own, so that a slow one delays no other.
/// They are cancelled when this goes.
class Jobs
{
public:
    enum class Kind { Tend, Cycle, Count, Vacancy, Sweep, Dispatch };
    struct Key
    {
        Kind kind;
        qint64 id = 0; ///< Of the quest or the supervisor.
        auto operator<=>(const Key &) const = default;
    };

    explicit Jobs(const Cancel &owner) : m_cancel(owner.child()) {}
    ~Jobs();
    Q_DISABLE_COPY_MOVE(Jobs)

    /// Does nothing if one with this key runs. `work` gets an unattended Context.
    void start(Key key, const Installation &installation,
               const std::function<Result<>(const Context &)> &work);
    /// Those that have ended since the last call.
    QList<std::pair<Key, Result<>>> takeEnded();
    bool has(Key key) const { return m_running.contains(key); }
    bool isEmpty() const { return m_running.empty(); }

private:
    Cancel m_cancel;
    std::map<Key, std::future<Result<>>> m_running;
};

} // namespace sq
