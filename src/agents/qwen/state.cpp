#include "agents/bridge.h"
#include "agents/qwen/qwen.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sq::qwen {
namespace {

constexpr int firstColumn = 2;

/// The rows of the input's two rules. Nothing else that it draws begins at the left edge like them.
struct Rules
{
    int top = 0;
    int bottom = 0;
};

/// Not by the cursor, which it hides while its terminal lacks the focus.
std::optional<Rules> findRules(const Screen &screen)
{
    static const QRegularExpression opening(R"(\A[>*!](?:\s|\z))");
    const auto ruleAbove = [&](int row) {
        while (--row >= 0 && !screen.rows[row].text.startsWith("─")) {
        }
        return row;
    };
    for (int bottom = ruleAbove(int(screen.rows.size())); bottom > 0; bottom = ruleAbove(bottom)) {
        const int top = ruleAbove(bottom);
        if (top >= 0 && opening.match(screen.rows[top + 1].text).hasMatch())
            return Rules{top, bottom};
    }
    return std::nullopt;
}

/// Only colour tells a suggested prompt from a draft, and themes differ in that. With the focus, a
/// hint is coloured but for the character under the cursor. Without, it has the rule's colour.
bool showsHint(const Screen &screen, const Rules &rules)
{
    const Screen::Row &row = screen.rows[rules.top + 1];
    if (row.text.mid(firstColumn).startsWith("  Type your message"))
        return true;
    const size_t first = row.colours.value(firstColumn);
    // Under a hint that wraps, the cursor can be on another row.
    if (screen.cursor.y() > rules.top && screen.cursor.y() < rules.bottom)
        return screen.cursor.x() == firstColumn && first == 0
               && row.colours.value(firstColumn + 1) != 0;
    return first != 0 && first == screen.rows[rules.bottom].colours.value(0);
}

InputBox inputBox(const Screen &screen, const Rules &rules)
{
    InputBox box;
    for (int row = rules.top + 1; row < rules.bottom; ++row)
        box.shown += screen.rows[row].text.mid(firstColumn) + '\n';
    const QChar endOfDraft(0x200b);
    box.isEmpty = !screen.rows[rules.top + 1].text.startsWith('!')
                  && !box.shown.contains(endOfDraft) && showsHint(screen, rules);
    box.shown.remove(endOfDraft);
    box.text = box.isEmpty ? QString() : box.shown;
    return box;
}

/// No hook announces a turn that a background job, a timer or a retry begins.
bool showsWork(const Probe &probe, int top)
{
    static const QRegularExpression timer(R"(\((?:\d+[hms] )+·)");
    // The timer runs just above the input, where a reply could end in the same words.
    const auto hasTimer = [&](int above) {
        return timer.match(probe.screen.rows.value(top - above).text).hasMatch();
    };
    return probe.title.startsWith("◐") || (!probe.isQuiet && (hasTimer(1) || hasTimer(2)));
}

bool showsChoice(const Probe &probe)
{
    static const QRegularExpression chosen(R"((?m)^[ │]*› +\d+\. )");
    return probe.title.startsWith("✳") || chosen.match(probe.screen.text()).hasMatch();
}

} // namespace

Report reportOn(const Probe &probe)
{
    const std::optional<Activity> told = bridgeReport(probe).activity;
    const std::optional<Rules> rules = findRules(probe.screen);
    Report report{.activity = told,
                  .signal = Tr::tr("Sidequest's hooks in it have told no state.")};
    if (rules)
        report.input = inputBox(probe.screen, *rules);
    if (!report.input && (told == Activity::Waiting || showsChoice(probe))) {
        report.activity = Activity::Waiting;
        report.signal = Tr::tr("It shows a question in place of its input.");
    } else if (told == Activity::Working || told == Activity::Waiting) {
        // No hook tells that a question has been answered.
        report.activity = Activity::Working;
        report.signal = Tr::tr("Its hooks say that a turn is under way.");
    } else if (showsWork(probe, rules.value_or(Rules()).top)) {
        report.activity = Activity::Working;
        report.signal = Tr::tr("Its window title or its screen shows that it is working.");
    } else if (told) {
        report.signal = Tr::tr("Its hooks say that it waits for a prompt.");
    }
    if (report.input && QFileInfo::exists(probe.bridge + '/' + inputFile))
        report.inbox = probe.bridge;
    return report;
}

} // namespace sq::qwen
