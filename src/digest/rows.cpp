#include "digest/browsing.h"

namespace sq {
namespace {

bool isAt(const Entry &entry, FileLine place)
{
    return entry.kind != Kind::Link && entry.source == place.source && entry.line == place.line;
}

/// What is shown for a cited line that is no longer part of the conversation, as indexes [from,
/// to).
std::pair<size_t, size_t> citedStretch(const std::deque<Entry> &entries, FileLine place)
{
    const auto cited = std::ranges::find_if(
        entries, [&](const Entry &entry) { return isAt(entry, place) && !entry.has(Dropped); });
    if (cited == entries.end() || cited->isLive())
        return {};
    auto from = size_t(cited - entries.begin());
    size_t to = from + 1;
    const auto goesWithIt = [&](size_t index) {
        return cited->has(Rewound) && !entries[index].isLive();
    };
    while (from > 0 && goesWithIt(from - 1))
        --from;
    while (to < entries.size() && goesWithIt(to))
        ++to;
    return {from, to};
}

QList<ConversationRow> rowsOf(const Conversation &conversation, FileLine cited)
{
    const std::deque<Entry> &entries = conversation.entries();
    const auto [from, to] = citedStretch(entries, cited);
    std::vector<bool> isJoined(entries.size());
    QList<ConversationRow> rows;
    for (size_t index = 0; index < entries.size(); ++index) {
        const Entry &entry = entries[index];
        const bool isCited = index >= from && index < to && !entry.has(Dropped)
                             && (!entry.has(SubAgent) || isAt(entry, cited));
        if (isJoined[index] || !(entry.isLive() || isCited))
            continue;
        const Entry *output = conversation.outputOf(entry);
        if (output)
            isJoined[entry.output] = true;
        rows << ConversationRow{entry, output ? *output : Entry()};
    }
    return rows;
}

qsizetype nearestRow(const QList<ConversationRow> &rows, FileLine place)
{
    qsizetype nearest = -1;
    for (qsizetype index = 0; index < rows.size(); ++index) {
        const Entry &entry = rows[index].entry;
        if (entry.source == place.source && (nearest < 0 || entry.line <= place.line))
            nearest = index;
    }
    return nearest;
}

} // namespace

Result<> completeMap(ConversationMap &map, const QString &where)
{
    const QList<ConversationRow> &rows = map.rows.list;
    for (qsizetype index = 0; index < rows.size(); ++index) {
        if (rows[index].entry.kind == Kind::Prompt && rows[index].entry.isLive())
            map.prompts << index;
    }
    if (where.isEmpty())
        return {};
    const FileLine place = TRY(FileLine::parse(where));
    const auto exact = std::ranges::find_if(rows, [&](const ConversationRow &row) {
        return isAt(row.entry, place) || isAt(row.output, place);
    });
    map.focus = exact != rows.end() ? exact - rows.begin() : nearestRow(rows, place);
    if (exact == rows.end()) {
        const QString remark =
            Tr::tr("There is no message at %1, so the nearest one is shown.").arg(where);
        map.remark = (map.remark + ' ' + remark).trimmed();
    }
    return {};
}

Result<ConversationMap> mapConversation(const SessionFile &file, const QString &where,
                                        const Cancel &cancel)
{
    const FileLine cited = where.isEmpty() ? FileLine() : TRY(FileLine::parse(where));
    const Conversation conversation = TRY(Conversation::read(file, {}, cancel));
    QStringList remarks;
    if (conversation.lacksEarlierPart())
        remarks << Tr::tr("The session began in an earlier file, which has gone.");
    if (conversation.lostLines() > 0)
        remarks << Tr::tr("Skipped %n damaged or overlong line(s) of the transcript.", nullptr,
                          conversation.lostLines());
    ConversationMap map{
        .rows = {.transcript = file.path, .size = file.size, .list = rowsOf(conversation, cited)},
        .remark = remarks.join(' ')};
    TRY(completeMap(map, where));
    return map;
}

} // namespace sq
