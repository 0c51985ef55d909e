#pragma once

#include "base/result.h"

#include <QProcessEnvironment>

#include <mutex>

namespace sq {

/// What the user's own terminal has, and a desktop's menu or a service lacks. For any thread.
class LoginShell
{
public:
    /// SHELL, or else the account's.
    static QString program();

    /// The folders of the shell's PATH. The first call runs it, for four seconds at most.
    Result<QStringList> path();
    /// With SHELL, and with those folders that its PATH lacks, where the shell has them.
    QProcessEnvironment complete(QProcessEnvironment environment);

private:
    std::once_flag m_asked;
    Result<QStringList> m_path;
};

} // namespace sq
