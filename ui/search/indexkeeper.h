#pragma once

#include "common/backend.h"

#include <QTimer>

namespace sq {

/// Keeps the index of conversations up to date while the window is open, and makes the user's
/// changes to it. One update runs at a time, and gives way to a change.
class IndexKeeper : public QObject
{
    Q_OBJECT

public:
    using Done = std::function<void(const Result<> &)>;

    explicit IndexKeeper(Backend &backend, QObject *parent = nullptr);

    /// Nothing until it has been read.
    const std::optional<IndexStatus> &status() const { return m_status; }
    /// Set while an update reads transcripts.
    std::optional<int> percent() const { return m_percent; }
    /// Why the latest update failed, if it did.
    QString failure() const { return m_failure; }
    bool isBusy() const { return m_isUpdating || m_changes > 0; }

    /// Now, or after what is under way.
    void update();
    /// These go on if `owner` goes; only `done` is then not called.
    void allow(bool allowed, QObject *owner, const Done &done);
    void forget(const Forgotten &what, QObject *owner, const Done &done);
    void unforget(const Forgotten &what, QObject *owner, const Done &done);

signals:
    void statusChanged();
    /// A search may now find something else.
    void contentChanged();
    /// The user has switched it, or has had something forgotten or let in again.
    void changedByUser();
    void news(const QString &text);

private:
    void showStatus(const IndexStatus &status);
    IndexProgress progress();
    void finishUpdate(const Result<IndexStatus> &status);
    void change(const std::function<Result<>(const Desk &)> &work, QObject *owner,
                const Done &done);

    Backend &m_backend;
    std::optional<IndexStatus> m_status;
    std::optional<int> m_percent;
    QString m_failure;
    Cancel m_update;
    bool m_isUpdating = false;
    bool m_isDue = false;
    int m_changes = 0;
    QTimer m_next;
};

} // namespace sq
