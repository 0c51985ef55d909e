#pragma once

#include "base/cancel.h"
#include "base/settings.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QUrl>

namespace sq {

/// The issues of the repository that a project's remote names. An issue is an object with
/// `number`, `title`, `body` and `url`.
class GitHub
{
public:
    /// The token comes from the environment, the keychain or `gh`; there need not be one.
    static Result<GitHub> ofProject(const QString &folder, const Settings &settings,
                                    const Cancel &cancel = {});

    /// Without pull requests.
    Result<QJsonArray> openIssues() const;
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
    QString m_token;
    Cancel m_cancel;
};

/// "origin", or else the repository's first remote.
Result<QString> remoteOf(const QString &folder);

} // namespace sq
