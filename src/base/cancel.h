#pragma once

#include "base/result.h"

#include <QDeadlineTimer>
#include <QThread>

#include <atomic>
#include <memory>

namespace sq {

/// Copies share one flag, so any thread can stop work that runs on another.
class Cancel
{
public:
    void request() const { m_flag->isSet = true; }
    bool requested() const
    {
        const Flag *flag = m_flag.get();
        while (flag && !flag->isSet)
            flag = flag->owner.get();
        return flag != nullptr;
    }
    /// One that can be requested alone, and also is whenever this one is.
    Cancel child() const
    {
        Cancel made;
        made.m_flag->owner = m_flag;
        return made;
    }

    Result<> check() const
    {
        if (requested())
            return fail(Tr::tr("Cancelled."), Error::Kind::Cancelled);
        return {};
    }

    /// It looks up from its sleep once in each `nap`.
    Result<> sleep(qint64 milliseconds, qint64 nap = 20) const
    {
        for (const QDeadlineTimer end(milliseconds); !end.hasExpired() && !requested();)
            QThread::msleep(std::min<qint64>(nap, end.remainingTime() + 1));
        return check();
    }

private:
    struct Flag
    {
        std::atomic_bool isSet = false;
        std::shared_ptr<const Flag> owner;
    };

    std::shared_ptr<Flag> m_flag = std::make_shared<Flag>();
};

} // namespace sq
