#pragma once

#include "base/cancel.h"
#include "net/endpoint.h"

/// What Ollama tells through its own API, beside the two that it imitates. Any other server is
/// asked the same, and tells nothing. No question holds more than the model's name.
namespace sq::ollama {

/// By its name, one that a local Ollama passes on to its cloud.
bool isCloudModel(const QString &model);

/// For Local only: fails if the server would pass the conversation on, or cannot be asked.
Result<> checkRunsHere(const Endpoint &endpoint, const QString &model, const Cancel &cancel);

/// The tokens of context that the model runs with, for which it is loaded. 0 if the server is no
/// Ollama, or does not run the model itself.
qint64 contextOf(const Endpoint &endpoint, const QString &model, const Cancel &cancel);

} // namespace sq::ollama
