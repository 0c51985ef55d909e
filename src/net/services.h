#pragma once

#include "base/cancel.h"
#include "base/installation.h"
#include "net/endpoint.h"

/// Which address is in force for a service, and which key may go there. A service has the name of
/// its key in the keychain. Nothing here sends a request, but the keychain may block.
namespace sq::services {

inline const QLatin1String anthropicApi("https://api.anthropic.com");

Result<Endpoint> anthropic(const Installation &installation, const Cancel &cancel);
Result<Endpoint> openAi(const Installation &installation, const Cancel &cancel);
/// For a repository on `host`, which may have a port.
Result<Endpoint> gitHub(const Installation &installation, const QString &host,
                        const Cancel &cancel);

/// github.com, or a tenant of ghe.com.
bool isRunByGitHub(const QString &host);

/// Saves the key as one for the server that is in force. An empty key removes the saved one.
Result<> saveKey(const QString &service, const QString &key, const Installation &installation,
                 const Cancel &cancel);

// Release 0.1 saved a key without its server. Such a key goes where that release sent it, until
// one of these two notes the server.

/// Call it when the server has accepted a request.
void noteAccepted(const Endpoint &endpoint, const Cancel &cancel);
/// Call it before a setting changes. It does nothing unless that is a service's address.
void noteBeforeChange(const QString &setting, const Installation &installation,
                      const Cancel &cancel);

} // namespace sq::services
