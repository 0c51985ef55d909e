#include "support/handoffs.h"

#include "document/markdown.h"

namespace sq::test {

Written::Written(const Sandbox &box, const QString &transcript, const QString &focus)
    : summary(must(summarize(
          {.transcript = must(findConversation(transcript)), .focus = focus, .offline = true},
          seatsOf(box.installation()), plainRedactor()))),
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

void RecordTest::init()
{
    m_box = std::make_unique<Sandbox>();
    m_session = std::make_unique<SessionWriter>(m_box->path("s.jsonl"));
    m_session->user("Get it green.");
}

void RecordTest::cleanup()
{
    m_session.reset();
    m_box.reset();
}

void RecordTest::replace(const QString &file, const QString &before, const QString &after,
                         const QString &original)
{
    m_session->tool(
        "Edit", {{"file_path", "/work/app/" + file}, {"old_string", before}, {"new_string", after}},
        "Updated.", false, {{"originalFile", original}});
}

void RecordTest::dropLastRecord() const
{
    QFile file(m_session->path());
    QVERIFY(file.resize(must(readFile(file.fileName())).chopped(1).lastIndexOf('\n') + 1));
}

} // namespace sq::test
