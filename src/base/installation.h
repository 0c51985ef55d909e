#pragma once

#include "base/home.h"
#include "base/loginshell.h"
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
    /// As the program was started with, or a quest was.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    std::function<QDateTime()> clock = &QDateTime::currentDateTimeUtc;
    std::shared_ptr<LoginShell> shell = std::make_shared<LoginShell>();

    /// As in the user's own terminal, for finding and starting their programs. It can take seconds.
    QProcessEnvironment usersEnvironment() const { return shell->complete(environment); }
};

} // namespace sq
