#include "store/homepaths.h"

#include "base/files.h"
#include "store/columns.h"

namespace sq {
namespace {

/// A home may be put in a folder that has the user's own things too, which do not move with it.
bool isOwn(QStringView relative)
{
    const QStringView folder = relative.left(relative.indexOf('/'));
    return std::ranges::count(std::array<QStringView, 6>{u"handoffs", u"journal", u"worktrees",
                                                         u"attachments", u"accounts", u"sample"},
                              folder)
           > 0;
}

QVariant eachOf(const QVariant &list, const std::function<QString(const QString &)> &convert)
{
    QStringList paths;
    readValue(list, paths);
    std::ranges::transform(paths, paths.begin(), convert);
    return Value(paths).stored;
}

} // namespace

HomePaths::HomePaths(const QString &root) : m_root(root), m_resolved(resolvedPath(root)) {}

HomePaths::Kind HomePaths::kindOf(QStringView column)
{
    static const QHash<QStringView, Kind> kinds{{u"file", Kind::File},
                                                {u"path", Kind::Resolved},
                                                {u"folder", Kind::Resolved},
                                                {u"config_folder", Kind::Resolved},
                                                {u"directory", Kind::Resolved},
                                                {u"transcript", Kind::Resolved},
                                                {u"attachments", Kind::Files},
                                                {u"journals", Kind::Files},
                                                {u"context_projects", Kind::ResolvedList},
                                                {u"description", Kind::Description}};
    return kinds.value(column);
}

QString HomePaths::relative(const QString &path) const
{
    for (const QString &root : {m_root, m_resolved}) {
        if (path.startsWith(root + '/') && isOwn(QStringView(path).sliced(root.size() + 1)))
            return path.sliced(root.size() + 1);
    }
    return path;
}

QVariant HomePaths::stored(Kind kind, const QVariant &value) const
{
    switch (kind) {
    case Kind::File:
    case Kind::Resolved:
        return relative(value.toString());
    case Kind::Files:
    case Kind::ResolvedList:
        return eachOf(value, [this](const QString &path) { return relative(path); });
    case Kind::Description:
        return value.toString().replace(referenceOpening + m_root + "/handoffs/",
                                        referenceOpening + QString("handoffs/"));
    case Kind::Other:
        break;
    }
    return value;
}

QVariant HomePaths::loaded(Kind kind, const QVariant &value) const
{
    const QString &root = kind == Kind::File || kind == Kind::Files ? m_root : m_resolved;
    const auto absolute = [&](const QString &path) -> QString {
        return isOwn(path) ? root + '/' + path : path;
    };
    switch (kind) {
    case Kind::File:
    case Kind::Resolved:
        return absolute(value.toString());
    case Kind::Files:
    case Kind::ResolvedList:
        return eachOf(value, absolute);
    case Kind::Description:
        return value.toString().replace(referenceOpening + QString("handoffs/"),
                                        referenceOpening + m_root + "/handoffs/");
    case Kind::Other:
        break;
    }
    return value;
}

} // namespace sq
