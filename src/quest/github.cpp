#include "quest/github.h"

#include "base/text.h"
#include "git/repository.h"
#include "net/http.h"
#include "net/keychain.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace sq {
namespace {

QString apiOf(const QString &host)
{
    return host == "github.com" || host.endsWith(".ghe.com") ? "https://api." + host
                                                             : "https://" + host + "/api/v3";
}

/// A saved token is for github.com or the configured server, not for any host that a remote names.
QString tokenFor(const QString &host, bool isOwnServer, const Cancel &cancel)
{
    if (isOwnServer) {
        for (const char *variable : {"GH_TOKEN", "GITHUB_TOKEN"}) {
            if (!qEnvironmentVariableIsEmpty(variable))
                return qEnvironmentVariable(variable).trimmed();
        }
        if (QString saved = keychain::read(keychain::github, cancel).value_or(QString());
            !saved.isEmpty())
            return saved;
    }
    const Result<Finished> gh = run({.program = "gh",
                                     .arguments = {"auth", "token", "--hostname", host},
                                     .timeoutSeconds = 10,
                                     .cancel = cancel});
    return gh && gh->exitCode == 0 ? QString::fromUtf8(gh->output).trimmed() : QString();
}

QString refusal(const http::Response &response, const QString &repository)
{
    const bool limited = response.status == 403 || response.status == 429;
    if (limited && response.headers.value("x-ratelimit-remaining") == "0") {
        const QDateTime reset =
            QDateTime::fromSecsSinceEpoch(response.headers.value("x-ratelimit-reset").toLongLong());
        return Tr::tr("GitHub's rate limit is used up until %1. A token in Settings raises it.")
            .arg(QLocale().toString(reset.time(), QLocale::ShortFormat));
    }
    if (response.status == 429 || (limited && response.headers.contains("retry-after")))
        return Tr::tr("GitHub's rate limit asks for a pause of %n second(s).", nullptr,
                      response.headers.value("retry-after", "60").toInt());
    if (response.status == 401)
        return Tr::tr(
            "GitHub refused the token. Enter another in Settings, or run “gh auth login”.");
    if (response.status == 404)
        return Tr::
            tr("GitHub cannot find the issue, or the repository %1. A private repository needs a token in Settings.")
                .arg(repository);
    return Tr::tr("GitHub answered with status %1: %2")
        .arg(response.status)
        .arg(oneLine(QJsonDocument::fromJson(response.body)["message"].toString()));
}

QJsonObject issueOf(const QJsonObject &item)
{
    return {{"number", item["number"]},
            {"title", item["title"].toString()},
            {"body", item["body"].toString()},
            {"url", item["html_url"].toString()}};
}

} // namespace

Result<QString> remoteOf(const QString &folder)
{
    const QStringList remotes =
        TRY(Repository(folder).text({"remote"})).split('\n', Qt::SkipEmptyParts);
    if (remotes.isEmpty())
        return fail(Tr::tr("The project has no git remote."), Error::Kind::NotFound);
    return remotes.contains("origin") ? "origin" : remotes.first();
}

Result<GitHub> GitHub::ofProject(const QString &folder, const Settings &settings,
                                 const Cancel &cancel)
{
    static const QRegularExpression address(
        R"(\A(?:\w+://)?(?:[^@/]+@)?(\w[\w.-]*)(?::\d+/|[:/])/?([\w.-]+/[\w.-]+?)(?:\.git)?/?\z)");
    const QString name = TRY(remoteOf(folder));
    const QRegularExpressionMatch remote =
        address.match(TRY(Repository(folder).text({"config", "remote." + name + ".url"})));
    if (!remote.hasMatch())
        return fail(Tr::tr("The project's remote is not a GitHub repository."),
                    Error::Kind::NotFound);
    const QString host = remote.captured(1).toLower();
    const QString configured = TRY(settings.text("github.api-url"));
    GitHub github;
    github.m_repository = remote.captured(2);
    github.m_issues = http::join(configured.isEmpty() ? apiOf(host) : configured,
                                 "/repos/" + github.m_repository + "/issues");
    github.m_token = tokenFor(host, host == "github.com" || !configured.isEmpty(), cancel);
    github.m_cancel = cancel;
    return github;
}

Result<GitHub::Page> GitHub::get(const QUrl &url) const
{
    http::Request request{.url = url,
                          .headers = {{"Accept", "application/vnd.github+json"}},
                          .idleSeconds = 20,
                          .cancel = m_cancel};
    if (!m_token.isEmpty())
        request.headers["Authorization"] = "Bearer " + m_token.toUtf8();
    const Result<http::Response> response = http::send(request);
    if (!response)
        return fail("GitHub: " + response.error().message, response.error().kind);
    if (response->status != 200)
        return fail(refusal(*response, m_repository));

    static const QRegularExpression link(R"(<([^>]+)>\s*;\s*rel="next")");
    Page page{QJsonDocument::fromJson(response->body),
              QUrl(link.match(QString::fromUtf8(response->headers.value("link"))).captured(1))};
    if (page.content.isNull())
        return fail(Tr::tr("The answer from %1 is not GitHub's.").arg(url.host()));
    if (page.next.scheme() != url.scheme() || page.next.authority() != url.authority())
        page.next.clear();
    return page;
}

Result<QJsonArray> GitHub::openIssues() const
{
    QJsonArray issues;
    QUrl url = m_issues;
    url.setQuery("state=open&per_page=100");
    for (QSet<QUrl> visited; !url.isEmpty() && !visited.contains(url);) {
        visited << url;
        const Page page = TRY(get(url));
        for (const auto &item : page.content.array()) {
            if (!item.toObject().contains("pull_request"))
                issues << issueOf(item.toObject());
        }
        url = page.next;
    }
    return issues;
}

Result<QJsonObject> GitHub::issue(int number) const
{
    return issueOf(
        TRY(get(http::join(m_issues.toString(), '/' + QString::number(number)))).content.object());
}

} // namespace sq
