#include "agents/opencode/opencode.h"
#include "base/files.h"
#include "transcript/json.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sq::opencode {
namespace {

/// Copies values of a JSON text each onto one line: the one on which it starts, or else the next.
class Flattener
{
public:
    explicit Flattener(std::string_view text) : m_counted(text.begin()) {}

    void add(std::string_view value)
    {
        m_behind += std::count(m_counted, value.begin(), '\n');
        m_counted = value.begin();
        for (; m_behind > 0; --m_behind)
            m_lines += '\n';
        addAtOnce(value);
    }

    void addAtOnce(std::string_view value)
    {
        m_lines += QByteArray(value.data(), qsizetype(value.size())).replace('\n', ' ') + '\n';
        --m_behind;
    }

    QByteArray lines() const { return m_lines; }

private:
    std::string_view::const_iterator m_counted;
    qsizetype m_behind = 0;
    QByteArray m_lines;
};

std::string_view textOf(json::Value &value)
{
    simdjson::ondemand::object object = value.get_object();
    return object.raw_json().value();
}

QByteArray flatten(const simdjson::padded_string &text)
{
    simdjson::ondemand::parser parser;
    simdjson::ondemand::document document = parser.iterate(text);
    json::Value root = document.get_value();
    Flattener flattener(text);
    std::string session;
    json::fields(root, [&](std::string_view key, json::Value &value) {
        if (key == "info") {
            session = "{\"session\":" + std::string(textOf(value)) + '}';
            flattener.addAtOnce(session);
        } else if (key == "messages") {
            json::items(value, [&](json::Value &message) { flattener.add(textOf(message)); });
        }
    });
    flattener.addAtOnce(session);
    return flattener.lines();
}

} // namespace

bool isExport(const QString &path)
{
    static const QRegularExpression start(R"(\A\s*\{\s*"info":\s*\{\s*"id":\s*"ses_)");
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly)
           && start.match(QString::fromLatin1(file.read(100))).hasMatch();
}

Result<QByteArray> renderExport(const QString &path)
{
    const QByteArray text = TRY(readFile(path, 1024 * megabyte));
    try {
        return flatten(simdjson::padded_string(text.constData(), size_t(text.size())));
    } catch (const simdjson::simdjson_error &) {
        return fail(
            Tr::tr("The export %1 is cut off or damaged. Write it again with “opencode export”.")
                .arg(path));
    }
}

} // namespace sq::opencode
