#include "base/pattern.h"
#include "base/text.h"
#include "digest/gathering.h"
#include "digest/title.h"

#include <QRegularExpression>

#include <ranges>

namespace sq {
namespace {

void addPlan(const Gathering &from, quint32 index, std::string_view text, Facts &facts)
{
    const QString plan = from.clean(trimmed(text), 30'000);
    if (!plan.isEmpty())
        facts.plans << Quote{from.factAt(index, Role::Plan), Cuttable(plan), planTitle(plan)};
}

/// The title of a ticket that the first requests name and the agent fetched.
void findTickets(const Gathering &from, Facts &facts)
{
    static const Pattern ticket(R"(\b([A-Z]{2,}-\d+)\b|(?:issues/|(?i:issue) #?)(\d+))");
    static const Pattern title(
        R"re(^(?:\{(?:"\w+": ?(?:"(?:[^"\\]|\\.)*"|\d+|null|true|false), ?)*"title": ?"((?:[^"\\]|\\.)+)"|title:\t(.+)))re");
    QStringList keys;
    for (const Words &words : facts.words.mid(0, 2))
        ticket.forEach(words.text.left(300).toStdString(), [&](const Groups &groups) {
            keys << fromUtf8(groups[groups[1].empty() ? 2 : 1]);
        });
    keys.removeDuplicates();
    for (const quint32 call : from.timeline.calls() | std::views::take(keys.isEmpty() ? 0 : 30)) {
        const std::string_view subject = from.conversation.subject(from.entry(call));
        if (!from.succeeded(call) || !subject.contains("issue") || subject.contains("list"))
            continue;
        const std::string output = from.load(from.resultOf(call)).text.substr(0, 2000);
        title.forEach(output, [&](const Groups &groups) {
            const QString before =
                fromUtf8(subject) + ' ' + fromUtf8({output.data(), groups[0].end()});
            const auto key = std::ranges::find_if(keys, [&](const QString &one) {
                return before.contains(QRegularExpression("\\b" + one + "\\b"));
            });
            if (key == keys.end())
                return;
            Remark remark =
                from.remarkAt(from.resultOf(call), groups[groups[1].empty() ? 2 : 1], 200);
            remark.text = *key + ": " + remark.text;
            facts.tickets << remark;
            keys.removeAt(key - keys.begin());
        });
    }
}

} // namespace

void gatherPlans(const Gathering &from, Facts &facts)
{
    for (const Utterance &prompt : from.prompts) {
        const std::string_view text = prompt.text;
        const std::span<const quint32> before =
            Timeline::between(from.timeline.replies(), 0, prompt.index);
        if (from.entry(prompt.index).has(Planned))
            addPlan(from, prompt.index, text.substr(std::min(text.find('\n'), text.size())), facts);
        else if (text == "Implement the plan." && !before.empty()
                 && from.entry(before.back()).has(Planned))
            addPlan(from, prompt.index, from.load(before.back()).text, facts);
    }
    for (const quint32 call : from.timeline.calls()) {
        if (from.entry(call).tool != Tool::Plan || !from.succeeded(call))
            continue;
        // The result has the plan as the user edited it, unless it is only a receipt.
        const std::string proposed = from.load(call).text;
        const std::string approved = from.load(from.resultOf(call)).text;
        const bool isReceipt =
            approved.starts_with("User has approved") || !approved.contains('\n');
        addPlan(from, from.resultOf(call), isReceipt ? proposed : approved, facts);
    }
    std::ranges::sort(facts.plans, {}, &Fact::index);
    if (!facts.plans.isEmpty())
        facts.planCalledOff = from.callingOff(facts.plans.last().index);
    findTickets(from, facts);
}

void comparePlanWithEdits(const Gathering &from, Facts &facts)
{
    // A name counts where it opens a heading or an item, since prose also gives examples.
    static const QRegularExpression subject(
        R"(\A[\s#*|-]*(?:(?:Step )?\d+\w?[.):] *)?\**(?:(?:New )?[Ff]iles?:?\** *|(?:Add|Create|Modify|Update|Edit|Implement|New)\w*:? (?:new |function |file )*)?\**`([\w./-]+\.[a-z]{1,4})(?::[\d-]+)?`)"
        R"(|\A[\s#*-]*(?:(?:Step )?\d+\w?[.):] *)?\**(?:Add|Create|Implement|New) (?:a |new |function |helper |method )*`(\w{5,})\([^`]*`)");
    static const QRegularExpression aside(
        R"(reference|reuse|existing|example|no changes?|not |unchanged|verif|context|e\.g\.)",
        QRegularExpression::CaseInsensitiveOption);
    if (facts.plans.isEmpty() || facts.plans.last().turnsSince > 1 || facts.plans.last().age > 0
        || facts.planCalledOff || facts.last.ending == Ending::Replied
        || facts.last.ending == Ending::Unrecorded)
        return;
    // With the tests clean after the last edit, what was left out was probably meant to be.
    if (facts.lastTest && facts.editedSinceTest.isEmpty() && facts.blockers.isEmpty()
        && !from.edits.empty())
        return;
    QString written;
    for (const EditCall &edit : from.edits | std::views::reverse | std::views::take(300))
        written += fromUtf8(from.load(edit.index).text);
    bool isAside = false;
    for (const Block &block : facts.plans.last().text.blocks()) {
        if (block.type == Block::Type::Heading && block.depth <= 3)
            isAside = aside.match(block.text).hasMatch() && !block.isNumbered();
        const QRegularExpressionMatch match = subject.match(block.text);
        if (isAside || !match.hasMatch()
            || aside.match(block.text.left(match.capturedEnd() + 40)).hasMatch())
            continue;
        const QString name = fileNameOf(match.captured(match.lastCapturedIndex()));
        const auto isIt = [&](const FileChange &file) {
            return fileNameOf(file.path) == name || fileNameOf(file.movedTo) == name;
        };
        if (match.hasCaptured(1) ? std::ranges::none_of(facts.files, isIt)
                                 : !written.contains(name))
            facts.notInEdits << name + (match.hasCaptured(1) ? "" : "()");
    }
    facts.notInEdits.removeDuplicates();
}

} // namespace sq
