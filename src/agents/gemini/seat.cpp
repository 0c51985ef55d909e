#include "agents/gemini/running.h"
#include "agents/headless.h"
#include "agents/jsonsettings.h"
#include "transcript/sessionfile.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace sq::gemini {
namespace {

/// The user's Gemini, as it would start in some folder.
struct SetUp
{
    /// `project` is empty for none.
    static Result<SetUp> read(const QProcessEnvironment &environment, const QString &project = {});
    Endpoint endpoint() const;

    QString folder;
    QJsonObject settings;
    QString signIn;
    QString dotEnv; ///< The file that adds to its environment, if any.
    QProcessEnvironment environment;
};

/// It reads only the nearest.
QString findDotEnv(const QString &project, const QString &home)
{
    QStringList folders;
    for (QString folder = project; folder.size() > 1; folder = QFileInfo(folder).path())
        folders << folder;
    for (const QString &folder : folders << home) {
        for (const char *name : {"/.gemini/.env", "/.env"}) {
            if (QFileInfo(folder + name).isFile())
                return folder + name;
        }
    }
    return {};
}

Result<SetUp> SetUp::read(const QProcessEnvironment &environment, const QString &project)
{
    static const QRegularExpression assignment(
        R"((?m)^[ \t]*(?:export +)?(\w+)[ \t]*=[ \t]*["']?([^\s"'#]*))");
    const QString chosen = environment.value(agent().profile().folderVariable);
    SetUp setUp{.folder = agent().configFolder(chosen, environment.value("HOME")),
                .environment = environment};
    const QString own = setUp.folder + "/settings.json";
    setUp.settings = TRY(readJsonSettings(own));
    const QString system =
        environment.value("GEMINI_CLI_SYSTEM_SETTINGS_PATH", "/etc/gemini-cli/settings.json");
    const QString defaults = environment.value("GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
                                               QFileInfo(system).path() + "/system-defaults.json");
    for (const QString &file :
         {defaults, own, project.isEmpty() ? own : project + "/.gemini/settings.json", system}) {
        const QJsonObject layer = TRY(readJsonSettings(file));
        setUp.signIn = layer["security"]["auth"]["selectedType"].toString(setUp.signIn);
    }
    setUp.dotEnv = findDotEnv(project, chosen.isEmpty() ? environment.value("HOME") : chosen);
    const QString added = setUp.dotEnv.isEmpty() ? QString() : TRY(readText(setUp.dotEnv));
    for (const QRegularExpressionMatch &match : assignment.globalMatch(added)) {
        if (!environment.contains(match.captured(1)))
            setUp.environment.insert(match.captured(1), match.captured(2));
    }
    return setUp;
}

/// The address of one of Google's own services is its name.
Endpoint SetUp::endpoint() const
{
    const auto isChosen = [this](const char *type, const char *variable) {
        return signIn.isEmpty() ? environment.value(variable) == "true" : signIn == type;
    };
    QString name = "Google Gemini API";
    QString variable = "GOOGLE_GEMINI_BASE_URL";
    if (isChosen("oauth-personal", "GOOGLE_GENAI_USE_GCA")
        || isChosen("compute-default-credentials", "GEMINI_CLI_USE_COMPUTE_ADC")) {
        name = "Google Code Assist";
        variable = "CODE_ASSIST_ENDPOINT";
    } else if (isChosen("vertex-ai", "GOOGLE_GENAI_USE_VERTEXAI")) {
        name = "Google Vertex AI";
        variable = "GOOGLE_VERTEX_BASE_URL";
    }
    const QString own = Tr::tr("%1's own set-up").arg(agent().profile().name);
    const QString address = environment.value(variable);
    return {.address = address.isEmpty() ? name : address,
            .addressSource = address.isEmpty() ? own : variable,
            .keySource = own};
}

/// Gemini saves every session, and no flag turns off the user's hooks. So it gets a home that has
/// only their sign-in and their choice of model.
Result<> furnish(const QString &home, const SetUp &setUp)
{
    const QJsonObject off{{"enabled", false}};
    // With none it sends an empty declaration, which a server may refuse. This one sets a heading.
    const QJsonArray oneTool{"UpdateTopicTool", "update_topic"};
    QJsonObject settings{{"tools", QJsonObject{{"core", oneTool}}},
                         {"hooksConfig", off},
                         {"skills", off},
                         {"experimental", QJsonObject{{"enableAgents", false}}},
                         {"context", QJsonObject{{"includeDirectoryTree", false},
                                                 {"fileName", QFileInfo(home).fileName()}}}};
    for (const char *key : {"billing", "model", "modelConfigs", "privacy", "security"}) {
        if (setUp.settings.contains(QLatin1String(key)))
            settings[QLatin1String(key)] = setUp.settings[QLatin1String(key)];
    }
    const QString folder = home + "/.gemini/";
    TRY(writeFile(folder + "settings.json", QJsonDocument(settings).toJson()));
    for (const char *name : {"gemini-credentials.json", "google_accounts.json", "installation_id",
                             "oauth_creds.json"}) {
        if (const QString file = setUp.folder + '/' + name; QFileInfo::exists(file))
            TRY(writeLink(folder + name, file));
    }
    // Without one it would look in the folders above.
    return setUp.dotEnv.isEmpty() ? writeFile(folder + ".env", {})
                                  : writeLink(folder + ".env", setUp.dotEnv);
}

/// From Gemini's record of the model's responses, as it calls a cut-off answer a success.
Stream lastResponseIn(const QByteArray &record)
{
    QJsonArray chunks;
    for (const QByteArray &line : record.split('\n')) {
        const QJsonDocument call = QJsonDocument::fromJson(line);
        if (call["method"] == "generateContentStream")
            chunks = call["response"].toArray();
    }
    Stream stream;
    for (const QJsonValue chunk : std::as_const(chunks)) {
        const QJsonValue candidate = chunk["candidates"][0];
        stream.stopReason = candidate["finishReason"].toString(stream.stopReason).toLower();
        const QJsonArray parts = candidate["content"]["parts"].toArray();
        for (const QJsonValue part : parts)
            stream.text += part["thought"].toBool() ? QString() : part["text"].toString();
    }
    return stream;
}

/// The user's own Gemini, headless, in a home that is thrown away.
class HeadlessGemini final : public HeadlessModel
{
public:
    HeadlessGemini(const Command &command, SetUp setUp)
        : HeadlessModel(agent().profile().name, command), m_setUp(std::move(setUp))
    {
    }

    Result<ModelAnswer> ask(const Question &question) override;

private:
    Result<Command> commandFor(const Question &question, const QString &home) const;

    SetUp m_setUp;
};

Result<Command> HeadlessGemini::commandFor(const Question &question, const QString &home) const
{
    static const QRegularExpression mention(R"((?<!\\)@)");
    Command gemini = command();
    gemini.directory = home + "/work";
    TRY(makePrivateFolder(gemini.directory));
    TRY(furnish(home, m_setUp));
    TRY(writeFile(home + "/instructions.md", question.instructions.toUtf8()));
    gemini.environment.insert(agent().profile().folderVariable, home);
    gemini.environment.insert("GEMINI_SYSTEM_MD", home + "/instructions.md");
    gemini.environment.insert("GEMINI_SANDBOX", "false");
    gemini.environment.insert("GEMINI_CLI_NO_RELAUNCH", "true");
    gemini.environment.remove("GEMINI_CLI_IDE_WORKSPACE_PATH");
    gemini.arguments += {"--skip-trust",
                         "--extensions",
                         "none",
                         "--allowed-mcp-server-names",
                         "none",
                         "--output-format",
                         "stream-json",
                         "--record-responses",
                         home + "/responses",
                         "--prompt",
                         "Answer as instructed, with no tool."};
    if (!question.route.model.isEmpty())
        gemini.arguments << "-m" << question.route.model;
    // It would run a leading “/” as a command, and read the file after an “@”.
    gemini.input =
        "The material:\n\n" + QString(question.material.text()).replace(mention, "\\@").toUtf8();
    return gemini;
}

Result<ModelAnswer> HeadlessGemini::ask(const Question &question)
{
    const QTemporaryDir home;
    if (!home.isValid())
        return fail(home.errorString());
    QString model = agent().profile().name;
    QString partial;
    QJsonValue result;
    const auto read = [&](const QJsonValue &event) {
        if (event["type"] == "init" && !event["model"].toString().startsWith("auto"))
            model = event["model"].toString(model);
        else if (event["type"] == "result")
            result = event;
        else if (event["role"] == "assistant" && question.onText)
            question.onText(partial += event["content"].toString());
    };
    const Command gemini = TRY(commandFor(question, home.path()));
    const Finished finished = TRY(follow(gemini, question, read));
    if (finished.exitCode != 0 || result["status"] != "success")
        return failure(finished, result["error"]["message"].toString());
    Stream stream = lastResponseIn(TRY(readFile(home.filePath("responses"))));
    if (!question.material.text().contains("\\@"))
        stream.text.replace("\\@", "@");
    // What it was asked for may be an alias.
    const QStringList used = result["stats"]["models"].toObject().keys();
    return answerOf(stream, {"stop"}, used.size() == 1 ? used.first() : model);
}

Result<std::unique_ptr<Model>> openHeadless(const Installation &installation, const Cancel &)
{
    const Command command = TRY(bareCommand(installation, agent().profile().id));
    const SetUp setUp = TRY(SetUp::read(command.environment));
    return std::make_unique<HeadlessGemini>(command, setUp);
}

Result<Endpoint> headlessEndpoint(const Installation &installation, const Cancel &)
{
    const Installation setUp = TRY(asSetUpFor(installation, agent().profile().id));
    return TRY(SetUp::read(setUp.usersEnvironment())).endpoint();
}

/// A session may be another account's, or its project may choose another server.
bool hasHeard(const Installation &installation, const Whereabouts &where)
{
    if (!peekSession(where.transcript, {&agent().format()}))
        return false;
    const Result<Installation> setUp = asSetUpFor(installation, agent().profile().id);
    if (!setUp)
        return false;
    QProcessEnvironment environment = setUp->usersEnvironment();
    const Result<SetUp> ours = SetUp::read(environment);
    if (const qsizetype end = where.transcript.lastIndexOf("/.gemini/tmp/"); end > 0)
        environment.insert(agent().profile().folderVariable, where.transcript.left(end));
    const Result<SetUp> theirs = SetUp::read(environment, where.folder);
    return ours && theirs && ours->endpoint().server() == theirs->endpoint().server();
}

} // namespace

Seat makeSeat()
{
    return {.id = agent().profile().id,
            .label = agent().profile().name,
            .open = openHeadless,
            .endpoint = headlessEndpoint,
            .hasHeard = hasHeard};
}

} // namespace sq::gemini
