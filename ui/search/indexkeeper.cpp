#include "search/indexkeeper.h"

namespace sq {
namespace {

constexpr std::chrono::seconds firstDelay(2);
constexpr std::chrono::minutes interval(1);

} // namespace

IndexKeeper::IndexKeeper(Backend &backend, QObject *parent) : QObject(parent), m_backend(backend)
{
    m_next.setSingleShot(true);
    m_next.callOnTimeout(this, &IndexKeeper::update);
    m_next.start(firstDelay);
}

void IndexKeeper::update()
{
    m_isDue = isBusy();
    if (m_isDue)
        return;
    m_isUpdating = true;
    m_next.stop();
    const auto work = [&backend = m_backend, self = QPointer(this),
                       progress = progress()](const Desk &desk) {
        // An update can take long, and the setting may have changed.
        if (const Result<IndexStatus> before = desk.indexStatus())
            backend.post(self.data(), [self, status = *before] { self->showStatus(status); });
        return desk.updateIndex(progress);
    };
    m_update = m_backend.run(this, work,
                             [this](const Result<IndexStatus> &status) { finishUpdate(status); });
}

IndexProgress IndexKeeper::progress()
{
    return [this, &backend = m_backend, self = QPointer<QObject>(this),
            told = std::make_shared<std::atomic<int>>(-1)](qint64 done, qint64 total) {
        const int percent = int(done * 100 / std::max<qint64>(total, 1));
        if (told->exchange(percent) == percent)
            return;
        backend.post(self, [this, percent] {
            m_percent = percent;
            emit statusChanged();
        });
    };
}

void IndexKeeper::showStatus(const IndexStatus &status)
{
    const auto content = [](const IndexStatus &one) {
        return std::tuple(one.indexing, one.sessions, one.deleted, one.bytes);
    };
    const bool differs = m_status && content(*m_status) != content(status);
    m_status = status;
    emit statusChanged();
    if (differs)
        emit contentChanged();
}

void IndexKeeper::finishUpdate(const Result<IndexStatus> &status)
{
    m_isUpdating = false;
    const bool hasRead = std::exchange(m_percent, std::nullopt).has_value();
    const bool hasFailed = !status && status.error().kind != Error::Kind::Cancelled;
    m_failure = hasFailed ? status.error().message : QString();
    m_next.start(interval);
    if (m_isDue)
        update();
    if (status)
        showStatus(*status);
    else
        emit statusChanged();
    if (hasRead)
        emit contentChanged();
    if (status && !status->news.isEmpty())
        emit news(status->news.join('\n'));
}

void IndexKeeper::change(const std::function<Result<>(const Desk &)> &work, QObject *owner,
                         const Done &done)
{
    ++m_changes;
    m_update.request();
    m_backend.run(this, work, [this, owner = QPointer(owner), done](const Result<> &outcome) {
        --m_changes;
        update();
        emit changedByUser();
        if (owner)
            done(outcome);
    });
}

void IndexKeeper::allow(bool allowed, QObject *owner, const Done &done)
{
    const QString value = allowed ? "true" : "false";
    change([value](const Desk &desk) { return desk.setSetting(indexSetting, value); }, owner, done);
}

void IndexKeeper::forget(const Forgotten &what, QObject *owner, const Done &done)
{
    change([what](const Desk &desk) { return withoutValue(desk.forget(what)); }, owner, done);
}

void IndexKeeper::unforget(const Forgotten &what, QObject *owner, const Done &done)
{
    change([what](const Desk &desk) { return desk.unforget(what); }, owner, done);
}

} // namespace sq
