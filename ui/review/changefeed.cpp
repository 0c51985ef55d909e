#include "review/changefeed.h"

#include <QElapsedTimer>

namespace sq {
namespace {

constexpr qint64 shortestPause = 700;
constexpr qint64 longestPause = 10'000;

} // namespace

ChangeFeed::ChangeFeed(Backend &backend, QObject *parent) : QObject(parent), m_backend(backend)
{
    m_next.setSingleShot(true);
    m_next.callOnTimeout(this, &ChangeFeed::check);
}

void ChangeFeed::follow(const Quest &quest)
{
    const auto placeOf = [](const Quest &one) {
        return std::tie(one.id, one.directory, one.ownsWorktree, one.baseCommit, one.state);
    };
    const PullState pull = m_backend.overview().pulls.value(quest.id).state;
    const bool isOther = placeOf(quest) != placeOf(m_quest) || pull != m_pull;
    m_quest = quest;
    m_pull = pull;
    if (isOther)
        list();
}

void ChangeFeed::stop()
{
    m_quest = {};
    m_vigil.reset();
    m_next.stop();
    Backend::drop(this);
}

void ChangeFeed::list()
{
    m_next.stop();
    m_vigil.reset();
    m_listedAt = QDateTime::currentMSecsSinceEpoch();
    m_backend.load(
        this, [quest = m_quest](const Desk &desk) { return desk.changesOf(quest); },
        [this](const Result<ChangeList> &changes) {
            emit listed(changes.value_or(ChangeList()),
                        changes ? QString() : changes.error().message);
            changes ? judge(changes->root) : m_next.start(int(longestPause));
        });
}

void ChangeFeed::judge(const QString &root)
{
    using Found = std::pair<WorkStatus, Vigil>;
    const auto load = [quest = m_quest, root](const Desk &desk) -> Result<Found> {
        const WorkStatus status = TRY(desk.statusOfWork(quest));
        return Found(status, TRY(desk.vigilOver(root)));
    };
    m_backend.load(this, load, [this](const Result<Found> &found) {
        if (found)
            m_vigil = found->second;
        emit judged(found ? found->first : WorkStatus());
        // While files keep changing, git gets a third of the time at most.
        const qint64 taken = QDateTime::currentMSecsSinceEpoch() - m_listedAt;
        m_next.start(
            int(found ? std::clamp(2 * taken, shortestPause, longestPause) : longestPause));
    });
}

void ChangeFeed::check()
{
    if (!m_vigil)
        return list();
    using Seen = std::pair<bool, qint64>;
    const auto look = [vigil = *m_vigil, since = m_listedAt](const Desk &) -> Result<Seen> {
        QElapsedTimer timer;
        timer.start();
        const bool hasChanged = Desk::sawChange(vigil, since);
        return Seen(hasChanged, timer.elapsed());
    };
    m_backend.load(this, look, [this](const Result<Seen> &seen) {
        constexpr qint64 restPerLook = 300;
        if (!seen || seen->first)
            list();
        else
            m_next.start(int(std::clamp(restPerLook * seen->second, shortestPause, longestPause)));
    });
}

} // namespace sq
