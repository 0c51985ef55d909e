#pragma once

#include "base/process.h"
#include "store/hostrecords.h"

namespace sq {

/// The user's ssh, with their configuration, but for all that would ask them something or let the
/// host reach back.
class Ssh
{
public:
    /// With a `socket`, the desk's connection carries the terminals too, unless the user's
    /// configuration shares connections by itself.
    static Result<Ssh> to(const Host &host, const QProcessEnvironment &environment,
                          const QString &socket);

    Command desk() const;
    /// sidequest-cli with these arguments, in a terminal there.
    Command terminal(const QStringList &arguments) const;

private:
    Command command(const QStringList &options, const QStringList &arguments) const;

    Host m_host;
    QString m_program;
    QProcessEnvironment m_environment;
    QString m_socket;
};

Result<> checkHost(const Host &host);

struct Breakdown
{
    QString problem;
    bool needsUser = false; ///< Trying again will not help until they have mended it.
    bool isLogin = false;   ///< Trying again often can get them locked out.
};

/// Why ssh ended before the host greeted. `printed` is what came in the place of the greeting.
Breakdown explainFailure(const Host &host, int exitCode, const QString &errors,
                         const QString &printed);
/// For a shell that prints something for a command that has no terminal.
QString describeBanner(const Host &host, const QString &printed);

} // namespace sq
