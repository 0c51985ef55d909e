#include "review/changefeed.h"

namespace sq {

ChangeFeed::ChangeFeed(Backend &backend, QObject *parent) : QObject(parent), m_backend(backend)
{
    m_retry.setSingleShot(true);
    m_retry.setInterval(std::chrono::seconds(10));
    m_retry.callOnTimeout(this, &ChangeFeed::list);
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
    m_retry.stop();
    Backend::drop(this);
}

void ChangeFeed::list()
{
    m_retry.stop();
    m_backend.load(
        this, [quest = m_quest](const Desk &desk) { return desk.changesOf(quest); },
        [this](const Result<ChangeList> &changes) {
            emit listed(changes.value_or(ChangeList()),
                        changes ? QString() : changes.error().message);
            if (changes)
                judge({.root = changes->root, .listedAt = changes->listedAt});
            else if (hostOf(m_quest.id) == 0 || changes.error().kind != Error::Kind::NotFound)
                m_retry.start();
        });
}

void ChangeFeed::judge(const ChangeList &changes)
{
    m_backend.load(
        this, [quest = m_quest](const Desk &desk) { return desk.statusOfWork(quest); },
        [this, changes](const Result<WorkStatus> &status) {
            emit judged(status.value_or(WorkStatus()));
            status ? awaitChange(changes) : m_retry.start();
        });
}

void ChangeFeed::awaitChange(const ChangeList &changes)
{
    m_backend.load(
        this,
        [host = hostOf(m_quest.id), changes](const Desk &desk) {
            return desk.on(host).awaitChange(changes);
        },
        [this](const Result<> &changed) { changed ? list() : m_retry.start(); });
}

} // namespace sq
