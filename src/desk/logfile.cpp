#include "desk/logfile.h"

#include "base/files.h"
#include "base/platform.h"
#include "redact/redactor.h"

#include <QDateTime>
#include <QFileInfo>

namespace sq {
namespace {

void append(const Home &home, const Redacted &line)
{
    // A log must neither make a home nor be the reason why something fails.
    if (!QFileInfo::exists(home.database()))
        return;
    const auto lock = platform::FileLock::take(home.path("run/log.lock"), 50);
    const QString path = home.logFile();
    if (lock && QFileInfo(path).size() > megabyte) {
        QFile::remove(path + ".1");
        QFile::rename(path, path + ".1");
    }
    QFile file(path);
    if (makePrivateFolder(QFileInfo(path).path())
        && file.open(QFile::Append, QFile::ReadOwner | QFile::WriteOwner))
        file.write(line.text().toUtf8() + '\n');
}

} // namespace

void logToFile(const Home &home)
{
    // Qt's handler is a plain function, so what it needs is static. It outlives every thread.
    static const Home *const logged = new Home(home);
    static const QtMessageHandler others = qInstallMessageHandler(
        [](QtMsgType type, const QMessageLogContext &source, const QString &text) {
            const QString category = source.category;
            if (!category.startsWith("sidequest.")) {
                others(type, source, text);
                return;
            }
            const QString line =
                QString("%1 [%2] %3%4: %5")
                    .arg(QDateTime::currentDateTime().toString(Qt::ISODateWithMs),
                         QString::number(QCoreApplication::applicationPid()),
                         category.section('.', 1), type == QtInfoMsg ? "" : " warning", text);
            append(*logged, Redactor(*logged).redact(line).line(1000));
        });
}

} // namespace sq
