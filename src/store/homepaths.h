#pragma once

#include <QVariant>

namespace sq {

/// Begins the line of a description that points at a stored handoff.
inline const QLatin1String referenceOpening("Read the handoff first: ");

/// In a record every path is absolute. In the database, one within the home is relative to it.
class HomePaths
{
public:
    /// What a column holds.
    enum class Kind {
        Other,
        File,     ///< As Home names it.
        Resolved, ///< With the links in it resolved.
        Files,
        ResolvedList,
        Description,
    };

    explicit HomePaths(const QString &root);
    static Kind kindOf(QStringView column);

    QString root() const { return m_root; }
    QString relative(const QString &path) const;
    QVariant stored(Kind kind, const QVariant &value) const;
    QVariant loaded(Kind kind, const QVariant &value) const;

private:
    QString m_root;
    QString m_resolved;
};

} // namespace sq
