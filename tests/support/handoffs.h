#pragma once

#include "support/sandbox.h"
#include "support/sessionwriter.h"
#include "writer/summarize.h"

namespace sq::test {

/// What the built-in writer makes of a transcript.
struct Written
{
    Written(const Sandbox &box, const QString &transcript, const QString &focus = {});

    /// The text under a heading.
    QString operator[](Part part) const;
    /// One of the five lists, an item a line.
    QString list(const char *name) const;

    Summary summary;
    QString document;
};

QString sectionOf(const QString &document, Part part);

/// Gives each test a session that has one request so far.
class RecordTest : public QObject
{
    Q_OBJECT

protected slots:
    void init();
    void cleanup();

protected:
    Written written() const { return {*m_box, m_session->path()}; }
    /// An edit call.
    void replace(const QString &file, const QString &before, const QString &after,
                 const QString &original = {});
    void dropLastRecord() const;

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<SessionWriter> m_session;
    // NOLINTEND(misc-non-private-member-variables-in-classes)
};

} // namespace sq::test
