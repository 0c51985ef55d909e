#include "base/settings.h"

#include "base/files.h"
#include "base/platform.h"

#include <QRegularExpression>
#include <QUrl>
#include <numeric>

namespace sq {
namespace {

Result<Settings::Key> findKey(const QList<Settings::Key> &keys, const QString &name)
{
    QStringList names;
    for (const Settings::Key &key : keys) {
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

/// How many letters must be changed, added or dropped to make one the other.
qsizetype distanceBetween(const QString &a, const QString &b)
{
    std::vector<qsizetype> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        qsizetype diagonal = row[0]++;
        for (qsizetype at = 0; at < b.size(); ++at) {
            const qsizetype changed = diagonal + (letter == b[at] ? 0 : 1);
            diagonal =
                std::exchange(row[at + 1], std::min({changed, row[at] + 1, row[at + 1] + 1}));
        }
    }
    return row.back();
}

/// The key that a misspelt or misplaced name stands for, or an empty string.
QString meantBy(const QString &name, const QList<Settings::Key> &keys)
{
    const auto distance = [&](const Settings::Key &key) {
        return std::pair(distanceBetween(name.section('.', -1), key.name.section('.', -1)),
                         distanceBetween(name.section('.', 0, 0), key.name.section('.', 0, 0)));
    };
    const Settings::Key nearest = std::ranges::min(keys, {}, distance);
    return distance(nearest).first * 3 <= nearest.name.section('.', -1).size() ? nearest.name
                                                                               : QString();
}

QString withoutComment(const QString &text)
{
    static const QRegularExpression comment(R"((?:\s|(?<=\]))[#;])");
    return text.section(comment, 0, 0).trimmed();
}

/// settings.ini as its lines, so that a mistake has a line number and comments survive a change.
struct IniFile
{
    QStringList lines;
    QHash<QString, qsizetype> sections; ///< The line of each.
    QMap<QString, qsizetype> places;    ///< The line of each "section.name".
    QList<qsizetype> repeats;           ///< Lines that override an earlier one.

    static Result<IniFile> read(const QString &path)
    {
        const QString text = isPresent(path) ? TRY(readText(path)) : QString();
        IniFile file{text.split('\n')};
        QString section;
        for (qsizetype index = 0; index < file.lines.size(); ++index) {
            const QString line =
                withoutComment(file.lines[index].trimmed()).toLower().replace('_', '-');
            if (line.isEmpty() || line.startsWith(';') || line.startsWith('#'))
                continue;
            if (line.startsWith('[') && line.endsWith(']')) {
                section = line.sliced(1).chopped(1).trimmed();
                file.sections[section] = index;
            } else if (const QString name = line.section('=', 0, 0).trimmed(); line.contains('=')) {
                const QString key = name.contains('.') ? name : section + '.' + name;
                if (file.places.contains(key))
                    file.repeats << index;
                file.places[key] = index;
            } else {
                return mistake(path, index, Tr::tr("expected “[section]” or “name = value”."));
            }
        }
        return file;
    }

    /// The lines that name no setting, each with the one that it may be meant for.
    QMap<qsizetype, QString> strays(const QList<Settings::Key> &keys) const
    {
        QMap<qsizetype, QString> found;
        for (const auto &[name, index] : places.asKeyValueRange()) {
            if (std::ranges::count(keys, name, &Settings::Key::name) == 0)
                found.insert(index, meantBy(name, keys));
        }
        return found;
    }

    std::unexpected<Error> stray(const QString &path, qsizetype index, const QString &meant) const
    {
        const QString name = lines[index].section('=', 0, 0).trimmed();
        return mistake(
            path, index,
            meant.isEmpty()
                ? Tr::tr(
                      "there is no setting “%1”. Remove the line; “sidequest-cli config get” lists the settings.")
                      .arg(name)
                : Tr::tr(
                      "there is no setting “%1” there. Make it “%2” under [%3], or remove the line.")
                      .arg(name, meant.section('.', 1), meant.section('.', 0, 0)));
    }

    static std::unexpected<Error> mistake(const QString &path, qsizetype index, const QString &what)
    {
        return fail(Tr::tr("%1, line %2: %3").arg(path, QString::number(index + 1), what));
    }
};

} // namespace

QList<Settings::Key> Settings::keys() const
{
    const QStringList flag{"true", "false"};
    const QStringList seats =
        QStringList("anthropic") + m_agentSeats + QStringList{"openai", "built-in"};
    return {
        {"storage.retention", "30", Type::Choice, {"7", "30", "90", "never"}},
        {"privacy.memory", "true", Type::Choice, flag},
        {"privacy.local-only", "false", Type::Choice, flag},
        {"privacy.index", "ask", Type::Choice, {"ask", "true", "false"}},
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
        {"window.terminal-font", ""},
        {"window.editor", ""},
    };
}

Result<QString> Settings::text(const QString &name) const
{
    const Key key = TRY(findKey(keys(), name));
    const IniFile file = TRY(IniFile::read(m_path));
    const qsizetype place = file.places.value(key.name, -1);
    if (place < 0) {
        // The default may be just what the user meant to turn off.
        const qsizetype misspelt = file.strays(keys()).key(key.name, -1);
        return misspelt < 0 ? Result<QString>(key.fallback)
                            : file.stray(m_path, misspelt, key.name);
    }
    const QString stored = withoutComment(file.lines[place].section('=', 1));
    const bool quoted = stored.size() > 1 && stored.startsWith('"') && stored.endsWith('"');
    Result<QString> value = validated(key, quoted ? stored.sliced(1).chopped(1) : stored);
    return value ? value : IniFile::mistake(m_path, place, value.error().message);
}

Result<> Settings::check() const
{
    const IniFile file = TRY(IniFile::read(m_path));
    QStringList mistakes;
    const QMap<qsizetype, QString> strays = file.strays(keys());
    for (const auto &[index, meant] : strays.asKeyValueRange())
        mistakes << file.stray(m_path, index, meant).error().message;
    for (const qsizetype index : file.repeats)
        mistakes << IniFile::mistake(m_path, index,
                                     Tr::tr("an earlier line sets this too. Remove one of them."))
                        .error()
                        .message;
    for (const Key &key : keys()) {
        if (const Result<QString> value = text(key.name); !value)
            mistakes << value.error().message;
    }
    mistakes.removeDuplicates();
    return mistakes.isEmpty() ? Result<>() : fail(mistakes.join('\n'));
}

Result<bool> Settings::isSet(const QString &name) const
{
    const bool hasValue = !TRY(text(name)).isEmpty();
    return hasValue && TRY(IniFile::read(m_path)).places.contains(name);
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
    const Key key = TRY(findKey(keys(), name));
    const QString checked = TRY(validated(key, value)).simplified();
    const auto lock = TRY(platform::FileLock::take(m_path + ".lock", 2000));
    IniFile file = TRY(IniFile::read(m_path));
    const QString section = key.name.section('.', 0, 0);
    const QString line = key.name.section('.', 1) + '=' + checked;
    if (const qsizetype place = file.places.value(key.name, -1); place >= 0)
        file.lines[place] = file.lines[place].section('=', 0, 0) + '=' + checked;
    else if (file.sections.contains(section))
        file.lines.insert(file.sections[section] + 1, line);
    else
        file.lines << '[' + section + ']' << line;
    return writeFile(m_path, file.lines.join('\n').trimmed().toUtf8() + '\n');
}

} // namespace sq
