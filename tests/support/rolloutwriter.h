#pragma once

#include "support/sandbox.h"

#include <QDir>
#include <QJsonDocument>

namespace sq::test {

/// Appends records to a transcript, in Codex's format and in its place.
class RolloutWriter
{
public:
    /// `meta` adds to its first record; `part` is that of a rewound thread.
    RolloutWriter(const Sandbox &box, const QString &id, QJsonObject meta = {},
                  const QString &part = {})
        : m_file(box.path("home/.codex/sessions/")
                 + QDate::currentDate().toString("yyyy/MM/dd/'rollout'-yyyy-MM-dd") + "T10-00-00-"
                 + id + (part.isEmpty() ? "" : '_' + part) + ".jsonl")
    {
        if (!QDir().mkpath(QFileInfo(m_file).path())
            || !m_file.open(QFile::WriteOnly | QFile::Unbuffered))
            qFatal("Cannot write %s", qPrintable(path()));
        m_ordinal = meta.value("history_base")["end_ordinal_exclusive"].toInt();
        meta["id"] = id;
        meta["cwd"] = box.path("app");
        record("session_meta", meta);
    }

    static QString id(int number)
    {
        return QString("01a2ae31-8234-7133-9b90-%1").arg(number, 12, 10, QChar('0'));
    }
    /// For a rollout that goes on from where this one is now.
    QJsonObject asBase() const
    {
        return {{"history_base", QJsonObject{{"thread_id", path().chopped(6).right(36)},
                                             {"end_ordinal_exclusive", m_ordinal}}}};
    }

    RolloutWriter &turn(const QString &prompt, const QString &reply = "Done.")
    {
        record("event_msg", {{"type", "user_message"}, {"message", prompt}});
        return record("event_msg", {{"type", "agent_message"}, {"message", reply}});
    }
    RolloutWriter &tokens(int last, int total, const QJsonObject &limits = {})
    {
        const auto usage = [](int input) {
            return QJsonObject{{"input_tokens", input}, {"output_tokens", 0}};
        };
        const QJsonObject info{{"last_token_usage", usage(last)},
                               {"total_token_usage", usage(total)}};
        return record("event_msg",
                      {{"type", "token_count"}, {"info", info}, {"rate_limits", limits}});
    }
    QString path() const { return m_file.fileName(); }

private:
    RolloutWriter &record(const QString &type, const QJsonObject &payload)
    {
        const QJsonObject line{
            {"timestamp", QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs)},
            {"ordinal", m_ordinal++},
            {"type", type},
            {"payload", payload}};
        m_file.write(QJsonDocument(line).toJson(QJsonDocument::Compact) + '\n');
        return *this;
    }

    QFile m_file;
    int m_ordinal = 0;
};

} // namespace sq::test
