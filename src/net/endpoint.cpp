#include "net/endpoint.h"

#include "base/result.h"

#include <QUrl>

namespace sq {

QString originOf(const QString &address)
{
    QUrl url(address);
    if (url.host().isEmpty())
        return address;
    if (url.port() == (url.scheme() == "https" ? 443 : 80))
        url.setPort(-1);
    return url.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery
                        | QUrl::RemoveFragment);
}

QString Endpoint::server() const
{
    return relaysTo.isEmpty() ? originOf(address) : relaysTo;
}

void Endpoint::offer(const QString &offered, const QString &source, const QString &owner)
{
    if (offered.isEmpty() || !key.isEmpty())
        return;
    if (originOf(owner) != originOf(address)) {
        withheld << Tr::tr("The key in %1 is for %2, and is not sent to another server.")
                        .arg(source, originOf(owner));
        return;
    }
    key = offered;
    keySource = source;
}

QString Endpoint::describe() const
{
    // The path stays, as a missing /v1 is the usual mistake.
    const QUrl url(address);
    const QString shown =
        url.host().isEmpty()
            ? address
            : url.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment);
    QStringList sentences{Tr::tr("Uses %1, from %2.").arg(shown, addressSource)};
    if (!relaysTo.isEmpty())
        sentences << Tr::tr("The model runs on %1.").arg(relaysTo);
    sentences << (keySource.isEmpty() ? Tr::tr("No key is sent.")
                                      : Tr::tr("The key comes from %1.").arg(keySource));
    return (sentences + withheld).join(' ');
}

QString Endpoint::whyNoKey() const
{
    return (withheld + QStringList(keychainFault)).join(' ').trimmed();
}

} // namespace sq
