#pragma once

#include "base/cancel.h"
#include "base/files.h"
#include "base/installation.h"
#include "digest/window.h"
#include "net/endpoint.h"
#include "writer/router.h"

#include <functional>
#include <memory>

namespace sq {

constexpr qsizetype longestAnswer = megabyte;

struct Question
{
    QString instructions;
    Redacted material;
    Route route;
    Cancel cancel;
    /// Gets the answer so far, which starts anew on a retry.
    std::function<void(const QString &)> onText;
};

struct ModelAnswer
{
    QString text;
    QString model;
};

/// A model behind a seat.
class Model
{
public:
    Model() = default;
    virtual ~Model() = default;
    Q_DISABLE_COPY_MOVE(Model)

    /// Blocks. An answer that was cut off, refused or empty is an error.
    virtual Result<ModelAnswer> ask(const Question &question) = 0;
    /// How many characters it can take. May ask the server, and be less after a TooLong.
    virtual qsizetype budget(const Cancel &) { return windowCharacters; }
    /// Whether what it is asked stays on this machine.
    virtual bool isLocal() const = 0;
};

/// Fails if the seat lacks a key, a program or a setting.
using OpenModel = Result<std::unique_ptr<Model>>(const Installation &, const Cancel &);
OpenModel anthropicModel;
OpenModel openAiModel;

/// Where a seat would send a conversation now. Sends nothing.
using FindEndpoint = Result<Endpoint>(const Installation &, const Cancel &);
FindEndpoint anthropicEndpoint;
FindEndpoint openAiEndpoint;

} // namespace sq
