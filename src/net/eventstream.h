#pragma once

#include <QByteArrayList>

namespace sq {

/// Server-sent events, from bytes that may be split anywhere.
class EventStream
{
public:
    /// The data of each event that these bytes complete.
    QByteArrayList feed(const QByteArray &bytes);
    /// The data of a last event that no blank line followed.
    QByteArrayList finish() { return feed("\n\n"); }
    /// How much is waiting for the end of its line or event.
    qsizetype pending() const { return m_line.size() + m_data.size(); }

private:
    QByteArray m_line;
    QByteArray m_data;
};

} // namespace sq
