#include "support/generator.h"

#include "support/sessionwriter.h"

#include <QRandomGenerator>

namespace sq::test {
namespace {

class Generator
{
public:
    Generator(const QString &path, quint32 seed, qint64 bytes)
        : m_session(path), m_random(seed), m_bytes(bytes)
    {
    }
    Planted generate();

private:
    QString pick(const QStringList &choices) { return choices[m_random.bounded(choices.size())]; }
    QString word()
    {
        return pick({"order", "invoice", "ledger", "cart", "tenant", "export", "report", "queue",
                     "mailer", "search", "profile", "coupon"});
    }
    QString file() { return "src/" + word() + '/' + word() + ".py"; }
    QString randomText(int length);
    /// One of the wordings, filled in and remembered as a fact.
    QString plant(const QString &kind, const QStringList &wordings);
    QString secret(const QString &prefix, int length)
    {
        return m_planted.secrets.emplace_back(prefix + randomText(length));
    }
    void routineTurn();
    QList<std::function<void()>> middle();
    void finish();

    SessionWriter m_session;
    QRandomGenerator m_random;
    qint64 m_bytes;
    Planted m_planted;
    int m_turn = 0;
};

QString Generator::randomText(int length)
{
    const QString letters = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789";
    QString text = "x7Q";
    while (text.size() < length)
        text += letters[m_random.bounded(letters.size())];
    return text;
}

QString Generator::plant(const QString &kind, const QStringList &wordings)
{
    QString text = pick(wordings).replace("%1", word());
    m_planted.facts.append({kind, text});
    return text;
}

void Generator::routineTurn()
{
    const QString path = file();
    m_session.user(pick({"ok, go on", "continue", "looks good", "yes", "thanks, next one",
                         "Now tidy up " + path, "Can you check " + path + " as well?",
                         "Add a docstring to the " + word() + " helper.", "run the linter again",
                         QString("Carry on with step %1.").arg(++m_turn)}));
    QString listing;
    // Large sessions are mostly tool output, in lines of a few kilobytes to a few dozen.
    for (qint64 line = 0, size = std::min<qint64>(m_bytes / 1500, 8000 + m_random.bounded(40'000));
         listing.size() < size; ++line)
        listing += QString::number(line) + "\t    total = compute_" + word()
                   + "(items, \"net\") + offset  # keep in step\n";
    m_session.tool("Read", {{"file_path", "/work/app/" + path}}, listing);
    if (m_random.bounded(3) == 0)
        m_session.edit(path);
    if (m_random.bounded(6) == 0)
        m_session.shell("grep -rn unused_" + word() + " src", "", true);
    m_session.agent(
        pick({"I read %1 and it looks fine.", "Updated %1.", "That is done for %1. Moving on.",
              "I checked %1; nothing else needs changing there."})
            .arg(path));
}

QList<std::function<void()>> Generator::middle()
{
    return {
        [this] {
            m_session
                .user(plant("correction",
                            {"No, the %1 timeout is 45 seconds, not 30.",
                             "Actually, use UTC for the %1 dates instead of local time.",
                             "That's wrong: %1 ids are strings here.",
                             "Wait, the %1 totals have to be in cents.",
                             "I meant the %1 table on the replica."}))
                .agent("Changed.");
        },
        [this] {
            m_session.user("go on")
                .declined("git push origin main",
                          plant("declined", {"we only push from the release box",
                                             "leave the remote alone until Friday",
                                             "use a draft branch for the %1 work"}))
                .agent("Understood.");
        },
        [this] {
            m_session.user("next")
                .shell("ls", "src")
                .midTurn(plant("mid-turn",
                               {"keep the old %1 endpoint working too",
                                "the %1 fixtures live in qa/data", "btw staging is down today"}))
                .agent("Noted.");
        },
        [this] {
            m_session.user("continue")
                .agent(
                    "I compared both. "
                    + plant(
                        "decision",
                        {"I decided to store %1 state in Postgres because Redis is not persisted here.",
                         "Going with a token bucket for %1, since bursts are expected.",
                         "I chose polling over webhooks because the %1 vendor drops events.",
                         "We'll use advisory locks rather than a mutex, as %1 runs on two hosts."}));
        },
        [this] {
            m_session.user("ok").agent(
                plant(
                    "dead end",
                    {"I tried caching the %1 query, but it didn't help: the planner ignores the index.",
                     "Batching the %1 writes turned out to be a dead end, as the driver splits them again.",
                     "Raising the pool size did not work; the %1 lock is the bottleneck."})
                + " I have reverted that.");
        },
        [this] {
            m_session.user("yes")
                .edit(plant("edited file", {"lib/%1_limits.py", "core/%1_retry.py"}))
                .agent("Done.");
        },
        [this] {
            m_session.user("yes")
                .shell(pick({"sed -i 's/30/45/' %1", "echo 'retries: 5' >> %1"})
                           .arg(plant("shell edit", {"config/%1.yaml", "deploy/%1.conf"})),
                       "")
                .agent("Done.");
        },
        [this] {
            m_planted.fixedError = "ModuleNotFoundError: No module named 'yamlish'";
            m_session.user("build it")
                .shell("make build", m_planted.fixedError, true)
                .shell("pip install yamlish", "Installed.")
                .shell(pick({"make build", "cd /work/app && make build && echo built"}), "ok")
                .agent("It builds.");
        },
        [this] {
            m_session.user("Use this key for now: " + secret("sk-ant-api03-", 80))
                .shell("cat .env", "DB_PASSWORD=" + secret("", 14)
                                       + "\nURL=postgres://app:" + secret("", 12) + "@db/app")
                .agent("I will use " + secret("ghp_", 36) + " for GitHub.");
        },
        [this] {
            m_session.compact(
                "This session is being continued from a previous conversation. Summary: routine clean-up of several modules.");
        },
        [this] {
            const QString tip = m_session.tip();
            m_planted.rewoundPlan = "GraphQL gateway";
            m_session.user("Instead, rewrite it all as a GraphQL gateway.")
                .todos({}, {"Build the GraphQL gateway"})
                .agent("I decided on a GraphQL gateway because you asked.")
                .rewindTo(tip);
        },
    };
}

void Generator::finish()
{
    const QString first = plant("to-do", {"Backfill the %1 rows", "Add a metric for %1 retries"});
    const QString second = plant("to-do", {"Document the new %1 flag", "Remove the %1 shim"});
    m_session.user("where are we?").todos({"Read the code"}, {first, second});
    m_planted.failingCommand = plant("failing command", {"pytest tests/test_%1.py -x",
                                                         "npm test -- %1", "cargo test %1_limits"});
    const QString noise = QString("collecting and running the suite\n").repeated(200);
    m_session.shell(m_planted.failingCommand,
                    noise
                        + plant("error", {"AssertionError: expected 429 but got 200",
                                          "TypeError: cannot read %1 of undefined",
                                          "error[E0308]: mismatched types in %1"})
                        + '\n' + noise,
                    true);
    m_session.agent("One test still fails. "
                    + plant("question", {"Should admins be exempt from the %1 limit?",
                                         "Do you want the old %1 rows migrated or dropped?"}));
    for (int turns = m_random.bounded(4); turns > 0; --turns)
        routineTurn();
    m_session
        .user(plant("last prompt", {"Show me the plan before you change anything else.",
                                    "Write down what is left for the %1 work."}))
        .agent("I will.");
}

Planted Generator::generate()
{
    const QString goal =
        plant("goal", {"Add rate limiting to the %1 API.", "We need to move the %1 job off cron.",
                       "Please make %1 imports resumable."});
    m_session
        .user(goal + ' '
              + plant("definition of done",
                      {"Done means the load test passes at 500 rps.",
                       "It is finished when CI is green and the docs say how."}))
        .agent("Starting.");
    for (int turns = m_random.bounded(1, 6); turns > 0; --turns)
        routineTurn();
    m_session
        .user(plant("prohibition",
                    {"Never touch the %1 migrations.", "Do not add any new dependency for %1.",
                     "Please leave vendor/%1 alone.",
                     "Whatever you do, don't rename the public %1 fields."}))
        .agent("Understood.");
    QList<std::function<void()>> events = middle();
    std::ranges::shuffle(events, m_random);
    for (qsizetype index = 0; index <= events.size(); ++index) {
        while (m_session.size() < m_bytes * (index + 1) / (events.size() + 1))
            routineTurn();
        if (index < events.size())
            events[index]();
    }
    finish();
    return m_planted;
}

} // namespace

Planted generateSession(const QString &path, quint32 seed, qint64 bytes)
{
    return Generator(path, seed, bytes).generate();
}

} // namespace sq::test
