#include "base/platform.h"

#include "base/files.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QThread>

#include <csignal>
#include <fcntl.h>
#include <malloc.h>
#include <pty.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>
#include <utmp.h>

namespace sq::platform {
namespace {

QByteArray processFile(qint64 pid, const QString &name)
{
    return readFile(QString("/proc/%1/%2").arg(pid).arg(name)).value_or(QByteArray());
}

QList<qint64> processesWhere(const std::function<bool(qint64)> &matches)
{
    QList<qint64> found;
    for (const QString &name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (matches(name.toLongLong()))
            found << name.toLongLong();
    }
    return found;
}

} // namespace

uint userId()
{
    return getuid();
}

void shareHeapBetweenThreads()
{
    ::mallopt(M_ARENA_MAX, 2);
}

bool isRunning(qint64 pid)
{
    // Empty for a zombie too.
    return !processFile(pid, "cmdline").isEmpty();
}

QList<qint64> processTree(qint64 pid)
{
    // A build that the agent runs can have thousands, and none of those is the agent.
    constexpr qsizetype most = 64;
    QList<qint64> tree{pid};
    for (qsizetype next = 0; next < tree.size() && tree.size() < most; ++next) {
        // A child is listed under the thread that started it.
        const QDir threads(QString("/proc/%1/task").arg(tree[next]));
        for (const QString &thread : threads.entryList({"[0-9]*"}, QDir::Dirs, QDir::Unsorted)) {
            for (const QByteArray &child :
                 processFile(tree[next], "task/" + thread + "/children").split(' ')) {
                if (child.toLongLong() > 0)
                    tree << child.toLongLong();
            }
        }
    }
    return tree;
}

QList<qint64> jobOf(qint64 pid)
{
    QList<qint64> job = processTree(pid);
    job.removeIf([&](qint64 one) { return ::getpgid(pid_t(one)) != pid || one == ::getpid(); });
    return job;
}

QStringList openFiles(qint64 pid)
{
    QStringList files;
    const QDir descriptors(QString("/proc/%1/fd").arg(pid));
    for (const QFileInfo &descriptor : descriptors.entryInfoList(QDir::Files))
        files << descriptor.symLinkTarget();
    return files;
}

QString variableOf(qint64 pid, const QString &name)
{
    const QByteArray start = name.toUtf8() + '=';
    for (const QByteArray &variable : processFile(pid, "environ").split('\0')) {
        if (variable.startsWith(start))
            return QString::fromUtf8(variable.mid(start.size()));
    }
    return {};
}

QList<qint64> processesWithArgument(const QString &word)
{
    return processesWhere([&](qint64 pid) {
        return processFile(pid, "cmdline").split('\0').contains(word.toUtf8());
    });
}

QList<qint64> processesHolding(const QString &path)
{
    return processesWhere(
        [&](qint64 pid) { return pid != getpid() && openFiles(pid).contains(path); });
}

Result<std::pair<int, int>> openTerminal()
{
    int master = -1;
    int slave = -1;
    if (::openpty(&master, &slave, nullptr, nullptr, nullptr) != 0)
        return fail(Tr::tr("Could not open a terminal: %1.").arg(qt_error_string()));
    termios modes{};
    ::tcgetattr(slave, &modes);
    modes.c_iflag &= ~tcflag_t(ICRNL | IXON);
    modes.c_lflag &= ~tcflag_t(ICANON | ECHO | ISIG | IEXTEN);
    ::tcsetattr(slave, TCSANOW, &modes);
    ::fcntl(master, F_SETFD, FD_CLOEXEC);
    ::fcntl(slave, F_SETFD, FD_CLOEXEC);
    ::fcntl(master, F_SETFL, O_NONBLOCK);
    return std::pair(master, slave);
}

void adoptTerminal(int descriptor)
{
    ::login_tty(descriptor);
}

Error replaceProcess(const QString &program, const QStringList &arguments)
{
    QByteArrayList words{program.toUtf8()};
    for (const QString &argument : arguments)
        words << argument.toUtf8();
    std::vector<char *> pointers;
    for (QByteArray &word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    execvp(pointers.front(), pointers.data());
    return {Tr::tr("Could not run %1: %2.").arg(program, qt_error_string())};
}

bool mayBeListening(const QString &socket)
{
    sockaddr_un address{.sun_family = AF_UNIX};
    qstrncpy(address.sun_path, QFile::encodeName(socket).constData(), sizeof address.sun_path);
    const int client = ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    const bool connects =
        client >= 0
        && ::connect(client, reinterpret_cast<sockaddr *>(&address), sizeof address) == 0;
    const bool isAbsent = !connects && (errno == ECONNREFUSED || errno == ENOENT);
    ::close(client);
    return !isAbsent;
}

void kill(qint64 pid)
{
    ::kill(pid_t(pid), SIGKILL);
}

Result<FileLock> FileLock::take(const QString &path, int milliseconds)
{
    TRY(makePrivateFolder(QFileInfo(path).path()));
    FileLock lock(::open(QFile::encodeName(path).constData(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
    if (lock.m_descriptor < 0)
        return fail(Tr::tr("Could not write %1: %2.").arg(path, qt_error_string()));
    for (const QDeadlineTimer end(milliseconds); ::flock(lock.m_descriptor, LOCK_EX | LOCK_NB) != 0;
         QThread::msleep(10)) {
        if (end.hasExpired())
            return fail(
                Tr::tr("Another Sidequest process holds %1. Try again in a moment.").arg(path),
                Error::Kind::Busy);
    }
    return lock;
}

bool FileLock::isTaken(const QString &path)
{
    const FileLock probe(::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC));
    return probe.m_descriptor >= 0 && ::flock(probe.m_descriptor, LOCK_SH | LOCK_NB) != 0;
}

FileLock::~FileLock()
{
    if (m_descriptor < 0)
        return;
    ::flock(m_descriptor, LOCK_UN); // A child between fork and exec shares the descriptor.
    ::close(m_descriptor);
}

} // namespace sq::platform
