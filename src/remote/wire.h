#pragma once

#include "base/home.h"
#include "base/hostid.h"
#include "base/names.h"
#include "redact/redactor.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sq {

class Wire;

/// The fields of one value, on their way into JSON or out of it. A struct crosses if it has
/// `columns()`, or a `describe(Fields &, Struct &)` that names them. An enum crosses by its
/// names, or by number if it has a `lastOf()`.
class Fields
{
public:
    /// A 64-bit number is an id if its name is one of a record, such as "quest".
    template <typename T>
    void operator()(const char *name, T &field);

    bool isReading() const { return m_isReading; }
    Wire &wire() const { return m_wire; }
    /// For what the reader relies on, such as an index that is within its list.
    void require(bool holds) const;

private:
    friend class Wire;
    Fields(Wire &wire, QJsonObject object, bool isReading)
        : m_wire(wire), m_object(std::move(object)), m_isReading(isReading)
    {
    }
    static bool namesId(std::string_view name);

    Wire &m_wire;
    QJsonObject m_object;
    bool m_isReading;
};

/// Values as JSON for one machine, where ids lack that machine's bits. So what a host sends can
/// name only its own records. A missing field keeps its default, and an unknown one is passed over.
class Wire
{
public:
    /// `host` is the machine whose records the values are.
    explicit Wire(Home home, qint64 host = 0, QString name = {})
        : m_home(std::move(home)), m_host(host), m_name(std::move(name))
    {
    }

    qint64 host() const { return m_host; }
    QString hostName() const { return m_name; }
    /// With this machine's own secrets.
    Redactor redactor();
    /// Fails if something that was read or written since it was made cannot cross.
    Result<> check() const;

    QJsonValue writeId(qint64 id);
    qint64 readId(const QJsonValue &json);
    template <typename T>
    QJsonValue write(const T &value);
    template <typename T>
    void read(const QJsonValue &json, T &value);
    template <typename T>
    Result<T> take(const QJsonValue &json)
    {
        T value{};
        read(json, value);
        TRY(check());
        return value;
    }

private:
    friend class Fields;
    template <typename T>
    void visit(Fields &fields, T &value);

    Home m_home;
    qint64 m_host;
    QString m_name;
    std::optional<Redactor> m_redactor;
    /// A few bytes of JSON can stand for a large struct.
    qint64 m_room = qint64(256) * 1024 * 1024;
    bool m_isMalformed = false;
    bool m_namesOtherMachine = false;
};

template <typename T>
concept IsNumbered = requires(T value) { lastOf(value); };
template <typename T>
concept IsOptional = requires(T value) {
    value.has_value();
    value.reset();
};
template <typename T>
concept IsPair = requires(T value) {
    value.first;
    value.second;
};
template <typename T>
concept IsMap = requires(T value) { typename T::mapped_type; };
template <typename T>
concept IsList = requires(T value) { value << typename T::value_type(); };

template <typename T>
void Wire::visit(Fields &fields, T &value)
{
    if constexpr (requires { describe(fields, value); }) {
        describe(fields, value);
    } else if constexpr (IsPair<T>) {
        fields("first", value.first);
        fields("second", value.second);
    } else {
        fields("id", value.id);
        value.columns(fields);
    }
}

template <typename T>
QJsonValue Wire::write(const T &value)
{
    if constexpr (IsNumbered<T>) {
        return int(value);
    } else if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, QString>
                         || std::is_same_v<T, QJsonArray>) {
        return value;
    } else if constexpr (std::is_integral_v<T>) {
        return qint64(value);
    } else if constexpr (std::is_same_v<T, QByteArray>) {
        return QString::fromLatin1(value.toBase64());
    } else if constexpr (std::is_same_v<T, Redacted>) {
        return value.text();
    } else if constexpr (std::is_same_v<T, QDateTime>) {
        return value.isValid() ? QJsonValue(value.toMSecsSinceEpoch()) : QJsonValue();
    } else if constexpr (IsOptional<T>) {
        return value ? write(*value) : QJsonValue();
    } else if constexpr (IsMap<T>) {
        using Item = std::pair<typename T::key_type, typename T::mapped_type>;
        return write(QList<Item>(value.keyValueBegin(), value.keyValueEnd()));
    } else if constexpr (IsList<T>) {
        QJsonArray list;
        for (const auto &item : value)
            list << write(item);
        return list;
    } else {
        Fields fields(*this, {}, false);
        T copy = value;
        visit(fields, copy);
        return fields.m_object;
    }
}

template <typename T>
void Wire::read(const QJsonValue &json, T &value)
{
    if (json.isUndefined() || json.isNull() || m_isMalformed)
        return;
    if constexpr (IsNumbered<T>) {
        value = T(std::clamp(json.toInt(), 0, int(lastOf(value))));
    } else if constexpr (std::is_enum_v<T>) {
        value = fromName<T>(json.toString()).value_or(T());
    } else if constexpr (std::is_same_v<T, bool>) {
        value = json.toBool();
    } else if constexpr (std::is_same_v<T, QString>) {
        value = json.toString();
    } else if constexpr (std::is_same_v<T, QJsonArray>) {
        value = json.toArray();
    } else if constexpr (std::is_integral_v<T>) {
        value = T(json.toInteger());
    } else if constexpr (std::is_same_v<T, QByteArray>) {
        value = QByteArray::fromBase64(json.toString().toLatin1());
    } else if constexpr (std::is_same_v<T, Redacted>) {
        value = redactor().redact(json.toString());
    } else if constexpr (std::is_same_v<T, QDateTime>) {
        value = QDateTime::fromMSecsSinceEpoch(json.toInteger());
    } else if constexpr (IsOptional<T>) {
        value = typename T::value_type();
        read(json, *value);
    } else if constexpr (IsMap<T>) {
        QList<std::pair<typename T::key_type, typename T::mapped_type>> items;
        read(json, items);
        for (const auto &[key, item] : std::as_const(items))
            value.insert(key, item);
    } else if constexpr (IsList<T>) {
        const QJsonArray list = json.toArray();
        m_room -= list.size() * qsizetype(sizeof(typename T::value_type));
        m_isMalformed = m_room < 0;
        for (qsizetype index = 0; index < list.size() && !m_isMalformed; ++index) {
            typename T::value_type item{};
            read(list[index], item);
            value << item;
        }
    } else {
        Fields fields(*this, json.toObject(), true);
        visit(fields, value);
    }
}

template <typename T>
void Fields::operator()(const char *name, T &field)
{
    const QLatin1String key(name);
    if constexpr (std::is_same_v<T, qint64>) {
        if (namesId(name)) {
            if (m_isReading)
                field = m_wire.readId(m_object.value(key));
            else
                m_object.insert(key, m_wire.writeId(field));
            return;
        }
    }
    if (m_isReading)
        m_wire.read(m_object.value(key), field);
    else
        m_object.insert(key, m_wire.write(field));
}

} // namespace sq
