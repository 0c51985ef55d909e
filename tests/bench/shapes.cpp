#include "bench/bench.h"
#include "support/sessionwriter.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>

namespace sq::bench {
namespace {

using namespace test;

/// Sentences of made-up words, so that no two messages are alike.
QString proseOf(qsizetype size, QRandomGenerator &chance)
{
    QString text;
    while (text.size() < size) {
        for (int letter = 0, length = chance.bounded(2, 10); letter < length; ++letter)
            text += QChar('a' + chance.bounded(26));
        text += chance.bounded(12) == 0 ? ". " : " ";
    }
    return text;
}

void writeShortTurns(const QString &path, QRandomGenerator &)
{
    SessionWriter session(path);
    for (int turn = 0; turn < 100'000; ++turn)
        session.user(QString("next is %1").arg(turn)).agent("Done.");
}

void writeLongMessages(const QString &path, QRandomGenerator &chance)
{
    SessionWriter session(path);
    for (int turn = 0; turn < 10'000; ++turn)
        session.user("Never change this. " + proseOf(5000, chance)).agent(proseOf(5000, chance));
}

void writeOnePaste(const QString &path, QRandomGenerator &chance)
{
    SessionWriter(path).user("What is wrong here? " + proseOf(50'000'000, chance)).agent("Little.");
}

/// Gemini's older format: the whole session is one indented object.
void writeOneObject(const QString &path, QRandomGenerator &chance)
{
    QFile file(path);
    if (!file.open(QFile::WriteOnly))
        qFatal("%s", qPrintable(file.errorString()));
    const auto indented = [](const QJsonObject &message) {
        return "\n    " + QJsonDocument(message).toJson().trimmed().replace("\n", "\n    ");
    };
    const QJsonObject response{{"output", QString("x = y + 1\n").repeated(1000)}};
    const QJsonArray result{QJsonObject{{"functionResponse", QJsonObject{{"response", response}}}}};
    file.write("{\n  \"sessionId\": \"one\",\n  \"projectHash\": \"0\",\n  \"messages\": [");
    for (int turn = 0; turn < 10'000; ++turn) {
        const QString id = QString::number(turn);
        const QJsonObject call{{"id", "call" + id},
                               {"name", "read_file"},
                               {"args", QJsonObject{{"file_path", "sum.py"}}},
                               {"status", "success"},
                               {"result", result}};
        file.write((turn > 0 ? "," : "")
                   + indented({{"id", "asks" + id}, {"type", "user"}, {"content", "part " + id}})
                   + ','
                   + indented({{"id", "says" + id},
                               {"type", "gemini"},
                               {"content", proseOf(200, chance)},
                               {"toolCalls", QJsonArray{call}}}));
    }
    file.write("\n  ]\n}\n");
}

} // namespace

void shapes()
{
    const Sandbox box;
    const auto summarizing = [](const QString &file) {
        return spawn({builtProgram("sidequest-cli"), "summarize", "--offline", file});
    };
    const QString hello = SessionWriter(box.path("hello.jsonl")).user("Hi.").agent("Hi.").path();
    const double startUp = timeOf([&] { summarizing(hello); }, 21);
    QRandomGenerator chance(1);
    for (const auto &[name, write] : {std::pair("200,000 short records", &writeShortTurns),
                                      {"20,000 long messages", &writeLongMessages},
                                      {"one paste of 50 MB", &writeOnePaste},
                                      {"one JSON object", &writeOneObject}}) {
        const QString file = box.path(write == &writeOneObject ? "shape.json" : "shape.jsonl");
        write(file, chance);
        reportRatio(QString(name) + ", less start-up / wc -l",
                    timeOf([&] { summarizing(file); }, 15) - startUp,
                    timeOf([&] { spawn({"wc", "-l", file}); }, 15), 10);
        report(QString(name) + ", peak memory", summarizing(file), " MiB", 100);
        QFile::remove(file);
    }
}

} // namespace sq::bench
