#include "bench/bench.h"
#include "memory/compose.h"
#include "support/generator.h"
#include "transcript/meter.h"

namespace sq::bench {

using namespace test;

void summarize()
{
    const Sandbox box;
    const auto summarizing = [](const QString &file) {
        return spawn({builtProgram("sidequest-cli"), "summarize", "--offline", file});
    };
    const QString small = box.path("small.jsonl");
    const QString large = box.path("large.jsonl");
    generateSession(small, 1, 50 * megabyte);
    generateSession(large, 1, 500 * megabyte);
    const double time = timeOf([&] { summarizing(large); });
    reportRatio("summarize 500 MB / wc -l", time, timeOf([&] { spawn({"wc", "-l", large}); }), 3);
    report("summarize 500 MB, peak memory", summarizing(large), " MiB", 150);
    reportRatio("summarize 500 MB / 50 MB", time, timeOf([&] { summarizing(small); }), 12);

    const auto metering = [](const QString &file) {
        Meter before = advanceMeter({}, file, formatOf("claude"));
        before.requests.clear(); // A stored meter has none.
        QFile grown(file);
        if (grown.open(QFile::Append | QFile::Unbuffered))
            grown.write(must(readFile(recorded("claude/tools.jsonl"))));
        return timeOf([&] { advanceMeter(before, file, formatOf("claude")); }, 51);
    };
    reportRatio("one more turn's figures, 500 MB / 50 MB", metering(large), metering(small), 1.5);
}

void commands()
{
    const Sandbox box;
    const QString source = box.source();
    const Ran sent = box.ok({"handoff", "send", source, "--new"});
    generateSession(box.path("long.jsonl"), 1, megabyte);
    const QString document = box.ok({"summarize", "--offline", box.path("long.jsonl")})["markdown"];
    must(box.store().transaction([&]() -> Result<> {
        for (int number = 0; number < 10'000; ++number) {
            Handoff handoff{
                .project = 1, .title = QString("Handoff %1").arg(number), .file = sent["file"]};
            TRY(recordHandoff(
                box.context(), handoff,
                plainRedactor().redact(
                    document
                    + QString("ticket%1 %2").arg(number).arg(number % 1000 == 0 ? "缓存" : ""))));
        }
        return {};
    }));
    must(box.db().run("PRAGMA wal_checkpoint(TRUNCATE)"));
    const QString cli = builtProgram("sidequest-cli");
    const auto timed = [&](const QStringList &arguments, const QString &input = "/dev/null") {
        return timeOf([&] { spawn(QStringList(cli) + arguments, input); }, 31);
    };
    const double version = timed({"--version"});
    for (const QString words : {"ticket4242", "user prompt", "缓存"})
        reportRatio("search 10,000 handoffs for “" + words + "” / --version",
                    timed({"search", words}), version, 3);
    box.useScriptedAgents();
    qputenv("SIDEQUEST_QUEST", box.quest("Live", {"--active"}).toUtf8());
    for (const QString event : {"SessionStart", "UserPromptSubmit", "Stop"}) {
        must(writeFile(
            box.path("event"),
            QJsonDocument(QJsonObject{{"hook_event_name", event}, {"prompt", "Go on."}}).toJson()));
        reportRatio("hook " + event + " / --version", timed({"hook"}, box.path("event")), version,
                    3);
    }
}

} // namespace sq::bench
