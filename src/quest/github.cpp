#include "quest/github.h"

#include "base/text.h"
#include "net/http.h"
#include "net/services.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace sq {
namespace {

QString refusal(const http::Response &response, const QString &repository, const Endpoint &endpoint)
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
    if (response.status == 401 || response.status == 404) {
        const QString advice =
            response.status == 404
                ? Tr::tr(
                      "GitHub cannot find the issue, or the repository %1. A private repository needs a token in Settings.")
                      .arg(repository)
            : endpoint.key.isEmpty()
                ? Tr::tr(
                      "GitHub asks for a token, and none was sent. Enter one in Settings, or run “gh auth login”.")
                : Tr::tr(
                      "GitHub refused the token from %1. Enter another in Settings, or run “gh auth login”.")
                      .arg(endpoint.keySource);
        return (QStringList(advice) + endpoint.withheld).join(' ');
    }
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

Result<GitHub> GitHub::ofProject(const QString &folder, const Installation &installation,
                                 const Cancel &cancel)
{
    const HostedRepository base = TRY(baseRepositoryOf(folder, installation.environment));
    GitHub github;
    github.m_repository = base.name;
    github.m_endpoint = TRY(services::gitHub(installation, base.host, cancel));
    github.m_issues = http::join(github.m_endpoint.address, "/repos/" + base.name + "/issues");
    github.m_cancel = cancel;
    return github;
}

Result<QString> GitHub::describe(const Installation &installation, const Cancel &cancel)
{
    if (TRY(installation.settings.isSet("github.api-url")))
        return TRY(services::gitHub(installation, "github.com", cancel)).describe();
    QStringList hosts{"github.com", installation.environment.value("GH_HOST").trimmed().toLower()};
    hosts.removeAll(QString());
    hosts.removeDuplicates();
    QStringList lines;
    for (const QString &host : hosts)
        lines << Tr::tr("For a project on %1:").arg(host) + ' '
                     + TRY(services::gitHub(installation, host, cancel)).describe();
    return lines.join('\n');
}

Result<GitHub::Page> GitHub::get(const QUrl &url) const
{
    http::Request request{.url = url,
                          .headers = {{"Accept", "application/vnd.github+json"}},
                          .idleSeconds = 20,
                          .cancel = m_cancel};
    if (!m_endpoint.key.isEmpty())
        request.headers["Authorization"] = "Bearer " + m_endpoint.key.toUtf8();
    const Result<http::Response> response = http::send(request);
    if (!response)
        return fail("GitHub: " + response.error().message, response.error().kind);
    if (response->status != 200)
        return fail(refusal(*response, m_repository, m_endpoint));
    services::noteAccepted(m_endpoint, m_cancel);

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
    const QJsonObject item =
        TRY(get(http::join(m_issues.toString(), '/' + QString::number(number)))).content.object();
    if (item.contains("pull_request"))
        return fail(Tr::tr("#%1 of %2 is a pull request, not an issue. To review it, use --pr %1.")
                        .arg(number)
                        .arg(m_repository));
    return issueOf(item);
}

} // namespace sq
