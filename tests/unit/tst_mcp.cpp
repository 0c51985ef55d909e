#include "support/sandbox.h"

using namespace sq;
using namespace sq::test;

/// The MCP server on the wire, in each revision of the protocol.
class TestMcp : public QObject
{
    Q_OBJECT

private slots:
    void aStatelessRequestNeedsNoHandshake();
    void aStatelessRequestIsChecked();
    void aHandshakeGetsAnOlderRevision();
    void batchesAreServedWhereTheRevisionHasThem();
    void toolsSayWhatTheyChange();
};

namespace {

QJsonObject request(int id, const QString &method, const QJsonObject &parameters = {})
{
    return {{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", parameters}};
}

QJsonObject stateless(int id, const QString &method, QJsonObject parameters = {},
                      const QString &version = "2026-07-28")
{
    parameters["_meta"] =
        QJsonObject{{"io.modelcontextprotocol/protocolVersion", version},
                    {"io.modelcontextprotocol/clientCapabilities", QJsonObject()}};
    return request(id, method, parameters);
}

QJsonObject initialize(const QString &version)
{
    return request(0, "initialize", {{"protocolVersion", version}});
}

/// What the server prints, a value for each line.
QList<QJsonValue> replies(const Sandbox &box, const QList<QJsonValue> &lines)
{
    QByteArray input;
    for (const QJsonValue &line : lines)
        input += QJsonDocument::fromVariant(line.toVariant()).toJson(QJsonDocument::Compact) + '\n';
    QList<QJsonValue> values;
    for (const QString &line : box.cli({"mcp"}, {}, input).out.split('\n', Qt::SkipEmptyParts))
        values << Ran{.out = line}.json();
    return values;
}

} // namespace

void TestMcp::aStatelessRequestNeedsNoHandshake()
{
    const Sandbox box;
    box.quest("Kestrel");
    const QList<QJsonValue> got =
        replies(box, {stateless(1, "tools/call", {{"name", "list_quests"}}),
                      stateless(2, "server/discover"), stateless(3, "tools/list")});
    QCOMPARE(got.size(), 3);
    for (const QJsonValue &reply : got) {
        const QJsonValue result = reply["result"];
        QCOMPARE(result["resultType"], "complete");
        QCOMPARE(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "sidequest");
        QCOMPARE(result["ttlMs"].isDouble() && result["cacheScope"].isString(), reply["id"] != 1);
    }
    CHECK_HAS(got[0]["result"]["content"][0]["text"].toString(), "Kestrel");
    QCOMPARE(got[1]["result"]["supportedVersions"][0], "2026-07-28");
    QVERIFY(got[1]["result"]["capabilities"]["tools"].isObject());
}

void TestMcp::aStatelessRequestIsChecked()
{
    const Sandbox box;
    const QJsonObject versionAlone{{"io.modelcontextprotocol/protocolVersion", "2026-07-28"}};
    const QList<QJsonValue> got =
        replies(box, {stateless(1, "tools/list", {}, "2031-01-01"),
                      request(2, "tools/list", {{"_meta", versionAlone}}),
                      request(3, "server/discover"), stateless(4, "ping")});
    QList<int> codes;
    for (const QJsonValue &reply : got)
        codes << reply["error"]["code"].toInt();
    QCOMPARE(codes, QList({-32022, -32602, -32602, -32601}));
    QCOMPARE(got[0]["error"]["data"]["requested"], "2031-01-01");
    QVERIFY(got[0]["error"]["data"]["supported"].toArray().contains("2026-07-28"));
}

void TestMcp::aHandshakeGetsAnOlderRevision()
{
    const Sandbox box;
    const QJsonObject progress{{"_meta", QJsonObject{{"progressToken", 1}}}};
    const QList<QJsonValue> got =
        replies(box, {initialize("2026-07-28"), request(1, "tools/list", progress)});
    QCOMPARE(got.value(0)["result"]["protocolVersion"], "2025-11-25");
    QCOMPARE(got.value(1)["result"].toObject().keys(), QStringList("tools"));
}

void TestMcp::batchesAreServedWhereTheRevisionHasThem()
{
    const Sandbox box;
    const QJsonObject notice{{"method", "notifications/initialized"}};
    const QJsonObject cancel{{"method", "notifications/cancelled"},
                             {"params", QJsonObject{{"requestId", 4}}}};
    const QJsonArray batch{request(1, "tools/list"), notice, request(2, "ping"), 5,
                           request(4, "tools/list"), cancel};
    const QList<QJsonValue> got =
        replies(box, {initialize("2025-03-26"), QJsonArray{notice}, batch, QJsonArray()});
    QCOMPARE(got.size(), 3);
    QCOMPARE(got[1].toArray().size(), 3);
    QVERIFY(got[1][0]["id"] == 1 && got[1][0]["result"]["tools"].isArray());
    QVERIFY(got[1][1]["id"] == 2 && got[1][1]["result"].isObject());
    QCOMPARE(got[1][2]["error"]["code"], -32600);
    QCOMPARE(got[2]["error"]["code"], -32600);

    QCOMPARE(replies(box, {initialize("2025-06-18"), batch}).value(1)["error"]["code"], -32600);
}

void TestMcp::toolsSayWhatTheyChange()
{
    const Sandbox box;
    const QJsonValue reply = replies(box, {request(1, "tools/list")}).value(0);
    QStringList needApproval;
    for (const QJsonValue tool : reply["result"]["tools"].toArray()) {
        const QJsonValue hints = tool["annotations"];
        QCOMPARE(hints["readOnlyHint"].toBool(),
                 !tool["name"].toString().contains(QRegularExpression("write|send")));
        if (hints["destructiveHint"].toBool(true) || hints["openWorldHint"].toBool(true))
            needApproval << tool["name"].toString();
    }
    QCOMPARE(needApproval, QStringList("send_handoff"));
}

QTEST_GUILESS_MAIN(TestMcp)
#include "tst_mcp.moc"
