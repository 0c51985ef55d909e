#pragma once

#include <QFile>
#include <QJsonObject>

namespace sq::test {

/// Appends records to a transcript, in Claude Code's format.
class SessionWriter
{
public:
    explicit SessionWriter(const QString &path, QString directory = "/work/app",
                           const QString &id = {});

    SessionWriter &user(const QString &text);
    SessionWriter &agent(const QString &text, int tokens = 100);
    SessionWriter &tool(const QString &name, const QJsonObject &input, const QString &output,
                        bool failed = false, const QJsonObject &data = {});
    SessionWriter &shell(const QString &command, const QString &output, bool failed = false);
    SessionWriter &edit(const QString &file);
    SessionWriter &todos(const QStringList &done, const QStringList &open);
    /// A call that the user refuses, with what they typed.
    SessionWriter &declined(const QString &command, const QString &words);
    SessionWriter &midTurn(const QString &words);
    SessionWriter &compact(const QString &summary);
    SessionWriter &endTurn();
    SessionWriter &apiError(const QString &text);
    SessionWriter &raw(const QByteArray &bytes);

    QString tip() const { return m_tip; }
    SessionWriter &rewindTo(const QString &tip);
    QString path() const { return m_file.fileName(); }
    qint64 size() const { return m_file.size(); }

private:
    SessionWriter &record(const QString &type, QJsonObject fields);
    SessionWriter &reply(const QJsonObject &block, int tokens, const QJsonObject &extra = {});

    QFile m_file;
    QString m_directory;
    QString m_id;
    QString m_tip;
};

} // namespace sq::test
