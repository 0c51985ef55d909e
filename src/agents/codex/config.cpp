#include "agents/codex/running.h"
#include "base/text.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <toml++/toml.h>

namespace sq::codex {
namespace {

QString quoted(const QString &text)
{
    const QByteArray array = QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact);
    return QString::fromUtf8(array.mid(1).chopped(1));
}

QString asToml(const QJsonValue &value)
{
    QStringList parts;
    if (value.isArray()) {
        for (const auto &element : value.toArray())
            parts << asToml(element);
        return '[' + parts.join(',') + ']';
    }
    if (value.isObject()) {
        for (const QString &key : value.toObject().keys())
            parts << quoted(key) + '=' + asToml(value[key]);
        return '{' + parts.join(',') + '}';
    }
    return value.isString() ? quoted(value.toString()) : value.toVariant().toString();
}

/// Several files, of which a later one wins.
class Layers
{
public:
    Result<> add(const QString &file)
    {
        if (!isPresent(file))
            return {};
        const QString text = TRY(readText(file));
        try {
            m_layers.emplace_back(file, toml::parse(text.toStdString()));
        } catch (const toml::parse_error &error) {
            return fail(Tr::tr("%1, line %2: %3")
                            .arg(file, QString::number(error.source().begin.line),
                                 fromUtf8(error.description())));
        }
        return {};
    }

    /// The text at the path, and the file that has it.
    std::pair<QString, QString> find(const QStringList &path) const
    {
        std::pair<QString, QString> found;
        for (const auto &[file, table] : m_layers) {
            toml::node_view<const toml::node> node(table);
            for (const QString &key : path)
                node = node[key.toStdString()];
            if (node.is_string())
                found = {fromUtf8(node.value_or(std::string())), file};
        }
        return found;
    }

    QStringList keysOf(std::string_view name) const
    {
        QStringList keys;
        for (const auto &layer : m_layers) {
            if (const toml::table *table = layer.second[name].as_table()) {
                for (const auto &entry : *table)
                    keys << fromUtf8(entry.first.str());
            }
        }
        return keys;
    }

private:
    std::vector<std::pair<QString, toml::table>> m_layers;
};

/// The address of a provider that Codex knows by itself is its name.
Endpoint endpointOf(const QString &provider, const Layers &layers,
                    const QProcessEnvironment &environment)
{
    if (provider != "openai") {
        const auto [address, file] = layers.find({"model_providers", provider, "base_url"});
        return address.isEmpty() ? Endpoint{provider, layers.find({"model_provider"}).second}
                                 : Endpoint{address, file};
    }
    if (const auto [address, file] = layers.find({"openai_base_url"}); !address.isEmpty())
        return {address, file};
    if (const QString address = environment.value("OPENAI_BASE_URL"); !address.isEmpty())
        return {address, "OPENAI_BASE_URL"};
    if (const auto [address, file] = layers.find({"chatgpt_base_url"}); !address.isEmpty())
        return {address, file};
    return {"OpenAI", Tr::tr("the defaults")};
}

} // namespace

Result<Config> Config::read(const QProcessEnvironment &environment)
{
    const QString folder = agent().configFolder(environment.value(agent().profile().folderVariable),
                                                environment.value("HOME"));
    Layers layers;
    TRY(layers.add("/etc/codex/config.toml"));
    TRY(layers.add(folder + "/config.toml"));
    TRY(layers.add("/etc/codex/managed_config.toml"));
    Config config{.model = layers.find({"model"}).first,
                  .mcpServers = layers.keysOf("mcp_servers")};
    const QString profile = layers.find({"profile"}).first;
    for (const QStringList &path :
         {QStringList{"model_provider"}, QStringList{"profiles", profile, "model_provider"}}) {
        if (const QString chosen = layers.find(path).first; !chosen.isEmpty())
            config.provider = chosen;
    }
    config.endpoint = endpointOf(config.provider, layers, environment);
    config.endpoint.keySource = Tr::tr("%1's own set-up").arg(agent().profile().name);
    return config;
}

QStringList overriding(const QString &key, const QJsonValue &value)
{
    return {"-c", key + '=' + asToml(value)};
}

} // namespace sq::codex
