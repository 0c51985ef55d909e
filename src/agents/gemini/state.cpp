#include "agents/gemini/running.h"
#include "agents/jsonsettings.h"

#include <QRegularExpression>

// Gemini takes hooks only from the user's settings and from files that root owns, so a launch can
// add none. That leaves its title and its screen.
namespace sq::gemini {
namespace {

struct Prompt
{
    InputBox box;
    qsizetype row = 0;
};

std::optional<Activity> activityInTitle(const QString &title)
{
    if (title.startsWith("◇"))
        return Activity::Idle;
    if (title.startsWith("✋"))
        return Activity::Waiting;
    return title.startsWith("✦") || title.startsWith("⏲") ? std::optional(Activity::Working)
                                                          : std::nullopt;
}

/// A box shows one exactly while it is empty. In vim's NORMAL mode, too, a paste is text and Enter
/// submits it.
bool isHint(const QString &shown)
{
    static const QStringList hints{"Type your message or @path/to/file",
                                   "Press 'Esc' for NORMAL mode.", "Press 'i' for INSERT mode."};
    return hints.contains(shown.simplified());
}

/// Gemini parks the cursor anywhere, and draws earlier prompts like its input box. The real one
/// is the lowest, with no dialog or reply below it.
std::optional<Prompt> lowestBox(Screen screen)
{
    static const QRegularExpression opening(R"(\A [>*!](?:\s|\z))");
    static const QRegularExpression other(R"(\A\s*[╭│╰✦])");
    int first = int(screen.rows.size()) - 1;
    for (; first >= 0 && !opening.match(screen.rows[first].text).hasMatch(); --first) {
        if (other.match(screen.rows[first].text).hasMatch())
            return std::nullopt;
    }
    if (first < 0)
        return std::nullopt;
    int last = first;
    while (screen.rows.value(last + 1).text.startsWith("   ")
           && !screen.rows[last + 1].text.trimmed().isEmpty())
        ++last;
    screen.cursor = {0, last};
    std::optional<InputBox> box = findInputBox(screen, ">*!");
    if (!box)
        return std::nullopt;
    box->isEmpty = screen.rows[first].text[1] != '!' && isHint(box->shown);
    return Prompt{*box, first};
}

/// For a screen reader the box has no frame, names the mode in words, and ends the screen.
std::optional<Prompt> spokenBox(const Screen &screen)
{
    static const QRegularExpression opening(
        R"(\A(>|Accepting edits|(?:Plan|Shell|YOLO) mode)(?: |\z))");
    static const QRegularExpression other(R"(\A(\s*[╭│╰✦─▄▀]|Model: |User: |\(checked\) ))");
    QString below;
    for (qsizetype row = screen.rows.size() - 1; row >= 0; --row) {
        const QString &text = screen.rows[row].text;
        if (const QRegularExpressionMatch mark = opening.match(text); mark.hasMatch()) {
            const QString shown = (text.mid(mark.capturedEnd()) + '\n' + below).trimmed();
            const bool isEmpty = mark.captured(1) != "Shell mode" && isHint(shown);
            return Prompt{{isEmpty ? QString() : shown, shown, isEmpty}, row};
        }
        if (other.match(text).hasMatch())
            break;
        below.prepend(text + '\n');
    }
    return std::nullopt;
}

/// On a resume it shows an empty box for a moment before it draws the earlier replies, and drops
/// what is typed there. After a restart the old process's replies are still on the screen.
bool mayStillResume(const Probe &probe)
{
    // A reply that quotes this is indented further.
    static const QRegularExpression restart("\\n ?Gemini CLI is restarting");
    const QString shown = probe.screen.text();
    const qsizetype lastReply = shown.lastIndexOf("✦ ");
    return lastReply < 0 ? !probe.isQuiet : lastReply < shown.lastIndexOf(restart);
}

/// For settings that keep the state out of the title. A turn shows a running clock above the box,
/// so an empty box is trusted only once the screen stands still.
std::optional<Activity> activityOnScreen(const Probe &probe, const std::optional<Prompt> &prompt)
{
    static const QRegularExpression choice(R"((?m)^( ?│ +●|\(checked\)) +\d+\. )");
    static const QRegularExpression clock(R"(\(esc to cancel, \d)");
    constexpr qsizetype statusRows = 7;
    if (!prompt)
        return probe.screen.text().contains(choice) ? std::optional(Activity::Waiting)
                                                    : std::nullopt;
    QString status;
    for (qsizetype row = prompt->row - statusRows; row < prompt->row; ++row)
        status += probe.screen.rows.value(row).text + ' ';
    status = status.simplified();
    if (status.contains("Shell awaiting input"))
        return Activity::Waiting;
    if (status.contains(clock))
        return Activity::Working;
    return probe.isQuiet || !prompt->box.isEmpty ? std::optional(Activity::Idle) : std::nullopt;
}

/// A setting has it write “\@” for each “@” that is pasted.
void undoEscapes(InputBox &box, const QString &configFolder)
{
    if (!box.shown.contains("\\@"))
        return;
    const QJsonObject settings =
        readJsonSettings(configFolder + "/settings.json").value_or(QJsonObject());
    if (settings["ui"]["escapePastedAtSymbols"].toBool())
        box.shown.replace("\\@", "@");
}

} // namespace

Report readState(const Probe &probe)
{
    std::optional<Prompt> prompt = lowestBox(probe.screen);
    if (!prompt)
        prompt = spokenBox(probe.screen);
    Report report{.activity = activityInTitle(probe.title)};
    if (report.activity) {
        report.signal = Tr::tr("Its window title starts with “%1”.").arg(probe.title.front());
    } else {
        report.activity = activityOnScreen(probe, prompt);
        report.signal =
            report.activity
                ? Tr::tr("Its window title shows no state, so that is read from its screen.")
                : Tr::tr(
                      "Neither its screen nor its window title shows a state. The title has one unless ui.hideWindowTitle is on or ui.dynamicWindowTitle is off.");
    }
    if (prompt && !(prompt->box.isEmpty && mayStillResume(probe))) {
        undoEscapes(prompt->box, probe.configFolder);
        report.input = prompt->box;
    }
    return report;
}

} // namespace sq::gemini
