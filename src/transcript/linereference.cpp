#include "transcript/linereference.h"

#include <QRegularExpression>

namespace sq {

Result<FileLine> FileLine::parse(const QString &where)
{
    static const QRegularExpression reference(R"(\AL(\d{1,18})(?: of part ([1-9]\d{0,3}))?\z)");
    const QRegularExpressionMatch match = reference.match(where);
    const qint64 line = match.captured(1).toLongLong();
    if (line < 1)
        return fail(Tr::tr("“%1” is not a line of a transcript. Lines count from 1.").arg(where),
                    Error::Kind::Usage);
    return FileLine{std::max(match.captured(2).toInt() - 1, 0), line};
}

QString FileLine::text() const
{
    return source == 0 ? QString("L%1").arg(line)
                       : QString("L%1 of part %2").arg(line).arg(source + 1);
}

} // namespace sq
