#pragma once

#include <QStringList>

/// Rules about the source code, for tst_layers.
namespace sq::test {

/// Each may use only those before it.
inline const QStringList layers{"base",       "redact",  "git",      "net",    "terminal",
                                "transcript", "digest",  "document", "writer", "agents",
                                "store",      "session", "delivery", "memory", "recall",
                                "quest",      "handoff", "watch",    "remote", "desk"};
/// All that the window and the command line may call.
inline const QStringList forFrontEnds{"base", "terminal", "desk"};

struct Source
{
    Source(QString name, const QString &text);

    QString path;
    QString code;     ///< Without comments, and with empty strings.
    QString literals; ///< The strings, one a line.
};

QList<Source> sourcesIn(const QStringList &folders);
/// The full names of the types that it defines in a named namespace.
QStringList sharedTypesIn(const Source &source);

// Each returns what breaks it, or nothing.
QString sqlIn(const Source &source);
QString agentIn(const Source &source);
QString reachIn(const Source &source);
QString linuxCallIn(const Source &source);
QString tryInBracesIn(const Source &source);

} // namespace sq::test
