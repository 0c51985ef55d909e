#include "net/eventstream.h"

namespace sq {

QByteArrayList EventStream::feed(const QByteArray &bytes)
{
    QByteArrayList events;
    qsizetype start = 0;
    for (qsizetype end = bytes.indexOf('\n'); end >= 0;
         start = end + 1, end = bytes.indexOf('\n', start)) {
        QByteArray line = std::exchange(m_line, {}) + bytes.mid(start, end - start);
        if (line.endsWith('\r'))
            line.chop(1);
        if (line.startsWith("data:"))
            m_data += line.mid(line.startsWith("data: ") ? 6 : 5) + '\n';
        else if (line.startsWith("error:")) // Older versions of llama.cpp have this field.
            m_data += "{\"error\":" + line.mid(6) + "}\n";
        else if (line.isEmpty() && !m_data.isEmpty())
            events << std::exchange(m_data, {}).chopped(1);
    }
    m_line += bytes.mid(start);
    return events;
}

} // namespace sq
