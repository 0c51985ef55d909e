#pragma once

#include "base/result.h"

#include <QStringList>

namespace sq {

/// settings.ini. Nothing is cached, so a change made by another process shows at once.
class Settings
{
public:
    enum class Type { Choice, Number, Url, Text };

    struct Key
    {
        QString name;
        QString fallback;
        Type type = Type::Text;
        QStringList choices;
    };

    /// `agentSeats` are the ids of the seats that agents offer.
    Settings(QString path, QStringList agentSeats)
        : m_path(std::move(path)), m_agentSeats(std::move(agentSeats))
    {
    }
    QList<Key> keys() const;

    /// Fails with every mistake in the file, one on each line.
    Result<> check() const;
    /// A value that the key does not allow is an error, never a silent default; so is a misspelt
    /// key.
    Result<QString> text(const QString &name) const;
    /// Whether the file gives it a value, be that the default one.
    Result<bool> isSet(const QString &name) const;
    Result<bool> flag(const QString &name) const;
    Result<int> number(const QString &name) const;
    Result<> set(const QString &name, const QString &value) const;

private:
    QString m_path;
    QStringList m_agentSeats;
};

} // namespace sq
