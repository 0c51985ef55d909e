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
            response.status == 404 && !endpoint.key.isEmpty()
                ? Tr::tr(
                      "GitHub cannot find that, or the repository %1. The token from %2 may lack access to it.")
                      .arg(repository, endpoint.keySource)
            : response.status == 404
                ? Tr::tr(
                      "GitHub cannot find that, or the repository %1. A private repository needs a token in Settings.")
                      .arg(repository)
            : endpoint.key.isEmpty()
                ? Tr::tr(
                      "GitHub asks for a token, and none was sent. Enter one in Settings, or run “gh auth login”.")
                : Tr::tr("GitHub refused the token from %1. Renew or replace it there.")
                      .arg(endpoint.keySource);
        return (QStringList(advice) + endpoint.withheld).join(' ');
    }
    const QJsonDocument answer = QJsonDocument::fromJson(response.body);
    QStringList words{answer["message"].toString()};
    for (const auto &listed : answer["errors"].toArray()) {
        const QJsonObject error = listed.toObject();
        words << error["message"].toString(error["field"].toString() + ' '
                                           + error["code"].toString());
    }
    return Tr::tr("GitHub answered with status %1: %2")
        .arg(response.status)
        .arg(oneLine(words.join(". "), 400));
}

Error::Kind kindOf(const http::Response &response)
{
    const bool isLimit = response.headers.value("x-ratelimit-remaining") == "0"
                         || response.headers.contains("retry-after");
    if (response.status == 401 || (response.status == 403 && !isLimit))
        return Error::Kind::Login;
    return response.status == 404 ? Error::Kind::NotFound : Error::Kind::Failed;
}

Result<PullRequest> pullRequestOf(const QJsonValue &item)
{
    if (item["number"].toInt() <= 0)
        return fail(Tr::tr("GitHub's answer names no pull request."));
    const bool isMerged = item["merged"].toBool() || item["merged_at"].isString();
    const QUrl url(item["html_url"].toString());
    return PullRequest{.number = item["number"].toInt(),
                       .url = url.scheme().startsWith("http") ? url.toString() : QString(),
                       .state = isMerged                    ? PullState::Merged
                                : item["state"] == "closed" ? PullState::Closed
                                : item["draft"].toBool()    ? PullState::Draft
                                                            : PullState::Open,
                       .head = item["head"]["sha"].toString()};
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

QUrl GitHub::urlOf(const QString &path) const
{
    return http::join(m_endpoint.address, "/repos/" + m_repository + path);
}

Result<GitHub::Page> GitHub::send(const QUrl &url, const QJsonObject &body) const
{
    http::Request request{.url = url,
                          .headers = {{"Accept", "application/vnd.github+json"}},
                          .idleSeconds = 20,
                          .cancel = m_cancel};
    if (!body.isEmpty())
        request.json = QJsonDocument(body).toJson(QJsonDocument::Compact);
    if (!m_endpoint.key.isEmpty())
        request.headers["Authorization"] = "Bearer " + m_endpoint.key.toUtf8();
    const Result<http::Response> response = http::send(request);
    if (!response)
        return fail("GitHub: " + response.error().message, response.error().kind);
    if (response->status != 200 && response->status != 201)
        return fail(refusal(*response, m_repository, m_endpoint), kindOf(*response));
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
    QUrl url = urlOf("/issues");
    url.setQuery("state=open&per_page=100");
    for (QSet<QUrl> visited; !url.isEmpty() && !visited.contains(url);) {
        visited << url;
        const Page page = TRY(send(url));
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
        TRY(send(urlOf("/issues/" + QString::number(number)))).content.object();
    if (item.contains("pull_request"))
        return fail(Tr::tr("#%1 of %2 is a pull request, not an issue. To review it, use --pr %1.")
                        .arg(number)
                        .arg(m_repository));
    return issueOf(item);
}

Result<std::optional<PullRequest>> GitHub::openPullRequestOf(const QString &head) const
{
    if (m_endpoint.key.isEmpty())
        return fail(refusal({.status = 401}, m_repository, m_endpoint), Error::Kind::Login);
    QUrl url = urlOf("/pulls");
    url.setQuery("state=open&head=" + QString::fromLatin1(QUrl::toPercentEncoding(head, ":/")));
    // GitHub lists them all if it does not know the head.
    for (const auto &listed : TRY(send(url)).content.array()) {
        if (const QJsonValue item = listed; item["head"]["ref"] == head.section(':', 1))
            return TRY(pullRequestOf(item));
    }
    return std::nullopt;
}

Result<PullRequest> GitHub::createPullRequest(const QString &head, const PullDraft &draft) const
{
    const bool isOwn = head.section(':', 0, 0) == m_repository.section('/', 0, 0);
    const QJsonObject body{{"title", draft.title},
                           {"body", draft.body},
                           {"head", isOwn ? head.section(':', 1) : head},
                           {"base", draft.base},
                           {"draft", draft.isDraft}};
    return pullRequestOf(TRY(send(urlOf("/pulls"), body)).content.object());
}

/// A repository can have check runs, the older statuses, or both. If either cannot be read,
/// nothing says that they pass.
CheckState GitHub::checksOf(const QString &commit, QStringList &failed) const
{
    static const QStringList fine{"success", "neutral", "skipped"};
    const QString path = "/commits/" + QString::fromLatin1(QUrl::toPercentEncoding(commit));
    QList<CheckState> states;
    const auto read = [&](const QUrl &address) {
        const Result<Page> page = send(address);
        if (!page && !failedAs(page, Error::Kind::NotFound))
            states << CheckState::None;
        return page.value_or(Page());
    };
    QUrl url = urlOf(path + "/check-runs");
    url.setQuery("per_page=100");
    for (QSet<QUrl> visited; !url.isEmpty() && !visited.contains(url);) {
        visited << url;
        const Page page = read(url);
        for (const auto &listed : page.content["check_runs"].toArray()) {
            const QJsonValue run = listed;
            states << (run["status"] != "completed"                  ? CheckState::Pending
                       : fine.contains(run["conclusion"].toString()) ? CheckState::Passing
                                                                     : CheckState::Failing);
            if (states.last() == CheckState::Failing)
                failed << oneLine(run["name"].toString(), 80);
        }
        url = page.next;
    }
    // With none at all, it says "pending".
    const QJsonDocument combined = read(urlOf(path + "/status")).content;
    const auto hasFailed = [](const QJsonValue &state) {
        return state == "failure" || state == "error";
    };
    for (const auto &listed : combined["statuses"].toArray()) {
        if (const QJsonValue status = listed; hasFailed(status["state"]))
            failed << oneLine(status["context"].toString(), 80);
    }
    failed.removeAll(QString());
    if (hasFailed(combined["state"]))
        states << CheckState::Failing;
    else if (combined["state"] == "success")
        states << CheckState::Passing;
    else if (!combined["statuses"].toArray().isEmpty())
        states << CheckState::Pending;

    for (const CheckState worst :
         {CheckState::Failing, CheckState::Pending, CheckState::None, CheckState::Passing}) {
        if (states.contains(worst))
            return worst;
    }
    return CheckState::None;
}

Result<PullRequest> GitHub::pullRequest(int number) const
{
    const Page page = TRY(send(urlOf("/pulls/" + QString::number(number))));
    PullRequest pull = TRY(pullRequestOf(page.content.object()));
    pull.checks = checksOf(pull.head, pull.failed);
    return pull;
}

} // namespace sq
