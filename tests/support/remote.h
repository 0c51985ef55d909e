#pragma once

#include "support/relay.h"
#include "support/sandbox.h"

#include <QProcess>

namespace sq::test {

/// A real sshd on loopback with keys of its own, and an ssh on the sandbox's PATH that knows only
/// those. Neither reads this machine's configuration.
class SshServer
{
public:
    explicit SshServer(const Sandbox &box);
    ~SshServer();
    Q_DISABLE_COPY_MOVE(SshServer)

    const Sandbox &box() const { return m_box; }
    quint16 port() const { return m_port; }
    /// Of "config", "known_hosts", "authorized_keys", and the keys "host", "user" and "stranger".
    QString file(const QString &name) const { return m_box.path("ssh/" + name); }

private:
    const Sandbox &m_box;
    quint16 m_port;
    QProcess m_sshd;
};

/// Another machine behind that server: a home of its own, which starts as a copy of the sandbox's,
/// with the sandbox's programs and variables. Its name is its alias in ssh's configuration.
class Remote
{
public:
    explicit Remote(const SshServer &server, QString name = "box");
    ~Remote();
    Q_DISABLE_COPY_MOVE(Remote)

    QString name() const { return m_name; }
    QString path(const QString &relative) const { return m_box.path(m_name + '/' + relative); }
    /// Lines that its login shell runs first.
    void setProfile(const QString &lines) const;
    /// Makes it a host of the sandbox.
    void add() const;
    /// A clone of the sandbox's project "app", as it is at first, added as a project.
    QString project() const;

    /// As a user who sits at it.
    Ran cli(const QStringList &arguments) const;
    Ran ok(const QStringList &arguments) const;
    const Context &context() const;
    QList<Quest> quests() const { return must(context().store.all<Quest>()); }
    QList<Handoff> handoffs() const { return must(context().store.handoffsOf(0, false)); }
    /// Those that its scripted agent has got.
    QStringList prompts(qint64 quest) const;

    Relay relay;

private:
    const Sandbox &m_box;
    QString m_name;
    mutable std::unique_ptr<Context> m_context;
};

/// Gives each test a sandbox with scripted agents, and a machine "box" that is not yet its host.
class RemoteTest : public QObject
{
protected:
    void makeMachines();
    void removeMachines();

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<SshServer> m_server;
    std::unique_ptr<Remote> m_remote;
    // NOLINTEND(misc-non-private-member-variables-in-classes)
};

/// A quest of the project "app" with a conversation, a commit that no other clone has, and changes
/// of every kind. Returns its id.
QString sourceWithWork(const Sandbox &box);
/// Its commit, and all that is in it but what git ignores.
QString treeOf(const Sandbox &box, const QString &folder);

} // namespace sq::test
