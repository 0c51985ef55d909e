#pragma once

#include "base/home.h"
#include "base/settings.h"

#include <QDateTime>
#include <QProcessEnvironment>

#include <functional>

namespace sq {

/// Where a program works, and with what. It can be copied to any thread.
struct Installation
{
    Home home;
    Settings settings;
    QString cli; ///< The path of sidequest-cli, which hooks and the watcher run.
    /// What agents, tmux and seats are found by and run with.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    std::function<QDateTime()> clock = &QDateTime::currentDateTimeUtc;
};

} // namespace sq
