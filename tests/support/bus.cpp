#include "support/bus.h"

namespace sq::test {

Bus::Bus(const Sandbox &box) : m_address("unix:path=" + box.path("bus"))
{
    const QString configuration =
        R"(<busconfig><type>session</type><listen>%1</listen><policy context="default">
        <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>)";
    must(writeFile(box.path("bus.conf"), configuration.arg(m_address).toUtf8()));
    m_daemon.start("dbus-daemon", {"--nofork", "--config-file", box.path("bus.conf")});
    if (!eventually([&] { return QFile::exists(box.path("bus")); }))
        qFatal("dbus-daemon did not start");
    qputenv("DBUS_SESSION_BUS_ADDRESS", m_address.toUtf8());
}

Bus::~Bus()
{
    for (QProcess *process : {&m_keychain, &m_daemon}) {
        process->kill();
        process->waitForFinished();
    }
}

void Bus::addKeychain()
{
    m_keychain.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
    m_keychain.write("password");
    m_keychain.closeWriteChannel();
}

} // namespace sq::test
