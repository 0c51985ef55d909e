#include "git/repository.h"

#include "base/files.h"

#include <QDir>
#include <QRegularExpression>

namespace sq {

bool isCheckedOut(const QString &folder)
{
    return QFileInfo::exists(folder + "/.git");
}

Repository::Repository(QString directory, const QProcessEnvironment &environment)
    : m_directory(std::move(directory)), m_environment(environment)
{
    // Sidequest may have been started by a hook of another repository.
    for (const char *name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                             "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_DIFF_OPTS",
                             "GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "GIT_LITERAL_PATHSPECS"})
        m_environment.remove(name);
    m_environment.insert("GIT_OPTIONAL_LOCKS", "0");
    m_environment.insert("GIT_TERMINAL_PROMPT", "0");
}

Repository Repository::at(const QString &directory) const
{
    return Repository(directory, m_environment).until(m_cancel);
}

Repository Repository::until(const Cancel &cancel) const
{
    Repository other = *this;
    other.m_cancel = cancel;
    return other;
}

Repository Repository::withIndex(const QString &file) const
{
    Repository other = *this;
    other.m_environment.insert("GIT_INDEX_FILE", file);
    return other;
}

Result<Finished> Repository::attempt(const QStringList &arguments, const QByteArray &input,
                                     qsizetype limit) const
{
    if (m_directory.isEmpty() || !QFileInfo(m_directory).isDir())
        return fail(Tr::tr("The folder %1 no longer exists.").arg(m_directory),
                    Error::Kind::NotFound);
    const QStringList plain{"-c", "core.fsmonitor=false", "-c", "log.showSignature=false",
                            "-c", "core.quotePath=false"};
    return sq::run({.program = "git",
                    .arguments = plain + arguments,
                    .directory = m_directory,
                    .input = input,
                    .environment = m_environment,
                    .timeoutSeconds = 300,
                    .cancel = m_cancel,
                    .outputLimit = limit});
}

Result<QByteArray> Repository::run(const QStringList &arguments, const QByteArray &input,
                                   qsizetype limit) const
{
    const Finished finished = TRY(attempt(arguments, input, limit));
    if (finished.exitCode != 0)
        return fail(Tr::tr("git failed in %1: %2").arg(m_directory, finished.errors));
    return finished.output;
}

Result<QString> Repository::text(const QStringList &arguments) const
{
    return QString::fromUtf8(TRY(run(arguments))).trimmed();
}

Result<QStringList> Repository::paths(const QStringList &arguments) const
{
    return QString::fromUtf8(TRY(run(arguments))).split(QChar(0), Qt::SkipEmptyParts);
}

Result<QByteArrayList> Repository::items(const QStringList &arguments,
                                         const QByteArray &input) const
{
    QByteArrayList list = TRY(run(arguments, input)).split('\0');
    list.removeLast();
    return list;
}

Result<> Repository::check() const
{
    const Result<QByteArray> found = run({"rev-parse", "--git-dir"});
    if (found || found.error().kind == Error::Kind::NotFound)
        return withoutValue(found);
    for (QDir folder(m_directory);;) {
        if (folder.exists(".git") || (folder.exists("HEAD") && folder.exists("objects")))
            return withoutValue(found);
        if (!folder.cdUp())
            return fail(Tr::tr("%1 is not a git repository.").arg(m_directory),
                        Error::Kind::NotFound);
    }
}

Result<QString> Repository::root() const
{
    return text({"rev-parse", "--show-toplevel"});
}

Result<QString> Repository::ownPath(const QString &name) const
{
    return text({"rev-parse", "--path-format=absolute", "--git-path", name});
}

/// The filters of the user's own configuration stay, or every file in LFS could look changed.
QProcessEnvironment Repository::inertEnvironment() const
{
    QProcessEnvironment variables = m_environment;
    int count = variables.value("GIT_CONFIG_COUNT").toInt();
    const auto set = [&](const QString &key, const QString &value) {
        variables.insert(QString("GIT_CONFIG_KEY_%1").arg(count), key);
        variables.insert(QString("GIT_CONFIG_VALUE_%1").arg(count++), value);
    };
    set("core.hooksPath", "/dev/null");
    const QStringList found = paths({"config", "-z", "--show-scope", "--name-only", "--get-regexp",
                                     R"(^filter\..*\.(clean|smudge|process)$)"})
                                  .value_or(QStringList());
    for (qsizetype index = 0; index + 1 < found.size(); index += 2) {
        if (found[index] != "local" && found[index] != "worktree")
            continue;
        for (const char *key : {".clean", ".smudge", ".process", ".required"})
            set(found[index + 1].section('.', 0, -2) + key, "");
    }
    variables.insert("GIT_CONFIG_COUNT", QString::number(count));
    return variables;
}

/// Asked one by one, as each has filters of its own.
Result<QStringList> Repository::uncommittedInSubmodules() const
{
    QStringList changed;
    for (const QString &path : submodules()) {
        const QString folder = resolvedPath(m_directory + '/' + path);
        if (folder.startsWith(m_directory + '/') && isCheckedOut(folder)
            && !TRY(at(folder).state()).uncommitted.isEmpty())
            changed << path;
    }
    return changed;
}

Result<GitState> Repository::state() const
{
    GitState state;
    state.root = TRY(root());
    Repository plain = *this;
    plain.m_environment = inertEnvironment();
    plain.m_environment.insert("GIT_ALLOW_PROTOCOL", "none"); // A partial clone would fetch.
    const QStringList lines =
        TRY(plain.paths({"status", "--porcelain=v2", "--branch", "--no-renames",
                         "--ignore-submodules=dirty", "-uall", "-z"}));
    for (const QString &line : lines) {
        if (line.startsWith("# branch.oid ") && !line.endsWith(')'))
            state.commit = line.section(' ', 2).left(7);
        else if (line.startsWith("# branch.head ") && !line.endsWith("(detached)"))
            state.branch = line.section(' ', 2);
        else if (!line.startsWith('#'))
            state.uncommitted << line.section(' ', line.startsWith('1')   ? 8
                                                   : line.startsWith('u') ? 10
                                                                          : 1);
        if (line.startsWith('u'))
            state.conflicts << state.uncommitted.last();
    }
    for (const QString &path : at(state.root).uncommittedInSubmodules().value_or(QStringList())) {
        if (!state.uncommitted.contains(path))
            state.uncommitted << path;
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

Result<QStringList> Repository::worktrees() const
{
    const QRegularExpression label("^worktree ");
    return TRY(text({"worktree", "list", "--porcelain"}))
        .split('\n')
        .filter(label)
        .replaceInStrings(label, QString());
}

bool Repository::hasBranch(const QString &branch) const
{
    return !branch.isEmpty() && resolve("refs/heads/" + branch).has_value();
}

Result<QString> Repository::currentBranch() const
{
    return text({"branch", "--show-current"});
}

std::filesystem::path Repository::pathOf(const QByteArray &name) const
{
    return (m_directory.toUtf8() + '/' + name).toStdString();
}

bool Repository::isAncestor(const QString &earlier, const QString &later) const
{
    return run({"merge-base", "--is-ancestor", "--", earlier, later}).has_value();
}

QString Repository::setting(const QString &key) const
{
    return text({"config", "--", key}).value_or(QString());
}

QMap<QString, QString> Repository::submodules() const
{
    QMap<QString, QString> found;
    if (!QFileInfo::exists(m_directory + "/.gitmodules"))
        return found;
    for (const QString &item : paths({"config", "-z", "--file", ".gitmodules", "--get-regexp",
                                      R"(^submodule\..*\.path$)"})
                                   .value_or(QStringList()))
        found.insert(item.section('\n', 0, 0).section('.', 1, -2), item.section('\n', 1));
    return found;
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

} // namespace sq
