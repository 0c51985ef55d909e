#include "remote/mirror.h"

#include "base/text.h"
#include "remote/protocol.h"

namespace sq {
namespace {

constexpr qint64 largest = 64 * megabyte;
constexpr qint64 overheadOfRow = 200;

} // namespace

QJsonObject Mirror::update(const QHash<QString, QJsonObject> &rows)
{
    QVariantMap changes;
    Rows before = std::exchange(m_rows, {});
    for (const auto &[name, row] : rows.asKeyValueRange()) {
        m_rows[name] = protocol::compact(row);
        if (before.take(name) != m_rows[name])
            changes[name] = row;
    }
    for (const QString &name : before.keys())
        changes[name] = QVariant();
    return QJsonObject::fromVariantMap(changes);
}

Result<> Mirror::apply(const QJsonObject &changes)
{
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        const QString name = oneLine(change.key(), 40);
        if (m_rows.contains(name))
            m_size -= m_rows.take(name).size() + overheadOfRow;
        if (change->isObject())
            m_size += (m_rows[name] = protocol::compact(change->toObject())).size() + overheadOfRow;
        if (m_size > largest) {
            *this = {};
            return fail(Tr::tr("Its list of quests is larger than %1.").arg(sizeText(largest, 0)));
        }
    }
    return {};
}

Result<> Mirror::save(const QString &file, const QJsonObject &about) const
{
    QByteArray text = protocol::compact(about) + '\n';
    for (const auto &[name, row] : m_rows.asKeyValueRange())
        text += name.toUtf8() + '\t' + row + '\n';
    return writeFile(file, text);
}

QJsonObject Mirror::load(const QString &file)
{
    const QByteArrayList lines = readFile(file, largest).value_or(QByteArray()).split('\n');
    for (const QByteArray &line : lines.mid(1)) {
        if (const qsizetype tab = line.indexOf('\t'); tab > 0)
            m_size += (m_rows[QString::fromUtf8(line.left(tab))] = line.mid(tab + 1)).size()
                      + overheadOfRow;
    }
    return QJsonDocument::fromJson(lines.value(0)).object();
}

} // namespace sq
