#include "watch/jobs.h"

namespace sq {

Jobs::~Jobs()
{
    m_cancel.request();
    for (std::ignore = takeEnded(); !isEmpty(); std::ignore = takeEnded()) {
        QCoreApplication::processEvents(); // The keychain answers jobs through this thread.
        QThread::msleep(20);
    }
}

void Jobs::start(Key key, const Installation &installation,
                 const std::function<Result<>(const Context &)> &work)
{
    if (has(key))
        return;
    m_running[key] =
        std::async(std::launch::async, [installation, work, cancel = m_cancel]() -> Result<> {
            Context context = TRY(Context::openExisting(installation, cancel));
            context.unattended = true;
            return withinMemory([&] { return work(context); });
        });
}

QList<std::pair<Jobs::Key, Result<>>> Jobs::takeEnded()
{
    QList<std::pair<Key, Result<>>> ended;
    for (auto &[key, job] : m_running) {
        if (job.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
            ended.append({key, job.get()});
    }
    std::erase_if(m_running, [](const auto &job) { return !job.second.valid(); });
    return ended;
}

} // namespace sq
