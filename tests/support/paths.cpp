#include "support/paths.h"

#include <QCoreApplication>

namespace sq::test {

QString sourcePath(const QString &relative)
{
    return SOURCE_FOLDER "/" + relative;
}

QString recorded(const QString &relative)
{
    return sourcePath("tests/data/" + relative);
}

QString builtProgram(const QString &name)
{
    return QCoreApplication::applicationDirPath() + '/' + name;
}

} // namespace sq::test
