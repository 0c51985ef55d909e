#pragma once

#include <QStringList>

namespace sq {

/// The folders in which a session worked: the project's own, and others such as worktrees.
class Folders
{
public:
    /// `first` and `last` are where the agent stood; `alias` is another name for the project.
    Folders(const QString &first, const QString &last, const QString &alias);

    const QString &root() const { return m_root; }
    /// Counts `folder`, where a command ran, as a place of work if a file was edited in it.
    void consider(const QString &folder, const QStringList &editedFiles);

    QString absolute(const QString &path, const QString &from = {}) const;
    /// The place of work that holds the absolute path, if one does.
    std::optional<QString> holding(const QString &path) const;
    /// The path within that place, or else unchanged.
    QString within(const QString &path) const;
    /// Text in which the project's paths are relative to it, so that they hold in any worktree.
    QString relative(QString text) const;

private:
    QString m_root;
    QString m_alias;
    QStringList m_others;
};

} // namespace sq
