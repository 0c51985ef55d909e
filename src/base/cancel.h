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
    void request() const { *m_flag = true; }
    bool requested() const { return *m_flag; }

    Result<> check() const
    {
        if (requested())
            return fail(Tr::tr("Cancelled."), Error::Kind::Cancelled);
        return {};
    }

    Result<> sleep(qint64 milliseconds) const
    {
        for (const QDeadlineTimer end(milliseconds); !end.hasExpired() && !requested();)
            QThread::msleep(std::min<qint64>(20, end.remainingTime() + 1));
        return check();
    }

private:
    std::shared_ptr<std::atomic_bool> m_flag = std::make_shared<std::atomic_bool>(false);
};

} // namespace sq
