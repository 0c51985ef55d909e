#include "writer/phrases.h"

#include "base/text.h"
#include "document/markdown.h"

namespace sq::phrases {
namespace {

/// Files touched and Key Context have the whole path of another folder.
QString placeOf(const QString &folder)
{
    return code(folder.startsWith('/') && folder.count('/') > 3 ? "…/" + folder.section('/', -2)
                                                                : folder,
                200);
}

} // namespace

QString counted(qsizetype count, const QString &noun)
{
    return QString("%1 %2%3").arg(QString::number(count), noun, count == 1 ? "" : "s");
}

QString some(const QStringList &names, qsizetype most)
{
    most = std::max<qsizetype>(most, 1);
    return names.size() <= most + 1
               ? names.join(", ")
               : names.first(most).join(", ") + QString(" and %1 more").arg(names.size() - most);
}

QString code(const QString &text, qsizetype room)
{
    QStringList lines;
    for (const QString &line : text.left(4 * room).split('\n')) {
        if (!line.trimmed().isEmpty())
            lines << line.simplified();
    }
    return markdown::code(elide(lines.join(" ⏎ "), room));
}

QString said(const QString &text, qsizetype room)
{
    return "“" + cutLine(text, room) + "”";
}

QString asked(const QString &text, qsizetype room)
{
    const QString line = text.simplified();
    qsizetype start = 0;
    for (const QStringView sentence : sentencesOf(line)) {
        start = sentence.begin() - line.constBegin();
        if (line.size() - start <= room + 20 || sentence.contains('?') || !line.contains('?'))
            break;
    }
    return said((start > 0 ? "[…] " : "") + line.sliced(start), room + 40);
}

QString quotedUnder(const Quote &quote, qsizetype room)
{
    return '\n' + markdown::quote(quote.text.within(room), "  ");
}

QString whatFollowed(const Fact &fact)
{
    QStringList counts;
    if (fact.turnsSince > 0)
        counts << counted(fact.turnsSince, "turn");
    if (fact.editsSince > 0)
        counts << counted(fact.editsSince, "edit call");
    return counts.isEmpty() ? QString() : "; " + counts.join(" and ") + " followed";
}

QString bullets(const QStringList &items)
{
    QStringList lines;
    for (const QString &item : items) {
        if (!item.isEmpty())
            lines << "- " + item;
    }
    return lines.join('\n');
}

QString requestOf(const Words &words, qsizetype room)
{
    return words.how == Words::How::Plan ? "implement the plan “" + words.text + "”"
                                         : "“" + cutMiddle(words.text, room, words.rules) + "”";
}

QString requestOf(const Turn &turn, qsizetype room)
{
    if (turn.request.isEmpty())
        return "with no words of the user's";
    return (turn.implementsPlan ? "implement the plan " : "")
           + said(turn.request, turn.implementsPlan ? 120 : room);
}

QString occasionOf(const Words &words)
{
    switch (words.how) {
    case Words::How::MidTurn:
        return ", mid-turn";
    case Words::How::Declining:
        return words.about.isEmpty() ? ", on declining a call"
                                     : ", on declining " + code(words.about, 70);
    case Words::How::Answer:
        return ", answering";
    case Words::How::Goal:
        return ", set as the goal";
    default:
        return {};
    }
}

QString choiceOf(const Words &words, qsizetype room)
{
    const bool explains = !words.meaning.isEmpty() && room > 70;
    return (words.how == Words::How::Answer ? "Asked " : "To ")
           + asked(words.about,
                   std::max<qsizetype>(room, words.how == Words::How::Answer ? 140 : 300))
           + ", the user replied " + said(words.text, 200)
           + (explains ? " (" + cutLine(words.meaning, room) + ')' : QString());
}

QString deedsOf(const Turn &turn)
{
    QStringList parts;
    const auto addGit = [&](const QStringList &acts) {
        if (!acts.isEmpty())
            parts << "git " + some(acts, 4);
    };
    addGit(turn.gitActs[0]);
    if (!turn.edited.isEmpty())
        parts << "edited " + some(turn.edited, 3);
    addGit(turn.gitActs[1]);
    if (turn.commits.size() > 3 || turn.commits.contains(QString()))
        parts << counted(turn.commits.size(), "commit");
    else if (!turn.commits.isEmpty())
        parts << "commit " + turn.commits.join(", ");
    addGit(turn.gitActs[2]);
    return parts.join("; ");
}

QString describe(const Deed &deed, qsizetype outputRoom)
{
    const QString subject =
        deed.subject.isEmpty() ? QString() : code(deed.subject, deed.name.isEmpty() ? 130 : 80);
    QString name = ((deed.byUser ? "the user ran " : "") + deed.name + ' ' + subject).trimmed();
    QStringList hidden = deed.includes;
    hidden.removeIf([&](const QString &act) { return subject.contains(act); });
    if (!hidden.isEmpty())
        name += " with " + hidden.join(", ") + " in it";
    if (deed.check)
        return (deed.byUser ? "the user ran " : "") + code(deed.check->command) + ": "
               + verdictOf(*deed.check, outputRoom > 0 ? 1 : 0);
    if (deed.tool == Tool::Plan && deed.outcome == Deed::Outcome::NotRun)
        return name + " (not approved)";
    static const QStringList outcomes{"",
                                      " (failed)",
                                      " (not run)",
                                      " (declined or interrupted)",
                                      " (interrupted while it ran)",
                                      " (moved to the background)",
                                      " (no result recorded)"};
    // That is no failure for a search that finds nothing, or for a job that is still pending.
    const bool exitedBadly = deed.outcome == Deed::Outcome::Failed && deed.tool == Tool::Shell;
    const bool showsOutput =
        !deed.output.isEmpty() && deed.output != "Exit code 1" && outputRoom > 0;
    const QString lead = deed.outcome == Deed::Outcome::NotRun ? ": " : ", which printed ";
    return name + (exitedBadly ? " (exit status not 0)" : outcomes[int(deed.outcome)])
           + (showsOutput ? lead + code(deed.output, outputRoom) : QString());
}

QString verdictOf(const Check &check, qsizetype lines)
{
    static const QStringList verdicts{"passed",
                                      "failed",
                                      "the command line failed",
                                      "exit status hidden; the output shows failure",
                                      "exit status hidden; the output says",
                                      "exit status hidden; the output ends",
                                      "exit status hidden; no output",
                                      "its hooks printed",
                                      "moved to the background; no result recorded",
                                      "no result recorded"};
    const bool isOneLine = check.verdict == Verdict::ShowsPass
                           || check.verdict == Verdict::HooksPassed
                           || check.verdict == Verdict::ShowsNothing;
    if (isOneLine && check.lines.isEmpty())
        return "exit status hidden";
    QStringList shown;
    for (const QString &line : check.lines.mid(0, isOneLine ? 1 : lines))
        shown << code(line, isOneLine ? 90 : 190);
    if (isFailure(check.verdict) && !shown.isEmpty() && shown.size() < check.lines.size())
        shown.last() += " […]";
    return verdicts[int(check.verdict)]
           + (shown.isEmpty() ? QString() : (isOneLine ? " " : ": ") + shown.join(", "));
}

QString describe(const Check &check, qsizetype lines)
{
    const QString since = check.editsSince > 0
                              ? ", " + counted(check.editsSince, "edit call") + " since"
                          : check.isCurrent ? ", no edit call since"
                                            : "";
    return code(check.command, 170)
           + (check.folder.isEmpty() ? QString() : " in " + placeOf(check.folder)) + " ("
           + check.where + since + "): " + verdictOf(check, lines);
}

QString describe(const History &history)
{
    constexpr qsizetype mostActs = 3;
    QStringList parts;
    if (!history.commits.isEmpty())
        parts << "the last commit shown, " + describe(history.commits.last());
    if (history.laterActs.size() > mostActs)
        parts << "[…]";
    for (const Remark &act : history.laterActs.last(std::min(history.laterActs.size(), mostActs)))
        parts << act.text + " (" + act.where + ')';
    QString text = parts.join("; then ").replace("; then […]; then", "; […]; then");
    if (!history.editedSince.isEmpty() && !history.commits.isEmpty())
        text += ". Edited, with no commit shown afterwards: " + some(history.editedSince, 5);
    else if (!history.laterActs.isEmpty() && history.laterActs.last().editsSince > 0)
        text += "; " + counted(history.laterActs.last().editsSince, "edit call") + " followed";
    return text;
}

QString describe(const Commit &commit)
{
    const QString name =
        (commit.hash + (commit.subject.isEmpty() ? QString() : " “" + commit.subject + "”"))
            .trimmed();
    return (name.isEmpty() ? "with no hash printed" : name) + " (" + commit.where
           + (commit.fate.isEmpty() ? QString() : ", " + commit.fate) + ')'
           + (commit.folder.isEmpty() ? QString() : " in " + placeOf(commit.folder));
}

bool isCurrent(const TodoList &todos)
{
    return todos.age < 2 && !todos.calledOff && !todos.wasLeftBehind;
}

} // namespace sq::phrases
