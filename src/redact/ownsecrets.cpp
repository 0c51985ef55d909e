#include "redact/ownsecrets.h"

#include "base/files.h"

namespace sq {

OwnSecrets OwnSecrets::parse(const QString &path, const QString &text)
{
    constexpr qsizetype shortest = 4;
    OwnSecrets own;
    int number = 0;
    for (const QString &untrimmed : text.split('\n')) {
        ++number;
        QString line = untrimmed.section(" # ", 0, 0).trimmed();
        if (line.startsWith('/') && line.endsWith("/i"))
            line = "/(?i)" + line.sliced(1).chopped(1);
        if (line.isEmpty() || line == "#" || line.startsWith("# "))
            continue;
        QString mistake;
        if (line.size() > 2 && line.startsWith('/') && line.endsWith('/')) {
            const std::string expression = "(?m)" + line.sliced(1).chopped(1).toStdString();
            // RE2 goes on to quote the pattern, which may be most of a secret.
            const QString cause = Pattern::mistakeIn(expression).section(':', 0, 0);
            if (cause.isEmpty())
                own.m_patterns.push_back(std::make_shared<const Pattern>(expression));
            else
                mistake = Tr::tr("this is not a pattern (%1).").arg(cause);
        } else if (line.size() < shortest) {
            mistake = Tr::tr("a value needs four characters or more.");
        } else {
            own.m_values.push_back(line.toStdString());
        }
        if (!mistake.isEmpty() && own.m_state)
            own.m_state =
                fail(Tr::tr("%1, line %2: %3").arg(path, QString::number(number), mistake));
    }
    return own;
}

Result<QString> OwnSecrets::text(const Home &home)
{
    return isPresent(home.ownSecrets()) ? readText(home.ownSecrets(), megabyte) : QString();
}

OwnSecrets OwnSecrets::read(const Home &home)
{
    const Result<QString> lines = text(home);
    OwnSecrets own = parse(home.ownSecrets(), lines.value_or(QString()));
    if (!lines)
        own.m_state = std::unexpected(lines.error());
    return own;
}

Result<> OwnSecrets::save(const Home &home, const QString &text)
{
    TRY(parse(home.ownSecrets(), text).check());
    return writeFile(home.ownSecrets(), text.trimmed().toUtf8() + '\n');
}

void OwnSecrets::find(std::string_view text, Secrets &found) const
{
    for (const std::string &value : m_values) {
        for (size_t at = text.find(value); at != std::string_view::npos;
             at = text.find(value, at + value.size()))
            found.push_back({text.substr(at, value.size())});
    }
    for (const std::shared_ptr<const Pattern> &pattern : m_patterns) {
        pattern->forEach(text, [&](const Groups &groups) {
            if (!groups[0].empty())
                found.push_back({groups[0]});
        });
    }
}

} // namespace sq
