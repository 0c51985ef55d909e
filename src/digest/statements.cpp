#include "base/pattern.h"
#include "base/text.h"
#include "digest/cues.h"
#include "digest/gathering.h"

#include <QRegularExpression>

#include <ranges>

namespace sq {
namespace {

template <typename Visit>
void forEachLine(std::string_view text, Visit visit)
{
    bool isFenced = false;
    for (const auto range : std::views::split(text, '\n')) {
        const std::string_view line = trimmed({range.begin(), range.end()});
        if (line.starts_with("```")
            && line.find('`', line.find_first_not_of('`')) == std::string_view::npos)
            isFenced = !isFenced;
        else if (!isFenced && !line.starts_with('>') && !line.starts_with('|'))
            visit(line);
    }
}

struct Statement
{
    Remark remark;
    Cue cue = Cue::Decision;
    double novelty = 0;
};

/// Each sentence that has a cue; with its paragraph, if that is short and has only one.
std::vector<Statement> statementsIn(const Gathering &from, const Utterance &reply,
                                    std::string_view line)
{
    constexpr qsizetype room = 320;
    line = line.substr(0, 3000);
    const auto cueOf = [](const QString &sentence) {
        return sentence.size() < 24                 ? Cue::Count
               : cues::has(Cue::DeadEnd, sentence)  ? Cue::DeadEnd
               : cues::has(Cue::Decision, sentence) ? Cue::Decision
                                                    : Cue::Count;
    };
    const QString unread = Block{.text = fromUtf8(line)}.bare();
    if (std::ranges::all_of(sentencesOf(unread), [&](QStringView sentence) {
            return cueOf(sentence.toString()) == Cue::Count;
        }))
        return {};
    const QString paragraph =
        Block{.text = from.folders.relative(from.redactor.excerpt(reply.text, line))}.bare();
    std::vector<Statement> statements;
    qsizetype end = 0;
    for (const QStringView sentence : sentencesOf(paragraph)) {
        if (const Cue cue = cueOf(sentence.toString()); cue != Cue::Count) {
            statements.push_back(
                {{from.factAt(reply.index), cutLine(sentence.toString(), room)}, cue});
            end = sentence.end() - paragraph.constBegin();
        }
    }
    if (statements.size() == 1 && paragraph.size() <= room) {
        // What follows a decision and its reason is news of the moment.
        Statement &only = statements.front();
        only.remark.text =
            (only.cue == Cue::Decision ? paragraph.left(end) : paragraph).simplified();
    }
    return statements;
}

/// The rarest few of the paragraphs that say so outright, however old.
void findDecisionsAndDeadEnds(const Gathering &from, Facts &facts)
{
    constexpr size_t mostRead = 200;
    constexpr size_t mostKept = 6;
    std::vector<Statement> statements;
    QSet<QString> seen;
    Novelty novelty;
    for (const Utterance &reply : from.replies | std::views::reverse) {
        if (statements.size() >= mostRead || !cues::mayStateSomething(reply.text))
            continue;
        forEachLine(reply.text, [&](std::string_view line) {
            for (const Statement &statement : cues::mayStateSomething(line)
                                                  ? statementsIn(from, reply, line)
                                                  : std::vector<Statement>()) {
                if (seen.contains(statement.remark.text)
                    || (statement.cue == Cue::Decision && from.callingOff(reply.index)))
                    continue;
                seen << statement.remark.text;
                novelty.add(wordsOf(statement.remark.text), reply.ofItsShape);
                statements.push_back(statement);
            }
        });
    }
    for (Statement &statement : statements)
        statement.novelty = novelty.of(wordsOf(statement.remark.text))
                            * (from.isInFocus(statement.remark.text) ? 3 : 1);
    std::ranges::stable_sort(statements, std::greater(), &Statement::novelty);
    statements.resize(std::min(statements.size(), mostKept));
    std::ranges::sort(statements, {},
                      [](const Statement &statement) { return statement.remark.index; });
    for (const Statement &statement : statements)
        (statement.cue == Cue::Decision ? facts.decisions : facts.deadEnds) << statement.remark;
}

void findResolutions(const Gathering &from, Facts &facts)
{
    static const Pattern stems(
        R"((?i)solved|fixed|unblocked|no longer|back up|again|now works|解决|修复|恢复)");
    constexpr qsizetype mostOfOneSide = 30;
    for (const std::vector<Utterance> *messages : {&from.prompts, &from.replies}) {
        const qsizetype most = facts.resolutions.size() + mostOfOneSide;
        for (const Utterance &message : *messages | std::views::reverse) {
            if (facts.resolutions.size() >= most || from.entry(message.index).has(Planned)
                || !stems.matches(message.text))
                continue;
            forEachLine(message.text, [&](std::string_view line) {
                const QString text = stems.matches(line)
                                         ? from.redactor.redact(line.substr(0, 2000)).text()
                                         : QString();
                for (const QStringView view : sentencesOf(text)) {
                    if (const QString sentence = Block{.text = view.toString()}.bare();
                        sentence.size() < 240 && cues::has(Cue::Resolution, sentence))
                        facts.resolutions << sentence;
                }
            });
        }
    }
}

/// Summaries have numbered sections, tags or headings. All become headings.
QList<Block> sectionsOf(QString summary)
{
    static const QRegularExpression afterAnalysis(R"((?:^Summary:|<summary>)(?![\s\S]*^Summary:))",
                                                  QRegularExpression::MultilineOption);
    static const QRegularExpression numbered(
        R"(^(?:#+ )?\**\d+\. \**([A-Z][^\n:*]{5,40}?)\**:?\**(?:$|(?<=[:*]) ))",
        QRegularExpression::MultilineOption);
    static const QRegularExpression opening(R"(^\s*<(\w+?)(?:_(\w+))?>)",
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression closing(R"(</\w+>\s*$)", QRegularExpression::MultilineOption);
    static const QRegularExpression indent(R"(^ {3,4})", QRegularExpression::MultilineOption);
    summary.remove(0, std::max<qsizetype>(afterAnalysis.match(summary).capturedEnd(), 0));
    summary.remove("<state_snapshot>"); // It wraps the whole, and heads no section.
    summary.replace(numbered, "# \\1\n").replace(opening, "# \\1 \\2\n").remove(closing);
    return blocksOf(summary.remove(indent));
}

/// Once work has gone on, what a summary calls current or pending no longer is. Once the user has
/// spoken again, their own words say better what they want.
void findCompaction(const Gathering &from, Facts &facts)
{
    static const Pattern toldElsewhere(R"((?i)all user messages|files and code)");
    static const Pattern secondHand(R"((?i)request and intent)");
    const quint32 index = from.timeline.latestCompaction();
    if (index == Entry::none)
        return;
    const std::vector<quint32> &prompts = from.timeline.prompts();
    const bool hasOwnWords = !prompts.empty() && prompts.front() < index && index < prompts.back();
    const bool isOvertaken = Timeline::between(from.timeline.calls(), index).size()
                                 + Timeline::between(from.timeline.replies(), index).size()
                             > 2;
    const auto isToldElsewhere = [&](const QString &heading) {
        return toldElsewhere.matches(heading) || (hasOwnWords && secondHand.matches(heading));
    };
    QList<Block> kept;
    int skippedLevel = 0;
    int skippedDepth = -1;
    for (const Block &block : sectionsOf(from.clean(from.load(index).text, 40'000))) {
        const bool isStale = isOvertaken && cues::has(Cue::OfTheMoment, block.text);
        if (block.type == Block::Type::Heading) {
            if (skippedLevel == 0 || block.depth <= skippedLevel)
                skippedLevel = isStale || isToldElsewhere(block.text) ? block.depth : 0;
            skippedDepth = -1;
        } else if (skippedDepth < 0 || block.depth <= skippedDepth) {
            skippedDepth = isStale ? block.depth - (block.isLeadIn() ? 1 : 0) : -1;
            if (isStale && block.isLeadIn() && skippedLevel == 0)
                skippedLevel = std::numeric_limits<int>::max();
        }
        if (skippedLevel == 0 && skippedDepth < 0)
            kept << block;
    }
    while (!kept.isEmpty() && kept.last().type == Block::Type::Heading)
        kept.removeLast();
    if (!kept.isEmpty())
        facts.compaction = Quote{from.factAt(index, Role::Compaction), Cuttable(kept)};
}

void findReports(const Gathering &from, Facts &facts)
{
    constexpr qsizetype most = 4;
    for (const quint32 call : from.timeline.calls() | std::views::reverse) {
        if (from.entry(call).tool != Tool::Agent || !from.succeeded(call)
            || facts.reports.size() == most)
            continue;
        const Entry &output = *from.outputOf(call);
        const quint32 index =
            output.has(Background) ? from.timeline.endOfJob(output) : from.resultOf(call);
        if (index == Entry::none)
            continue;
        Quote report = from.quoteAt(index, Role::Report);
        QList<Block> blocks = report.text.blocks();
        // "Here is my report:" says nothing.
        if (blocks.size() > 1 && blocks[0].type == Block::Type::Paragraph
            && blocks[1].type == Block::Type::Heading && blocks[0].text.size() < 200)
            blocks.removeFirst();
        blocks.removeIf([](const Block &block) {
            return block.text.startsWith("agentId:") || block.text.contains("<usage>")
                   || block.text.contains("</usage>") || block.text.startsWith("tool_uses:");
        });
        report.text = Cuttable(blocks);
        report.title = cutLine(from.clean(from.load(call).text, 400), 80);
        if (!blocks.isEmpty() && std::ranges::none_of(blocks.mid(0, 5), [](const Block &block) {
                return block.text.startsWith('{');
            }))
            facts.reports.prepend(report);
    }
}

} // namespace

void gatherStatements(const Gathering &from, Facts &facts)
{
    findDecisionsAndDeadEnds(from, facts);
    findResolutions(from, facts);
    findCompaction(from, facts);
    findReports(from, facts);
}

} // namespace sq
