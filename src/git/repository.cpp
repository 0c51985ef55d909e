#include "git/repository.h"

#include <QDir>
#include <QTemporaryDir>

namespace sq {

Result<QByteArray> Repository::run(Command command) const
{
    if (m_directory.isEmpty() || !QFileInfo(m_directory).isDir())
        return fail(Tr::tr("The folder %1 no longer exists.").arg(m_directory),
                    Error::Kind::NotFound);
    command.program = "git";
    command.directory = m_directory;
    command.timeoutSeconds = 300;
    // A transcript can name any folder, whose configuration must not run a program for a look.
    command.arguments =
        QStringList{"-c", "core.fsmonitor=false", "-c", "core.quotePath=false"} + command.arguments;
    command.environment.remove("GIT_DIR");
    command.environment.remove("GIT_WORK_TREE");
    command.environment.insert("GIT_OPTIONAL_LOCKS", "0");
    command.environment.insert("GIT_TERMINAL_PROMPT", "0");
    const Finished finished = TRY(sq::run(command));
    if (finished.exitCode != 0)
        return fail(Tr::tr("git failed in %1: %2").arg(m_directory, finished.errors));
    return finished.output;
}

Result<QByteArray> Repository::run(const QStringList &arguments, const QByteArray &input) const
{
    Command command{.arguments = arguments, .input = input};
    command.environment.remove("GIT_INDEX_FILE");
    return run(command);
}

Result<QString> Repository::text(const QStringList &arguments) const
{
    return QString::fromUtf8(TRY(run(arguments))).trimmed();
}

Result<QStringList> Repository::paths(const QStringList &arguments) const
{
    return QString::fromUtf8(TRY(run(arguments))).split(QChar(0), Qt::SkipEmptyParts);
}

Result<QString> Repository::root() const
{
    return text({"rev-parse", "--show-toplevel"});
}

Result<GitState> Repository::state() const
{
    GitState state;
    state.root = TRY(root());
    const QStringList lines =
        TRY(paths({"status", "--porcelain=v2", "--branch", "--no-renames", "-uall", "-z"}));
    for (const QString &line : lines) {
        if (line.startsWith("# branch.oid ") && !line.endsWith(')'))
            state.commit = line.section(' ', 2).left(7);
        else if (line.startsWith("# branch.head ") && !line.endsWith("(detached)"))
            state.branch = line.section(' ', 2);
        else if (!line.startsWith('#'))
            state.uncommitted << line.section(' ', line.startsWith('1')   ? 8
                                                   : line.startsWith('u') ? 10
                                                                          : 1);
    }
    state.hasRemote = !TRY(text({"remote"})).isEmpty();
    if (state.hasRemote && !state.commit.isEmpty())
        state.unpushed = TRY(text({"rev-list", "--count", "HEAD", "--not", "--remotes"})).toInt();
    return state;
}

QStringList Repository::branches() const
{
    QStringList names = text({"for-each-ref", "--sort=-committerdate",
                              "--format=%(refname:lstrip=2)", "refs/heads", "refs/remotes"})
                            .value_or(QString())
                            .split('\n', Qt::SkipEmptyParts);
    names.removeIf([](const QString &name) { return name.endsWith("/HEAD"); });
    return names;
}

Result<QString> Repository::resolve(const QString &revision) const
{
    Result<QString> commit =
        text({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
    if (!commit && commit.error().kind != Error::Kind::NotFound)
        return fail(
            Tr::tr("The repository %1 has no branch or commit “%2”.").arg(m_directory, revision));
    return commit;
}

QStringList Repository::committedBetween(const QDateTime &from, const QDateTime &to) const
{
    if (!from.isValid() || !to.isValid())
        return {};
    // Commits without a parent are left out: they list every file of the project.
    QStringList files =
        paths({"log", "--since=" + from.toString(Qt::ISODate),
               "--until=" + to.toString(Qt::ISODate), "--min-parents=1", "--max-parents=1",
               "--max-count=200", "--format=", "--name-only", "--no-renames", "-z"})
            .value_or(QStringList());
    files.removeDuplicates();
    return files;
}

Result<QByteArray> Repository::changesSince(const QString &commit, bool binary) const
{
    // Untracked files show in a diff once an index knows them, so a copy of the index is told.
    const QTemporaryDir scratch;
    QFile::copy(TRY(text({"rev-parse", "--path-format=absolute", "--git-path", "index"})),
                scratch.filePath("index"));
    Command command{.arguments = {"add", "--intent-to-add", "--all", ":/"}};
    command.environment.insert("GIT_INDEX_FILE", scratch.filePath("index"));
    TRY(run(command));
    command.arguments = {"diff",
                         "--no-color",
                         "--no-ext-diff",
                         "--no-textconv",
                         "--no-relative",
                         "--src-prefix=a/",
                         "--dst-prefix=b/",
                         binary ? "--binary" : "--patch",
                         commit,
                         "--"};
    return run(command);
}

} // namespace sq
