#pragma once

#include "base/cancel.h"
#include "base/installation.h"
#include "net/endpoint.h"
#include "quest/remotes.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QUrl>

namespace sq {

/// The issues of the repository that a project is based on. An issue is an object with
/// `number`, `title`, `body` and `url`.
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

private:
    struct Page
    {
        QJsonDocument content;
        QUrl next;
    };
    Result<Page> get(const QUrl &url) const;

    QString m_repository;
    QUrl m_issues;
    Endpoint m_endpoint;
    Cancel m_cancel;
};

} // namespace sq
