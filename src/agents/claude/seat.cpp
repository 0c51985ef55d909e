#include "agents/agent.h"
#include "agents/claude/claude.h"
#include "agents/headless.h"

#include <QTemporaryDir>

namespace sq::claude {
namespace {

/// The user's own Claude Code, headless: one request, with no tools, hooks or transcript.
class ClaudeCode final : public HeadlessModel
{
public:
    using HeadlessModel::HeadlessModel;

    Result<ModelAnswer> ask(const Question &question) override;
};

Result<ModelAnswer> ClaudeCode::ask(const Question &question)
{
    const QTemporaryDir emptyFolder;
    Command claude = command();
    claude.arguments += {"-p",
                         "--safe-mode",
                         "--tools",
                         "",
                         "--no-session-persistence",
                         "--model",
                         question.route.model,
                         "--system-prompt",
                         question.instructions,
                         "--output-format",
                         "stream-json",
                         "--verbose",
                         "--include-partial-messages"};
    if (!question.route.effort.isEmpty())
        claude.arguments << "--effort" << question.route.effort;
    claude.directory = emptyFolder.path();
    claude.input = question.material.text().toUtf8();
    // Or an @path in the conversation would put that file into the request.
    claude.environment.insert("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1");

    QString model = question.route.model;
    QString partial;
    Stream stream{.stopReason = "end_turn"};
    QJsonObject result;
    const auto read = [&](const QJsonValue &message) {
        const QJsonValue delta = message["event"]["delta"];
        model = message["model"].toString(model);
        partial += delta["text"].toString();
        // After a cut Claude Code asks for the rest, and reports that part alone.
        if (stream.stopReason == "end_turn")
            stream.stopReason =
                delta["stop_reason"].toString(message["stop_reason"].toString(stream.stopReason));
        if (message["type"] == "result")
            result = message.toObject();
        if (question.onText && delta["text"].isString())
            question.onText(partial);
    };
    const Finished finished = TRY(follow(claude, question, read));

    stream.text = result.value("result").toString();
    if (finished.exitCode != 0 || result.value("is_error").toBool() || result.isEmpty())
        return failure(finished, stream.text);
    return answerOf(stream, {"end_turn", "stop_sequence"}, model);
}

} // namespace

Result<std::unique_ptr<Model>> openHeadless(const Installation &installation, const Cancel &cancel)
{
    const Command command = TRY(bareCommand(installation, agent().profile().id));
    // It would pass over settings that it cannot read, and so over the provider in them.
    TRY(headlessEndpoint(installation, cancel));
    return std::make_unique<ClaudeCode>(agent().profile().name, command);
}

} // namespace sq::claude
