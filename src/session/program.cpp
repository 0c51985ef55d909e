#include "session/program.h"

#include "base/files.h"
#include "base/process.h"

namespace sq {

Result<QString> linkProgram(const Installation &installation)
{
    const QString link = installation.home.programFolder() + "/sidequest-cli";
    TRY(writeLink(link, installation.cli));
    return link;
}

QString programCommand(const Home &home)
{
    return "PATH=" + shellQuote(home.programFolder()) + ":\"$PATH\" sidequest-cli";
}

} // namespace sq
