#include "terminal/pseudoterminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "base/platform.h"

namespace sq {

Pty::~Pty()
{
    if (m_master < 0)
        return;
    m_readable.setEnabled(false);
    m_writable.setEnabled(false);
    ::close(m_master);
    m_process.kill(); // A gentler signal could keep the GUI thread waiting.
    m_process.waitForFinished();
}

Result<> Pty::start(const QString &program, const QStringList &arguments,
                    const QProcessEnvironment &environment, QSize cells)
{
    int slave = -1;
    std::tie(m_master, slave) = TRY(platform::openTerminal());
    resize(cells);

    m_process.setProcessEnvironment(environment);
    m_process.setProcessChannelMode(QProcess::ForwardedChannels);
    m_process.setChildProcessModifier([slave] { platform::adoptTerminal(slave); });
    m_process.start(program, arguments);
    ::close(slave);

    m_readable.setSocket(m_master);
    m_writable.setSocket(m_master);
    m_readable.setEnabled(true);
    connect(&m_readable, &QSocketNotifier::activated, this, &Pty::readSome);
    connect(&m_writable, &QSocketNotifier::activated, this, &Pty::writeSome);
    return {};
}

void Pty::readSome()
{
    QByteArray bytes(16384, Qt::Uninitialized);
    const ssize_t count = ::read(m_master, bytes.data(), bytes.size());
    if (count > 0) {
        emit received(bytes.first(count));
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        m_readable.setEnabled(false);
        emit finished();
    }
}

void Pty::write(const QByteArray &bytes)
{
    m_unsent += bytes;
    writeSome();
}

void Pty::writeSome()
{
    const ssize_t count = ::write(m_master, m_unsent.constData(), m_unsent.size());
    if (count >= 0)
        m_unsent.remove(0, count);
    else if (errno != EAGAIN && errno != EINTR)
        m_unsent.clear();
    m_writable.setEnabled(!m_unsent.isEmpty());
}

void Pty::resize(QSize cells) const
{
    const winsize size{.ws_row = ushort(cells.height()), .ws_col = ushort(cells.width())};
    ::ioctl(m_master, TIOCSWINSZ, &size);
}

} // namespace sq
