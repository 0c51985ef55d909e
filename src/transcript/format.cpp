#include "transcript/format.h"

#include "transcript/sessionfile.h"

#include <QFileInfo>

namespace sq {

Stamp stampOfFile(const QString &path)
{
    const QFileInfo file(path);
    return {file.exists(), file.size(), file.lastModified()};
}

Result<std::optional<QList<SessionFile>>> Format::sessionsIn(const QString &) const
{
    return std::nullopt;
}

std::unique_ptr<QIODevice> Format::open(const QString &path) const
{
    auto file = std::make_unique<QFile>(path);
    return file->open(QIODevice::ReadOnly | QIODevice::Unbuffered) ? std::move(file) : nullptr;
}

} // namespace sq
