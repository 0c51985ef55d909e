#include "agents/claude/claude.h"
#include "agents/registry.h"
#include "base/process.h"
#include "base/text.h"
#include "writer/streaming.h"

#include <QJsonDocument>
#include <QTemporaryDir>

namespace sq::claude {
namespace {

/// The user's own Claude Code, headless: one request, with no tools, hooks or transcript.
class ClaudeCode final : public Model
{
public:
    explicit ClaudeCode(const QProcessEnvironment &environment) : m_environment(environment) {}

    Result<ModelAnswer> ask(const Question &question) override;
    bool isLocal() const override { return false; }

private:
    QProcessEnvironment m_environment;
};

Result<ModelAnswer> ClaudeCode::ask(const Question &question)
{
    const QTemporaryDir emptyFolder;
    Command command{.program = "claude",
                    .arguments = {"-p", "--safe-mode", "--tools", "", "--no-session-persistence",
                                  "--model", question.route.model, "--system-prompt",
                                  question.instructions, "--output-format", "stream-json",
                                  "--verbose", "--include-partial-messages"},
                    .directory = emptyFolder.path(),
                    .input = question.material.text().toUtf8(),
                    .environment = m_environment,
                    .timeoutSeconds = 900,
                    .cancel = question.cancel};
    if (!question.route.effort.isEmpty())
        command.arguments << "--effort" << question.route.effort;
    // Or an @path in the conversation would put that file into the request.
    command.environment.insert("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1");

    QString model = question.route.model;
    QString partial;
    Stream stream{.stopReason = "end_turn"};
    QJsonObject result;
    QByteArray pending;
    command.onOutput = [&](const QByteArray &bytes) {
        QByteArrayList lines = (pending + bytes).split('\n');
        pending = lines.takeLast();
        for (const QByteArray &line : lines) {
            const QJsonDocument message = QJsonDocument::fromJson(line);
            const QJsonValue delta = message["event"]["delta"];
            model = message["model"].toString(model);
            partial += delta["text"].toString();
            // After a cut Claude Code asks for the rest, and reports that part alone.
            if (stream.stopReason == "end_turn")
                stream.stopReason = delta["stop_reason"].toString(
                    message["stop_reason"].toString(stream.stopReason));
            if (message["type"] == "result")
                result = message.object();
        }
        if (question.onText && !partial.isEmpty())
            question.onText(partial);
    };
    const Finished finished = TRY(run(command));
    command.onOutput("\n");

    stream.text = result["result"].toString();
    if (finished.exitCode != 0 || result["is_error"].toBool() || result.isEmpty()) {
        const QString said = oneLine(stream.text.isEmpty() ? finished.errors : stream.text, 300);
        return fail(Tr::tr("Claude Code could not write the summary (exit code %1): %2")
                        .arg(finished.exitCode)
                        .arg(said),
                    said.contains("too long") ? Error::Kind::TooLong : Error::Kind::Failed);
    }
    if (stream.text.size() > longestAnswer)
        return fail(Tr::tr("The model's answer is larger than the limit of 1 MB."));
    TRY(checkComplete(stream, {"end_turn", "stop_sequence"}));
    return ModelAnswer{stream.text, model};
}

} // namespace

Result<std::unique_ptr<Model>> openHeadless(const Installation &installation, const Cancel &cancel)
{
    const QProcessEnvironment environment = installation.usersEnvironment();
    TRY(findProgram("claude", environment));
    // It would pass over settings that it cannot read, and so over the provider in them.
    TRY(headlessEndpoint(installation, cancel));
    return std::make_unique<ClaudeCode>(withoutMarks(environment));
}

} // namespace sq::claude
