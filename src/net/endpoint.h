#pragma once

#include <QStringList>

namespace sq {

/// Where a service's requests go, and with which key. A source is a variable's name, or words for
/// the user.
struct Endpoint
{
    QString address;
    QString addressSource;
    QString key;
    QString keySource;
    QStringList withheld;  ///< A sentence for each key that there is, and that is not sent.
    QString keychainFault; ///< Why the keychain could not be asked, if it was needed.
    QString relaysTo;      ///< Who gets the requests in the end, if the server only passes them on.
    /// The keychain's name for `key`, if that was saved without its server: see services.h.
    QString unboundEntry;

    /// Who gets the requests, in a form to show and to compare.
    QString server() const;
    /// Takes the key if there is none yet and `owner`, an address, is of the same server.
    void offer(const QString &offered, const QString &source, const QString &owner);
    /// The address and the key, and where each comes from. Never the key's value.
    QString describe() const;
    /// What kept a key from being sent. Empty if there simply is none.
    QString whyNoKey() const;
};

/// "https://host:port", without a port that is the scheme's own. Anything but a URL stays as it is.
QString originOf(const QString &address);

} // namespace sq
