#include "support/hub.h"
#include "support/remote.h"

using namespace sq;
using namespace sq::test;

/// tests/data/interface.txt lists all that programs may rely on. Lines are added to it, and never
/// changed or removed.
class TestInterface : public QObject
{
    Q_OBJECT

private slots:
    void whatWasReleasedStays();
    void anotherAgentDropsTheOldOnesChoices();
    void aNewQuestInheritsOnlyWhenAsked();
};

namespace {

/// "where: .path type" for each field. A null could be any type, so it tells only of the name.
void describe(const QString &where, const QJsonValue &value, QSet<QString> &lines)
{
    static const QHash<QJsonValue::Type, QString> types{{QJsonValue::Bool, "boolean"},
                                                        {QJsonValue::Double, "number"},
                                                        {QJsonValue::String, "string"},
                                                        {QJsonValue::Array, "array"},
                                                        {QJsonValue::Object, "object"}};
    lines << where + ' ' + types.value(value.type(), "null");
    for (const auto &item : value.toArray())
        describe(where + "[]", item, lines);
    const QJsonObject object = value.toObject();
    for (const QString &key : object.keys())
        describe(where + '.' + key, object[key], lines);
}

/// From the manual page, which is made from the same table as the parser.
void describeCommands(const Sandbox &box, QSet<QString> &lines)
{
    QString command;
    int place = 0;
    for (const QString &line : box.cli({"manual"}).out.remove("\\&").remove('\\').split('\n')) {
        if (line.startsWith(".SS ")) {
            lines << (command = "command " + line.mid(4));
            place = 0;
        } else if (line.startsWith(".B ") && !command.isEmpty()) {
            const QString names = line.section(' ', 1, 1);
            for (const QString &name : names.split(','))
                lines << command + ": "
                             + (name.startsWith('-') ? name
                                                     : QString("%1 (%2)").arg(name).arg(++place));
            for (const QString &choice : line.section(' ', 2).split('|', Qt::SkipEmptyParts))
                lines << command + ": " + names + '=' + choice;
        }
    }
}

void describeOutputs(const Sandbox &box, QSet<QString> &lines)
{
    const QString transcript = recorded("claude/tools.jsonl");
    const QString project = box.project();
    const Hub hub(box);
    const SshServer server(box);
    const Remote remote(server);
    remote.project();
    box.source();
    box.ok({"project", "set", project, "--run", "true"});
    for (
        const QString &line : QStringList{
            "project add .",
            "project set . --path .",
            "project list",
            "account add spare",
            "account list",
            "agent set mine --command cat --env A=b",
            "agent list",
            "agent remove mine",
            "supervisor set night --context-percent 80",
            "supervisor list",
            "quest create --title Next",
            "quest edit 2 --budget 5",
            "handoff send 1 --to 2 --offline",
            "handoff list --all",
            "handoff show 1",
            "handoff export 1 ../h.md",
            "handoff import ../h.md",
            "handover write T --summary Did --next Go --blocker Stuck --decision Why --file a.py --open-questions Q --agent me",
            "resume --chain 5",
            "retire Stuck",
            "primer 2",
            "journal write J --body Upload --tag t",
            "journal keep 1",
            "journal list",
            "search upload",
            "quest show 1",
            "quest list",
            "quest stop 1",
            "quest backlog 1",
            "quest complete 1",
            "quest restore 1",
            "quest delete 3",
            "import %",
            "note 4 --offline",
            "summarize % --offline",
            "transcript %",
            "transcript % --lines 1-9",
            "recall upload",
            "index",
            "forget %",
            "forget --list",
            "sample",
            "config set storage.retention 7",
            "config get storage.retention",
            "config get",
            "prune",
            "doctor",
            "completion",
            "account remove spare",
            "supervisor remove night",
            "quest say 2 Hello",
            "quest why 2",
            "message withdraw 1",
            "quest dismiss 2",
            "quest changes 2",
            "quest commit 2 -m Work",
            "quest push 2",
            "quest create --title Tree --branch tree --active",
            "quest shell 7",
            "quest run 7",
            "quest setup 7",
            "quest commit 7 -m Work",
            "quest pr 7",
            "quest update 7",
            "quest merge 7",
            "host add box box",
            "host list",
            "host test box",
            "handoff send 1 --new --host box --carry --offline",
            "handoff list --host box",
            "quest list --host box",
            "quest show box:1",
            "host remove box"}) {
        const QStringList words = line.split(' ').replaceInStrings("%", transcript);
        if (line.endsWith("--active"))
            box.useScriptedAgents();
        if (line.startsWith("quest changes") || line == "quest commit 7 -m Work")
            must(writeFile(box.stored(words[2]).directory + "/new.txt", line.toUtf8()));
        const Ran ran = box.cli(words + QStringList("--json"), project);
        if (ran.out.isEmpty())
            qFatal("%s printed nothing: %s", qPrintable(line), qPrintable(ran.err));
        describe("json " + line.section(' ', 0, 1) + ": ", ran.json(), lines);
    }
}

void describeTools(const Sandbox &box, QSet<QString> &lines)
{
    const QJsonValue reply =
        box.cli({"mcp"}, {}, "{\"id\": 1, \"method\": \"tools/list\"}\n").json();
    for (const auto &listed : reply["result"]["tools"].toArray()) {
        const QJsonValue tool = listed;
        const QString name = "mcp " + tool["name"].toString();
        const QJsonObject properties = tool["inputSchema"]["properties"].toObject();
        const QJsonArray required = tool["inputSchema"]["required"].toArray();
        lines << name + " requires: " + required.toVariantList().value(0).toString()
                     + QString(" (%1 in all)").arg(required.size());
        for (const QString &key : properties.keys())
            lines << name + ": " + key + ' ' + properties[key]["type"].toString();
    }
}

} // namespace

