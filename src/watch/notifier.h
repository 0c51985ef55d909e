#pragma once

#include "store/context.h"

#include <QObject>

namespace sq {

/// For a host's quest, of which no watcher here knows. It cannot be clicked.
void notifyOnce(const Installation &installation, const QString &title, const QString &text);

/// Shows the quests' notices on the desktop, if the user wants them and a desktop listens. A click
/// on one opens its quest. It needs its thread's events to be processed.
class Notifier : public QObject
{
    Q_OBJECT

public:
    explicit Notifier(const Context &context) : m_context(context) {}

    /// Shows those that are due, and takes down those of quests that have been read since. Returns
    /// whether any is still to come.
    Result<bool> update();
    /// Whether one can still be clicked.
    bool isListening() const { return !m_shown.isEmpty(); }

private slots:
    void onInvoked(uint id);
    void onClosed(uint id);

private:
    struct Shown
    {
        uint id = 0; ///< 0 until the desktop has answered.
        qint64 time = 0;
        bool hadAttention = false;
    };
    void show(const Glance &glance, const Redacted &title, const Redacted &text);
    Result<> takeDownStale();

    const Context &m_context;
    QHash<qint64, Shown> m_shown; ///< By quest.
    bool m_isConnected = false;
};

} // namespace sq
