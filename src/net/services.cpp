#include "net/services.h"

#include "base/process.h"
#include "net/keychain.h"

#include <QUrl>

namespace sq::services {
namespace {

const QLatin1String gitHubCom("github.com");

struct Service
{
    QString name;
    QString setting;
    QString variable;
};

Service serviceNamed(const QString &name)
{
    if (name == keychain::anthropic)
        return {name, "anthropic.base-url", "ANTHROPIC_BASE_URL"};
    if (name == keychain::openai)
        return {name, "openai.base-url", "OPENAI_BASE_URL"};
    return {name, "github.api-url", {}};
}

QString valueOf(const QString &variable, const Installation &installation)
{
    return installation.environment.value(variable).trimmed();
}

QString apiOf(const QString &host)
{
    return isRunByGitHub(host) ? "https://api." + host : "https://" + host + "/api/v3";
}

/// What the setting says, or its default.
Result<Endpoint> bySetting(const Service &service, const Installation &installation)
{
    const Settings &settings = installation.settings;
    if (TRY(settings.isSet(service.setting))) {
        const QString address = TRY(settings.text(service.setting));
        return Endpoint{address, Tr::tr("the setting %1").arg(service.setting)};
    }
    const QList<Settings::Key> keys = settings.keys();
    const QString usual = std::ranges::find(keys, service.setting, &Settings::Key::name)->fallback;
    return Endpoint{usual.isEmpty() ? apiOf(gitHubCom) : usual, Tr::tr("the defaults")};
}

/// The official SDKs' rule, which release 0.1 had for every service.
Result<Endpoint> variableFirst(const Service &service, const Installation &installation)
{
    const QString address = valueOf(service.variable, installation);
    return address.isEmpty() ? bySetting(service, installation)
                             : Endpoint{address, service.variable};
}

Result<Endpoint> addressOf(const Service &service, const Installation &installation)
{
    const bool settingWins =
        service.name != keychain::anthropic && TRY(installation.settings.isSet(service.setting));
    Endpoint endpoint =
        TRY(settingWins ? bySetting(service, installation) : variableFirst(service, installation));
    if (const QUrl url(endpoint.address); !url.scheme().startsWith("http") || url.host().isEmpty())
        return fail(Tr::tr("%1 must be an address that starts with http:// or https://.")
                        .arg(endpoint.addressSource));
    return endpoint;
}

/// Beside the key and not in it, so that an earlier release that still runs can read the key.
QString serverEntry(const QString &name)
{
    return name + ".server";
}

/// A keychain that cannot be read has no key to offer.
Result<> offerSaved(Endpoint &endpoint, const Service &service, const Installation &installation,
                    const Cancel &cancel)
{
    if (!endpoint.key.isEmpty())
        return {};
    const Result<QString> saved = keychain::read(service.name, cancel);
    const QString key = saved.value_or(QString());
    if (key.isEmpty()) {
        endpoint.keychainFault = saved ? QString() : saved.error().message;
        return cancel.check();
    }
    const QString noted = TRY(keychain::read(serverEntry(service.name), cancel));
    const QString owner =
        noted.isEmpty() ? TRY(variableFirst(service, installation)).address : noted;
    endpoint.offer(key, Tr::tr("the keychain"), owner);
    if (noted.isEmpty() && !endpoint.key.isEmpty())
        endpoint.unboundEntry = service.name;
    return {};
}

/// The name by which `gh` knows the server of an API.
QString loginHostOf(const QUrl &api, const QString &remoteHost)
{
    const QString site = api.host().startsWith("api.") ? api.host().mid(4) : api.host();
    return isRunByGitHub(site) || site == remoteHost ? site : api.host();
}

/// What `gh auth login` has stored for the host. Left in the environment, a token would be printed
/// for any host at all.
QString loginOfGh(const QString &host, QProcessEnvironment environment, const Cancel &cancel)
{
    for (const char *name :
         {"GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"})
        environment.remove(name);
    const Result<Finished> gh = run({.program = "gh",
                                     .arguments = {"auth", "token", "--hostname", host},
                                     .environment = environment,
                                     .timeoutSeconds = 10,
                                     .cancel = cancel});
    return gh && gh->exitCode == 0 ? QString::fromUtf8(gh->output).trimmed() : QString();
}

} // namespace

Result<Endpoint> anthropic(const Installation &installation, const Cancel &cancel)
{
    const Service service = serviceNamed(keychain::anthropic);
    Endpoint endpoint = TRY(addressOf(service, installation));
    for (const char *variable : {"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"})
        endpoint.offer(valueOf(variable, installation), variable, endpoint.address);
    TRY(offerSaved(endpoint, service, installation, cancel));
    return endpoint;
}

Result<Endpoint> openAi(const Installation &installation, const Cancel &cancel)
{
    const Service service = serviceNamed(keychain::openai);
    Endpoint endpoint = TRY(addressOf(service, installation));
    const QString cameWith = valueOf(service.variable, installation);
    endpoint.offer(valueOf("OPENAI_API_KEY", installation), "OPENAI_API_KEY",
                   cameWith.isEmpty() ? "https://api.openai.com" : cameWith);
    TRY(offerSaved(endpoint, service, installation, cancel));
    return endpoint;
}

Result<Endpoint> gitHub(const Installation &installation, const QString &host, const Cancel &cancel)
{
    const Service service = serviceNamed(keychain::github);
    const bool isConfigured = TRY(installation.settings.isSet(service.setting));
    Endpoint endpoint{apiOf(host), Tr::tr("the project's remote")};
    if (isConfigured)
        endpoint = TRY(addressOf(service, installation));
    const QUrl api(endpoint.address);
    const QString login = loginHostOf(api, host.section(':', 0, 0));
    const bool isOfGitHub = isRunByGitHub(login);

    for (const char *variable : {"GH_TOKEN", "GITHUB_TOKEN"})
        endpoint.offer(valueOf(variable, installation), variable,
                       apiOf(isOfGitHub ? login : gitHubCom));
    const QString named = valueOf("GH_HOST", installation).toLower();
    for (const char *variable : {"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}) {
        const QString token = valueOf(variable, installation);
        if (token.isEmpty() || isOfGitHub)
            continue;
        if (isConfigured || named == host || named == login)
            endpoint.offer(token, variable, endpoint.address);
        else
            endpoint.withheld
                << Tr::tr("The key in %1 goes only to a host that GH_HOST or github.api-url names.")
                       .arg(variable);
    }
    TRY(offerSaved(endpoint, service, installation, cancel));
    if (endpoint.key.isEmpty())
        endpoint.offer(loginOfGh(login, installation.usersEnvironment(), cancel), "gh auth token",
                       endpoint.address);
    return endpoint;
}

bool isRunByGitHub(const QString &host)
{
    return host == gitHubCom || host.endsWith(".ghe.com");
}

Result<> saveKey(const QString &service, const QString &key, const Installation &installation,
                 const Cancel &cancel)
{
    const QString server =
        key.trimmed().isEmpty()
            ? QString()
            : originOf(TRY(addressOf(serviceNamed(service), installation)).address);
    // In this order, no failure on the way leaves a key with another key's server.
    TRY(keychain::write(service, {}, cancel));
    TRY(keychain::write(serverEntry(service), server, cancel));
    return server.isEmpty() ? Result<>() : keychain::write(service, key, cancel);
}

void noteAccepted(const Endpoint &endpoint, const Cancel &cancel)
{
    // If this fails, the next request tries again.
    if (!endpoint.unboundEntry.isEmpty())
        std::ignore =
            keychain::write(serverEntry(endpoint.unboundEntry), originOf(endpoint.address), cancel);
}

void noteBeforeChange(const QString &setting, const Installation &installation,
                      const Cancel &cancel)
{
    const Service service = serviceNamed(setting.section('.', 0, 0).toLower());
    if (service.setting != setting.toLower())
        return;
    // A setting that cannot be read must still be open to a change.
    Result<Endpoint> before = variableFirst(service, installation);
    if (before && offerSaved(*before, service, installation, cancel))
        noteAccepted(*before, cancel);
}

} // namespace sq::services
