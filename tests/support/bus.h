#pragma once

#include "support/sandbox.h"

namespace sq::test {

/// A session bus of the sandbox's own, which can start no service. While it lives, it is this
/// process's.
class Bus
{
public:
    explicit Bus(const Sandbox &box);
    ~Bus();
    Q_DISABLE_COPY_MOVE(Bus)

    QString address() const { return m_address; }
    /// Starts gnome-keyring on it, unlocked.
    void addKeychain();

private:
    QString m_address;
    QProcess m_daemon;
    QProcess m_keychain;
};

} // namespace sq::test
