#include "agents/custom.h"

#include "agents/commandline.h"
#include "base/files.h"
#include "transcript/records.h"

#include <QJsonDocument>

namespace sq {
namespace {

constexpr qsizetype rowsInRecord = 40;

class TerminalFormat final : public Format
{
public:
    TerminalFormat() : Format("custom", "Custom agent") {}

    QStringList transcriptsIn(const QString &) const override { return {}; }
    bool isRewritten(const QString &) const override { return true; }

    void read(const Reading &reading) const override
    {
        Record &record = reading.record;
        json::fields(reading.root, [&](std::string_view key, json::Value &value) {
            if (key == "terminalOfSession") {
                record.recognised = true;
                reading.note(record.sessionId, json::raw(value));
            } else if (key == "directory") {
                reading.note(record.directory, json::raw(value));
            } else if (key == "time") {
                reading.noteTime(json::raw(value));
            } else if (key == "prompt") {
                reading.say(Kind::Prompt, json::raw(value).text());
            } else if (key == "screen") {
                reading.add(
                    {.kind = Kind::Reply, .flags = OnScreen, .text = json::raw(value).text()});
            }
        });
    }
};

class CustomAgent final : public Agent
{
public:
    CustomAgent() : Agent(std::make_unique<TerminalFormat>(), {.isCustom = true}) {}

    Result<Invocation> invocation(const Launch &launch) const override
    {
        if (!takesPrompt(launch.command))
            return Invocation{.script = execLine(launch.command, {}), .carriesOpening = false};
        const QString prompt = TRY(launch.opening.withQuotes(*this));
        const QString file = launch.runFolder + "/prompt.md";
        TRY(writeFile(file, prompt.isEmpty() ? QByteArray() : prompt.toUtf8() + '\n'));
        return Invocation{.script = execLine(withPrompt(launch.command, prompt, file), {}),
                          .prompt = prompt};
    }

    Report report(const Probe &) const override
    {
        return {
            .signal = Tr::tr(
                "It is a custom agent, which tells no state. Messages to it wait for Send It Now."),
            .isOpaque = true};
    }

    bool isInUse(const Probe &) const override { return false; }
    Result<bool> prepareResume(const QString &, const QString &) const override { return false; }
};

} // namespace

const Agent &customAgent()
{
    static const CustomAgent described;
    return described;
}

Result<TerminalRecord> TerminalRecord::read(const QString &path)
{
    TerminalRecord record;
    QStringList pieces;
    for (const QByteArray &text : TRY(readFile(path)).split('\n')) {
        const QJsonObject line = QJsonDocument::fromJson(text).object();
        if (line.contains("terminalOfSession"))
            record = {line["terminalOfSession"].toString(), line["directory"].toString(),
                      QDateTime::fromString(line["time"].toString(), Qt::ISODateWithMs)};
        else if (line.contains("prompt"))
            record.prompts << line["prompt"].toString();
        else if (line.contains("screen"))
            pieces << line["screen"].toString();
    }
    record.screen = pieces.join('\n');
    return record;
}

Result<> TerminalRecord::write(const QString &path) const
{
    const auto lineOf = [](const QJsonObject &object) -> QByteArray {
        return QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
    };
    QByteArray text = lineOf({{"terminalOfSession", id},
                              {"directory", directory},
                              {"time", started.toString(Qt::ISODateWithMs)}});
    for (const QString &prompt : prompts)
        text += lineOf({{"prompt", prompt}});
    const QStringList rows = screen.isEmpty() ? QStringList() : screen.split('\n');
    for (qsizetype first = 0; first < rows.size(); first += rowsInRecord)
        text += lineOf({{"screen", rows.mid(first, rowsInRecord).join('\n')}});
    return writeFile(
        path,
        text + lineOf({{"time", QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs)}}));
}

} // namespace sq
