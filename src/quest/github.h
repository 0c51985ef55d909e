#pragma once

#include "base/cancel.h"
#include "base/installation.h"
#include "net/endpoint.h"
#include "quest/remotes.h"
#include "store/workrecords.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QUrl>

namespace sq {

struct PullDraft
{
    QString title;
    QString body;
    QString base;
    bool isDraft = false;
};

/// The issues and pull requests of the repository that a project is based on. An issue is an object
/// with `number`, `title`, `body` and `url`.
class GitHub
{
public:
    /// The token comes from the environment, the keychain or `gh`; there need not be one.
    static Result<GitHub> ofProject(const QString &folder, const Installation &installation,
                                    const Cancel &cancel = {});
    /// The address and the token in force for github.com and for GH_HOST, a line for each.
    static Result<QString> describe(const Installation &installation, const Cancel &cancel);

    /// Without pull requests.
    Result<QJsonArray> openIssues() const;
    /// Fails for a pull request.
    Result<QJsonObject> issue(int number) const;

    /// "owner/name"
    QString repository() const { return m_repository; }
    /// The open one of a branch, given as "owner:branch". Fails as Login without a good token.
    Result<std::optional<PullRequest>> openPullRequestOf(const QString &head) const;
    Result<PullRequest> createPullRequest(const QString &head, const PullDraft &draft) const;
    /// With its checks.
    Result<PullRequest> pullRequest(int number) const;

private:
    struct Page
    {
        QJsonDocument content;
        QUrl next;
    };
    /// A GET, or with a body a POST.
    Result<Page> send(const QUrl &url, const QJsonObject &body = {}) const;
    QUrl urlOf(const QString &path) const;
    /// Adds the names of those that fail to `failed`.
    CheckState checksOf(const QString &commit, QStringList &failed) const;

    QString m_repository;
    Endpoint m_endpoint;
    Cancel m_cancel;
};

} // namespace sq
