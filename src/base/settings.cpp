#include "base/settings.h"

#include "base/files.h"

#include <QRegularExpression>
#include <QSettings>
#include <QUrl>

namespace sq {
namespace {

Result<Settings::Key> findKey(const QString &name)
{
    QStringList names;
    for (const Settings::Key &key : Settings::keys()) {
        if (key.name.compare(name, Qt::CaseInsensitive) == 0)
            return key;
        names << key.name;
    }
    return fail(
        Tr::tr("There is no setting “%1”. The settings are: %2.").arg(name, names.join(", ")));
}

Result<QString> validated(const Settings::Key &key, const QString &given)
{
    const QString value = given.trimmed();
    const auto refuse = [&](const QString &allowed) {
        return fail(Tr::tr("%1 cannot be “%2”. It takes %3.").arg(key.name, value, allowed));
    };
    switch (key.type) {
    case Settings::Type::Choice:
        if (!key.choices.contains(value, Qt::CaseInsensitive))
            return refuse(Tr::tr("one of: %1").arg(key.choices.join(", ")));
        return value.toLower();
    case Settings::Type::Number:
        if (bool isNumber = false; value.toInt(&isNumber) < 0 || !isNumber)
            return refuse(Tr::tr("a whole number"));
        break;
    case Settings::Type::Url:
        if (const QUrl url(value);
            !value.isEmpty() && (!url.scheme().startsWith("http") || url.host().isEmpty()))
            return refuse(Tr::tr("an address that starts with http:// or https://"));
        break;
    case Settings::Type::Text:
        break;
    }
    return value;
}

/// The spellings that the file has for a key: `[Storage] Retention` is `storage.retention`.
QStringList spellings(const QSettings &file, const QString &name)
{
    QStringList found = file.allKeys();
    found.removeIf([&](QString stored) { return stored.replace('/', '.').toLower() != name; });
    return found;
}

Error atLine(const QString &path, const QString &linePattern, const QString &message)
{
    const QRegularExpression pattern(linePattern, QRegularExpression::CaseInsensitiveOption);
    const qsizetype index = readText(path).value_or(QString()).split('\n').indexOf(pattern);
    return {Tr::tr("%1, line %2: %3").arg(path, QString::number(index + 1), message)};
}

} // namespace

QList<Settings::Key> Settings::keys()
{
    const QStringList flag{"true", "false"};
    const QStringList seats{"anthropic", "claude-code", "openai", "built-in"};
    return {
        {"storage.retention", "30", Type::Choice, {"7", "30", "90", "never"}},
        {"privacy.memory", "true", Type::Choice, flag},
        {"privacy.local-only", "false", Type::Choice, flag},
        {"privacy.approved-seats", ""},
        {"memory.quiet-minutes", "30", Type::Number},
        {"memory.daily-seat-cap", "0", Type::Number},
        {"seats.primary", "auto", Type::Choice, QStringList("auto") + seats},
        {"seats.secondary", "none", Type::Choice, QStringList("none") + seats},
        {"anthropic.base-url", "https://api.anthropic.com", Type::Url},
        {"anthropic.version", "2026-10-21"},
        {"anthropic.workspace", ""},
        {"openai.base-url", "http://localhost:11434/v1", Type::Url},
        {"openai.model", ""},
        {"openai.max-characters", "24000", Type::Number},
        {"github.api-url", "", Type::Url},
        {"window.notifications", "true", Type::Choice, flag},
        {"window.language", "system", Type::Choice, {"system", "en", "zh_cn"}},
        {"window.theme", "system", Type::Choice, {"system", "light", "dark"}},
    };
}

Result<QString> Settings::text(const QString &name) const
{
    const Key key = TRY(findKey(name));
    const QSettings file(m_path, QSettings::IniFormat);
    const QStringList stored = spellings(file, key.name);
    if (file.status() == QSettings::FormatError) {
        return std::unexpected(atLine(m_path, R"(\s*([^\s;\[][^=]*|\[[^\]]*))",
                                      Tr::tr("expected “[section]” or “name = value”.")));
    }
    if (stored.isEmpty())
        return key.fallback;
    Result<QString> value = validated(key, file.value(stored.last()).toStringList().join(','));
    if (!value)
        return std::unexpected(
            atLine(m_path, ".*\\b" + key.name.section('.', 1) + "\\s*=.*", value.error().message));
    return value;
}

Result<bool> Settings::flag(const QString &name) const
{
    return TRY(text(name)) == "true";
}

Result<int> Settings::number(const QString &name) const
{
    return TRY(text(name)).toInt();
}

Result<> Settings::set(const QString &name, const QString &value) const
{
    const Key key = TRY(findKey(name));
    const QString checked = TRY(validated(key, value));
    if (!QFile::exists(m_path))
        TRY(writeFile(m_path, {}));
    QSettings file(m_path, QSettings::IniFormat);
    for (const QString &spelling : spellings(file, key.name))
        file.remove(spelling);
    file.setValue(QString(key.name).replace('.', '/'), checked);
    file.sync();
    if (file.status() == QSettings::AccessError)
        return fail(Tr::tr("Could not write %1.").arg(m_path));
    return {};
}

} // namespace sq
