#include "support/sessionwriter.h"

#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QUuid>

namespace sq::test {
namespace {

QString newId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

QJsonObject userMessage(const QJsonValue &content)
{
    return {{"role", "user"}, {"content", content}};
}

} // namespace

SessionWriter::SessionWriter(const QString &path, QString directory, const QString &id)
    : m_file(path), m_directory(std::move(directory)), m_id(id.isEmpty() ? newId() : id)
{
    QDir().mkpath(QFileInfo(path).path());
    if (!m_file.open(QFile::ReadWrite | QFile::Unbuffered))
        qFatal("Cannot write %s", qPrintable(path));
    const QJsonObject last =
        QJsonDocument::fromJson(m_file.readAll().trimmed().split('\n').last()).object();
    m_tip = last["uuid"].toString();
    m_id = last["sessionId"].toString(m_id);
}

SessionWriter &SessionWriter::raw(const QByteArray &bytes)
{
    m_file.write(bytes);
    return *this;
}

SessionWriter &SessionWriter::record(const QString &type, QJsonObject fields)
{
    fields["type"] = type;
    fields["parentUuid"] = m_tip.isEmpty() ? QJsonValue() : m_tip;
    fields["uuid"] = m_tip = newId();
    fields["sessionId"] = m_id;
    fields["cwd"] = m_directory;
    fields["gitBranch"] = "main";
    fields["isSidechain"] = false;
    fields["version"] = "2.1.358";
    fields["timestamp"] = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs);
    return raw(QJsonDocument(fields).toJson(QJsonDocument::Compact) + '\n');
}

SessionWriter &SessionWriter::reply(const QJsonObject &block, int tokens, const QJsonObject &extra)
{
    QJsonObject fields = extra;
    const QJsonObject usage{{"input_tokens", tokens},
                            {"cache_creation_input_tokens", 0},
                            {"cache_read_input_tokens", 1000},
                            {"output_tokens", 0}};
    fields["message"] =
        QJsonObject{{"id", "msg_" + newId()},
                    {"role", "assistant"},
                    {"model", extra.isEmpty() ? "claude-sonnet-5-6" : "<synthetic>"},
                    {"content", QJsonArray{block}},
                    {"usage", usage}};
    return record("assistant", fields);
}

SessionWriter &SessionWriter::user(const QString &text)
{
    return record("user",
                  {{"message", userMessage(text)}, {"origin", QJsonObject{{"kind", "human"}}}});
}

SessionWriter &SessionWriter::agent(const QString &text, int tokens)
{
    return reply({{"type", "text"}, {"text", text}}, tokens);
}

SessionWriter &SessionWriter::endTurn()
{
    return record("system", {{"subtype", "turn_duration"}});
}

SessionWriter &SessionWriter::apiError(const QString &text)
{
    return reply({{"type", "text"}, {"text", text}}, 0, {{"isApiErrorMessage", true}});
}

SessionWriter &SessionWriter::tool(const QString &name, const QJsonObject &input,
                                   const QString &output, bool failed, const QJsonObject &data)
{
    const QString id = "toolu_" + newId();
    reply({{"type", "tool_use"}, {"id", id}, {"name", name}, {"input", input}}, 100);
    return record("user", {{"message", userMessage(QJsonArray{QJsonObject{{"type", "tool_result"},
                                                                          {"tool_use_id", id},
                                                                          {"content", output},
                                                                          {"is_error", failed}}})},
                           {"toolUseResult", data}});
}

SessionWriter &SessionWriter::shell(const QString &command, const QString &output, bool failed)
{
    return tool("Bash", {{"command", command}}, failed ? "Exit code 1\n" + output : output, failed);
}

SessionWriter &SessionWriter::edit(const QString &file)
{
    return tool("Edit",
                {{"file_path", m_directory + '/' + file}, {"old_string", "a"}, {"new_string", "b"}},
                "The file has been updated.");
}

SessionWriter &SessionWriter::todos(const QStringList &done, const QStringList &open)
{
    QJsonArray items;
    for (const QString &text : done + open)
        items << QJsonObject{{"content", text},
                             {"status", done.contains(text) ? "completed" : "pending"}};
    return tool("TodoWrite", {{"todos", items}}, "Todos have been modified successfully.");
}

SessionWriter &SessionWriter::declined(const QString &command, const QString &words)
{
    return tool(
        "Bash", {{"command", command}},
        "The user doesn't want to proceed with this tool use. The tool use was rejected. To tell you how to proceed, the user said:\n"
            + words,
        true);
}

SessionWriter &SessionWriter::midTurn(const QString &words)
{
    return record("attachment", {{"attachment", QJsonObject{{"type", "queued_command"},
                                                            {"prompt", words},
                                                            {"commandMode", "prompt"}}}});
}

SessionWriter &SessionWriter::compact(const QString &summary)
{
    const QString before = std::exchange(m_tip, {});
    record("system", {{"subtype", "compact_boundary"}, {"logicalParentUuid", before}});
    return record("user", {{"message", userMessage(summary)}, {"isCompactSummary", true}});
}

SessionWriter &SessionWriter::rewindTo(const QString &tip)
{
    m_tip = tip;
    return *this;
}

} // namespace sq::test
