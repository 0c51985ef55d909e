#include "support/hub.h"

namespace sq::test {
namespace {

const char *const token = "dummy-token-of-the-loopback-hub";

} // namespace

Hub::Hub(const Sandbox &box)
    : m_repository(box.path("hub.git")),
      m_server([this](const Request &request) { return answer(request); })
{
    const QString address = "https://github.com/acme/app.git";
    box.git(box.project(), {"init", "-q", "--bare", m_repository});
    box.git(box.project(), {"config", "url." + m_repository + ".insteadOf", address});
    box.git(box.project(), {"remote", "add", "origin", address});
    box.git(box.project(), {"push", "-qu", "origin", "main"});
    box.ok({"config", "set", "github.api-url", m_server.url()});
    qputenv("GH_ENTERPRISE_TOKEN", token);
}

Response Hub::answer(const Request &request)
{
    if (!request.headers.value("authorization").endsWith(token))
        return jsonResponse(QJsonObject{{"message", "Bad credentials"}}, 401);
    const QString path = request.path.section('?', 0, 0).section("/repos/acme/app", 1);
    if (path == "/pulls" && request.body.isEmpty())
        return jsonResponse(m_pull.isEmpty() ? QJsonArray() : QJsonArray({m_pull}));
    if (path == "/pulls") {
        const QString branch = QJsonDocument::fromJson(request.body)["head"].toString();
        const QString commit = textOf(m_repository + "/refs/heads/" + branch).trimmed();
        if (commit.isEmpty())
            return jsonResponse(QJsonObject{{"message", "Validation Failed"}}, 422);
        m_pull = {{"number", 128},
                  {"state", "open"},
                  {"html_url", "https://github.com/acme/app/pull/128"},
                  {"head", QJsonObject{{"ref", branch}, {"sha", commit}}}};
        return jsonResponse(m_pull, 201);
    }
    if (path == "/pulls/128") {
        m_pull["merged"] = isMerged.load();
        return jsonResponse(m_pull);
    }
    if (hidesCheckRuns && path.startsWith("/commits"))
        return jsonResponse(QJsonObject{{"state", "success"}},
                            path.endsWith("/status") ? 200 : 403);
    if (path.endsWith("/check-runs")) {
        const QJsonObject run{{"name", "lint"},
                              {"status", "completed"},
                              {"conclusion", checksFail ? "failure" : "success"}};
        return jsonResponse(QJsonObject{{"check_runs", QJsonArray({run})}});
    }
    if (path.endsWith("/status"))
        return jsonResponse(QJsonObject{{"state", "pending"}, {"statuses", QJsonArray()}});
    return path == "/issues" ? jsonResponse(QJsonArray()) : jsonResponse(QJsonObject(), 404);
}

QList<QJsonObject> Hub::pullRequests() const
{
    QList<QJsonObject> bodies;
    for (const Request &request : m_server.requests("/pulls")) {
        if (!request.body.isEmpty())
            bodies << QJsonDocument::fromJson(request.body).object();
    }
    return bodies;
}

} // namespace sq::test
