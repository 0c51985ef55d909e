#pragma once

#include "agents/agent.h"
#include "base/process.h"

namespace sq::codex {

const Agent &agent();
Seat makeSeat();

/// What a seat must know of the user's and the machine's config.toml.
struct Config
{
    static Result<Config> read(const QProcessEnvironment &environment);

    QString provider = "openai"; ///< Its id, as a rollout records it.
    Endpoint endpoint;
    QString model;
    QStringList mcpServers;
};

/// The arguments that set a key of config.toml for one run.
QStringList overriding(const QString &key, const QJsonValue &value);

} // namespace sq::codex
