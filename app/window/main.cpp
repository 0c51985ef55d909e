#include "base/files.h"
#include "base/language.h"
#include "base/platform.h"
#include "desk/logfile.h"
#include "window/mainwindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QFileSystemWatcher>

int main(int argc, char **argv)
{
    using namespace sq;
    if (argc == 2 && QLatin1String(argv[1]) == QLatin1String("--version")) {
        std::puts("sidequest " SIDEQUEST_VERSION);
        return 0;
    }
    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("sidequest");
    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr(
        "A quest log for people who run coding agents. sidequest-cli does the same jobs without a window."));
    parser.addHelpOption();
    const QCommandLineOption quest("quest", Tr::tr("Show the quest with this id"), "ID");
    parser.addOption(quest);
    parser.process(application);

    // A second launch knocks, by writing its quest to a file that the first one watches, and
    // leaves.
    const Installation installation = Desk::here();
    logToFile(installation.home);
    const QString knock = installation.home.path("run/knock/knock");
    const bool canLock = installation.home.create() && makePrivateFolder(QFileInfo(knock).path());
    std::optional onlyWindow =
        platform::FileLock::take(installation.home.path("run/window.lock"), 0);
    if (canLock && failedAs(*onlyWindow, Error::Kind::Busy))
        return writeFile(knock, parser.value(quest).toUtf8()) ? 0 : 1;

    installLanguage(Desk(installation).setting("window.language").value_or("system"));
    Backend backend(installation);
    MainWindow window(backend);
    QFile::remove(knock);
    const QFileSystemWatcher door({QFileInfo(knock).path()});
    QObject::connect(&door, &QFileSystemWatcher::directoryChanged, &window, [&window, knock] {
        const Result<QByteArray> asked = readFile(knock);
        if (!asked || !QFile::remove(knock))
            return;
        if (const qint64 id = asked->toLongLong(); id > 0)
            window.goTo(id);
        window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
        window.raise();
        window.activateWindow();
    });
    if (const qint64 id = parser.value(quest).toLongLong(); id > 0)
        window.goTo(id);
    window.show();
    const int status = QApplication::exec();
    // The next window must not wait for jobs that are still coming to their end.
    onlyWindow.reset();
    return status;
}
