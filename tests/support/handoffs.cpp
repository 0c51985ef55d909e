#include "support/handoffs.h"

#include "document/markdown.h"

namespace sq::test {

Written::Written(const Sandbox &box, const QString &transcript, const QString &focus)
    : summary(must(summarize({.transcript = transcript, .focus = focus, .offline = true},
                             box.environment().home))),
      document(renderDocument(summary, QDateTime::currentDateTimeUtc()))
{
}

QString Written::operator[](Part part) const
{
    return sectionOf(summary.body, part);
}

QString Written::list(const char *name) const
{
    return summary.carry.lists()[name].toVariant().toStringList().join('\n');
}

QString sectionOf(const QString &document, Part part)
{
    return markdown::outlineOf(document).sections().value(part);
}

} // namespace sq::test