void TestInterface::whatWasReleasedStays()
{
    const Sandbox box;
    QSet<QString> present;
    describeCommands(box, present);
    describeOutputs(box, present);
    describeTools(box, present);
    const QStringList listed = textOf(recorded("interface.txt")).split('\n', Qt::SkipEmptyParts);
    const QSet<QString> released(listed.begin(), listed.end());
    const auto report = [](const QSet<QString> &lines, const QString &file) {
        QStringList sorted = lines.values();
        sorted.sort();
        must(writeFile(builtProgram(file), sorted.join('\n').toUtf8() + '\n'));
        return builtProgram(file) + ":\n" + sorted.mid(0, 10).join('\n');
    };
    QVERIFY2(
        present.contains(released),
        qPrintable("Released, but gone. See " + report(released - present, "interface-gone.txt")));
    QVERIFY2(released.contains(present),
             qPrintable("Add to interface.txt the lines of "
                        + report(present - released, "interface-new.txt")));
}

void TestInterface::anotherAgentDropsTheOldOnesChoices()
{
    const Sandbox box;
    box.ok({"account", "add", "spare"});
    const QString quest =
        box.quest("T", {"--model", "opus", "--effort", "max", "--account", "spare"});
    QCOMPARE(box.ok({"quest", "edit", quest, "--agent", "claude"})["model"], "opus");
    const Ran edited = box.ok({"quest", "edit", quest, "--agent", "codex"});
    QCOMPARE(edited["agent"] + edited["model"] + edited["effort"] + edited["account"], "codex");
    QCOMPARE(box.ok({"quest", "edit", quest, "--agent", "gemini", "--model", "pro"})["model"],
             "pro");
}

void TestInterface::aNewQuestInheritsOnlyWhenAsked()
{
    const Sandbox box;
    const QString source = box.source();
    box.ok({"account", "add", "spare", "--agent", "codex"});
    box.ok({"quest", "edit", source, "--agent", "codex", "--account", "spare"});
    box.git(box.project(), {"branch", "topic"});
    must(box.db().run("UPDATE quests SET owns_worktree = 1, branch = 'topic'"));
    const auto describeNew = [&](const Ran &sent) {
        const Quest quest = box.stored(sent["target"]);
        return QStringList{quest.agent, quest.account, nameOf(quest.type), quest.base}.join(' ');
    };
    const Ran plain = box.ok({"handoff", "send", source, "--new"});
    QCOMPARE(describeNew(plain), "claude  checkout ");
    CHECK_HAS(plain.err, "--inherit");
    QCOMPARE(describeNew(box.ok({"handoff", "send", source, "--new", "--inherit"})),
             "codex spare worktree topic");
}

QTEST_GUILESS_MAIN(TestInterface)
#include "tst_interface.moc"
