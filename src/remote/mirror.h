#pragma once

#include "base/result.h"

#include <QHash>
#include <QJsonObject>

namespace sq {

/// A host's overview as named rows of JSON, of which only those that change cross.
class Mirror
{
public:
    using Rows = QHash<QString, QByteArray>;

    const Rows &rows() const { return m_rows; }

    /// At the host: takes the new rows, and returns those that differ, with null for one that has
    /// gone.
    QJsonObject update(const QHash<QString, QJsonObject> &rows);
    /// At the other end: takes those. Fails if the whole grows past 64 MB.
    Result<> apply(const QJsonObject &changes);

    /// Keeps it for when the host cannot be reached.
    Result<> save(const QString &file, const QJsonObject &about) const;
    /// Returns what was saved about it, which is empty if nothing was.
    QJsonObject load(const QString &file);

private:
    Rows m_rows;
    qint64 m_size = 0;
};

} // namespace sq
