#pragma once

#include "store/messagerecords.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QVariant>

namespace sq {

/// A field as the database holds it: enums by name, lists as JSON, no NULLs.
struct Value
{
    QVariant stored;

    Value(const QString &text) : stored(text.isNull() ? QString("") : text) {}
    Value(const char *text) : Value(QString(text)) {}
    Value(const QJsonArray &list)
        : Value(QString::fromUtf8(QJsonDocument(list).toJson(QJsonDocument::Compact)))
    {
    }
    Value(const QStringList &list) : Value(QJsonArray::fromStringList(list)) {}
    template <std::integral Number>
    Value(Number number) : stored(qint64(number))
    {
    }
    template <typename Enum>
        requires std::is_enum_v<Enum>
    Value(Enum value) : Value(nameOf(value))
    {
    }
};
using Values = std::vector<Value>;

template <typename Field>
void readValue(const QVariant &stored, Field &field)
{
    if constexpr (std::is_enum_v<Field>)
        field = fromName<Field>(stored.toString()).value_or(Field());
    else if constexpr (std::is_same_v<Field, QJsonArray>)
        field = QJsonDocument::fromJson(stored.toByteArray()).array();
    else if constexpr (std::is_same_v<Field, QStringList>)
        field = QJsonDocument::fromJson(stored.toByteArray()).toVariant().toStringList();
    else
        field = stored.value<Field>();
}

/// A record that is read with the state of its message.
template <typename Record>
concept HasDelivery = requires(Record record) { record.delivery; };

/// The column `hold` has the step of a state that has one, and else the reason for a hold.
inline Delivery deliveryOf(const QString &name, const QString &hold)
{
    Delivery found = Delivery::None;
    for (const DeliveryName &one : deliveryNames) {
        if (name != QLatin1String(one.name))
            continue;
        if (!one.step)
            found = one.state;
        else if (hold == QLatin1String(one.step))
            return one.state;
    }
    return found;
}

} // namespace sq
