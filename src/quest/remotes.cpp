#include "quest/remotes.h"

#include "git/repository.h"
#include "net/services.h"

#include <QRegularExpression>

namespace sq {
namespace {

struct Remote
{
    QString name;
    QString url;
    HostedRepository hosted; ///< Empty for a folder.
    /// "base" if `gh repo set-default` chose this one, or the repository that it chose beside it.
    QString resolved;
};

/// api., ssh. and www. are all one site.
QString siteOf(const QString &host)
{
    if (host.endsWith(".github.com"))
        return "github.com";
    return host.endsWith(".ghe.com") ? host.section('.', -3) : host;
}

/// What ssh's own configuration makes of an alias. It connects to nothing.
QString behindAlias(const QString &host, const QProcessEnvironment &environment)
{
    static const QRegularExpression line(R"((?m)^hostname (\w[\w.-]*)$)");
    // A host that is known may be reached by way of another.
    if (services::isRunByGitHub(host.toLower()) || host == environment.value("GH_HOST"))
        return host;
    const Result<Finished> ssh = run({.program = "ssh",
                                      .arguments = {"-G", host},
                                      .environment = environment,
                                      .timeoutSeconds = 5});
    const QString named =
        line.match(QString::fromUtf8(ssh.value_or(Finished()).output)).captured(1);
    return named.isEmpty() ? host : named.toLower();
}

HostedRepository hostedAt(const QString &url, const QProcessEnvironment &environment)
{
    static const QRegularExpression address(
        R"(\A(?:(?<scheme>[a-z+]+)://(?:[^/]*@)?(?<host>\w[\w.-]*)(?::(?<port>\d*))?/)"
        R"(|(?:[^@/:]+@)?(?<short>\w[\w.-]*):)/?(?<name>[\w.-]+/[\w.-]+?)(?:\.git)?/?\z)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch parts = address.match(url);
    const QString scheme = parts.captured("scheme").toLower();
    if (!parts.hasMatch() || scheme == "file")
        return {};
    // ssh tells its aliases apart by their case.
    const QString given = parts.captured("host") + parts.captured("short");
    const bool isSsh = scheme.isEmpty() || scheme.contains("ssh");
    QString host = siteOf((isSsh ? behindAlias(given, environment) : given).toLower());
    const QString port = parts.captured("port");
    if (scheme.endsWith("https") && !port.isEmpty() && port != "443")
        host += ':' + port;
    return {host, parts.captured("name")};
}

Remote remoteNamed(const QString &name, const Repository &repository,
                   const QProcessEnvironment &environment)
{
    const auto setting = [&](const QString &key) {
        return repository.setting("remote." + name + '.' + key);
    };
    Remote remote{.name = name, .resolved = setting("gh-resolved")};
    // With `insteadOf` applied; or as written, if that leads to a mirror in a folder.
    const QString applied = repository.text({"remote", "get-url", "--", name}).value_or(QString());
    for (const QString &url : {applied, setting("url")}) {
        if (remote.hosted.host.isEmpty()) {
            remote.url = url;
            remote.hosted = hostedAt(url, environment);
        }
    }
    return remote;
}

Result<Remote> baseRemoteOf(const QString &folder, const QProcessEnvironment &environment)
{
    const Repository repository(folder);
    QList<Remote> remotes;
    for (const QString &name : TRY(repository.text({"remote"})).split('\n', Qt::SkipEmptyParts))
        remotes << remoteNamed(name, repository, environment);
    if (remotes.isEmpty())
        return fail(Tr::tr("The project has no git remote."), Error::Kind::NotFound);

    // `gh` passes over hosts that it has no login for. Here, origin's stands for those that it has.
    const auto origin = std::ranges::find(remotes, "origin", &Remote::name);
    const QString ownHost = origin == remotes.end() ? QString() : origin->hosted.host;
    const auto rankOf = [&](const Remote &remote) {
        static const QStringList rising{"origin", "github", "upstream"};
        const QString &host = remote.hosted.host;
        const bool isKnown = services::isRunByGitHub(host) || (!host.isEmpty() && host == ownHost);
        return std::tuple(!remote.resolved.isEmpty(), isKnown,
                          rising.indexOf(remote.name.toLower()));
    };
    return *std::ranges::max_element(remotes, {}, rankOf);
}

/// "owner/name", from a value that may have a host before that.
QString chosenName(const Remote &remote)
{
    return remote.resolved.contains('/') ? remote.resolved.section('/', -2) : remote.hosted.name;
}

} // namespace

Result<HostedRepository> baseRepositoryOf(const QString &folder,
                                          const QProcessEnvironment &environment)
{
    const Remote remote = TRY(baseRemoteOf(folder, environment));
    if (remote.hosted.host.isEmpty())
        return fail(Tr::tr("The project's remote is not a GitHub repository."),
                    Error::Kind::NotFound);
    return HostedRepository{remote.hosted.host, chosenName(remote)};
}

HostedRepository hostedRepositoryOf(const QString &folder, const QString &remote,
                                    const QProcessEnvironment &environment)
{
    return remoteNamed(remote, Repository(folder), environment).hosted;
}

Result<QString> remoteOf(const QString &folder)
{
    Remote remote = TRY(baseRemoteOf(folder, QProcessEnvironment::systemEnvironment()));
    const QString own = remote.hosted.name;
    if (own.isEmpty() || chosenName(remote) == own)
        return remote.name;
    return remote.url.replace(remote.url.lastIndexOf(own), own.size(), chosenName(remote));
}

} // namespace sq
