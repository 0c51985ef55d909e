#include "cli/mcp.h"

#include "cli/mcpinbox.h"

namespace sq::cli {
namespace {

using Kind = Option::Kind;

struct Tool
{
    QString name;
    QString verb;
    /// Each is an option's key, or "name=key" where the tool calls it something else.
    QStringList parameters;
    bool readOnly = false;
};

QList<Tool> tools()
{
    return {
        {"write_handover",
         "handover write",
         {"title", "summary", "next", "highlights", "open_questions=open-questions", "files=file",
          "decisions=decision", "blockers=blocker", "resolved", "agent"}},
        {"resume", "resume", {"project", "quest", "agent", "chain"}, true},
        {"search", "search", {"query=terms", "limit"}, true},
        {"send_handoff",
         "handoff send",
         {"quest", "to", "new", "title", "description", "project", "focus", "complete", "offline"}},
        {"write_journal", "journal write", {"title", "body", "summary", "tags=tag", "project"}},
        {"list_quests", "quest list", {"project", "state"}, true},
    };
}

Verb verbOf(const Tool &tool)
{
    const QList<Verb> verbs = allVerbs();
    return *std::ranges::find(verbs, tool.verb, &Verb::name);
}

/// The tool's options by its own names for them.
QMap<QString, Option> parametersOf(const Tool &tool)
{
    const Verb verb = verbOf(tool);
    QMap<QString, Option> parameters;
    for (const QString &parameter : tool.parameters) {
        Option option = *std::ranges::find(verb.options, parameter.section('=', -1), &Option::key);
        if (option.isPositional() && option.kind == Kind::List)
            option.kind = Kind::Text;
        option.help = option.help.section("; - ", 0, 0).remove("; repeatable");
        parameters.insert(parameter.section('=', 0, 0), option);
    }
    return parameters;
}

QString typeOf(const Option &option)
{
    return QStringList{"string", "integer", "boolean", "array"}.value(int(option.kind));
}

QJsonObject describe(const Tool &tool)
{
    QJsonObject properties;
    QJsonArray required;
    const QMap<QString, Option> parameters = parametersOf(tool);
    for (const auto &[name, option] : parameters.asKeyValueRange()) {
        QJsonObject schema{{"type", typeOf(option)}, {"description", option.help}};
        if (option.kind == Kind::List)
            schema["items"] = QJsonObject{{"type", "string"}};
        if (!option.choices.isEmpty())
            schema["enum"] = QJsonArray::fromStringList(option.choices);
        properties[name] = schema;
        if (option.required)
            required << name;
    }
    return {{"name", tool.name},
            {"description", verbOf(tool).help},
            {"annotations", QJsonObject{{"readOnlyHint", tool.readOnly}}},
            {"inputSchema",
             QJsonObject{{"type", "object"}, {"properties", properties}, {"required", required}}}};
}

bool fits(const Option &option, const QJsonValue &value)
{
    switch (option.kind) {
    case Kind::Text:
        // "-" would read the protocol's own input.
        return value.isString() && value != "-"
               && (option.choices.isEmpty() || option.choices.contains(value.toString()));
    case Kind::Number:
        return value.toVariant().toString().toLongLong() > 0;
    case Kind::Flag:
        return value.isBool();
    case Kind::List:
        break;
    }
    return value.isArray() || value.isString();
}

Result<Output> callTool(const Tool &tool, QJsonObject given, const Cancel &cancel)
{
    QHash<QString, QStringList> arguments;
    const QMap<QString, Option> parameters = parametersOf(tool);
    for (const auto &[name, option] : parameters.asKeyValueRange()) {
        const QJsonValue value = given.take(name);
        const bool absent = value.isUndefined() || value.isNull();
        if (absent ? option.required : !fits(option, value))
            return fail(Tr::tr("“%1” needs a valid value of type %2.").arg(name, typeOf(option)));
        if (!absent && value != false)
            arguments[option.key()] = value.isArray() ? value.toVariant().toStringList()
                                                      : QStringList(value.toVariant().toString());
    }
    if (!given.isEmpty())
        return fail(Tr::tr("The tool has no parameter “%1”.").arg(given.keys().first()));
    Call call(arguments, cancel);
    return verbOf(tool).invoke(call);
}

QJsonObject failure(int code, const QString &message)
{
    return {{"error", QJsonObject{{"code", code}, {"message", message}}}};
}

QJsonObject answer(const QJsonObject &request, const Cancel &cancel)
{
    const QString method = request["method"].toString();
    const QJsonValue parameters = request["params"];
    const QList<Tool> all = tools();
    QJsonObject result;
    if (method == "initialize") {
        const QStringList versions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
        const QString asked = parameters["protocolVersion"].toString();
        result = {
            {"protocolVersion", versions.contains(asked) ? asked : versions.first()},
            {"capabilities", QJsonObject{{"tools", QJsonObject()}}},
            {"serverInfo", QJsonObject{{"name", "sidequest"}, {"version", SIDEQUEST_VERSION}}}};
    } else if (method == "tools/list") {
        QJsonArray described;
        for (const Tool &tool : all)
            described << describe(tool);
        result = {{"tools", described}};
    } else if (method == "tools/call") {
        const auto tool = std::ranges::find(all, parameters["name"].toString(), &Tool::name);
        if (tool == all.end())
            return failure(-32602, "Unknown tool: " + parameters["name"].toString());
        const Result<Output> output = callTool(*tool, parameters["arguments"].toObject(), cancel);
        const QString text = !output                  ? output.error().message
                             : output->text.isEmpty() ? Tr::tr("Nothing was found.")
                                                      : output->text;
        result = {{"content", QJsonArray{QJsonObject{{"type", "text"}, {"text", text}}}},
                  {"isError", !output}};
    } else {
        return failure(-32601, "Unknown method: " + method);
    }
    return {{"result", result}};
}

} // namespace

Result<Output> serveMcp(Call &call)
{
    const std::shared_ptr<McpInbox> inbox = McpInbox::open(call.cancel());
    while (const std::optional<McpInbox::Request> request = inbox->next()) {
        const QJsonDocument &message = request->message;
        const QJsonObject reply = message.isObject() ? answer(message.object(), request->cancel)
                                                     : failure(-32700, "Not a JSON object");
        inbox->answer(reply);
    }
    return Output();
}

} // namespace sq::cli
