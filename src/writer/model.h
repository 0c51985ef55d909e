#pragma once

#include "base/cancel.h"
#include "base/files.h"
#include "base/settings.h"
#include "digest/window.h"
#include "writer/router.h"

#include <functional>
#include <memory>

namespace sq {

constexpr qsizetype longestAnswer = megabyte;

struct Question
{
    QString instructions;
    QString material;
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
    /// How many characters of a conversation it can take.
    virtual qsizetype budget() const { return windowCharacters; }
    /// Whether what it is asked stays on this machine.
    virtual bool isLocal() const = 0;
};

/// Each fails if its seat lacks a key, a program or a setting.
Result<std::unique_ptr<Model>> anthropicModel(const Settings &settings, const Cancel &cancel);
Result<std::unique_ptr<Model>> openAiModel(const Settings &settings, const Cancel &cancel);
Result<std::unique_ptr<Model>> claudeCodeModel();

} // namespace sq
