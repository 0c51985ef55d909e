#include "writer/factitems.h"

#include "base/text.h"
#include "digest/cues.h"
#include "digest/prose.h"
#include "digest/shell.h"
#include "document/markdown.h"

#include <QFileInfo>

namespace sq {
namespace {

QString citation(const Fact &fact)
{
    const QString joint = fact.where.isEmpty() || fact.remark.isEmpty() ? "" : ", ";
    return fact.where.isEmpty() && fact.remark.isEmpty()
               ? ""
               : " (" + fact.where + joint + fact.remark + ')';
}

Item quotation(Part part, const QString &lead, const Fact &fact)
{
    return {part, lead + citation(fact) + ":\n\n" + markdown::quote(fact.text), fact.weight};
}

Item wordsItem(const Fact &fact)
{
    if (fact.text.contains('\n') || fact.weight >= 99)
        return quotation(Part::Words, "The user", fact);
    return {Part::Words, "- “" + fact.text + "”" + citation(fact), fact.weight};
}

Item fileItem(const Fact &file, const QString &lead = {})
{
    return {Part::Files, "- " + lead + markdown::code(file.text) + citation(file), file.weight};
}

Item failureItem(const Fact &failure)
{
    const QString line = "- " + markdown::code(failure.text) + " fails" + citation(failure);
    return {Part::Blockers,
            failure.detail.isEmpty() ? line
                                     : line + ":\n" + markdown::codeBlock(failure.detail, "  "),
            failure.weight};
}

QString gitLine(const Facts &facts)
{
    if (!facts.git) {
        const QString branch = facts.sources.front().branch;
        return "- Git: the folder "
               + QString(QFileInfo(facts.directory).isDir() ? "is not a repository"
                                                            : "is not on this machine")
               + (branch.isEmpty()
                      ? "."
                      : "; the session was on branch " + markdown::code(oneLine(branch)) + '.');
    }
    const GitState &git = *facts.git;
    QStringList parts{git.branch.isEmpty() ? "detached" : "branch " + markdown::code(git.branch)};
    parts.last() += git.commit.isEmpty() ? ", with no commit yet" : " at " + git.commit;
    parts << (git.uncommitted.isEmpty() ? "nothing uncommitted"
                                        : counted(git.uncommitted.size(), "uncommitted file"));
    parts << (!git.hasRemote      ? "no remote"
              : git.unpushed == 0 ? "nothing unpushed"
                                  : counted(git.unpushed, "unpushed commit"));
    return "- Git: " + parts.join("; ") + '.';
}

QList<Item> contextItems(const Facts &facts)
{
    QList<Item> items;
    const auto add = [&](const QString &line, double weight = 97) {
        items << Item{Part::Context, line, weight};
    };
    const SessionFile &file = facts.sources.front();
    if (!facts.directory.isEmpty())
        add("- Folder: " + markdown::code(oneLine(facts.directory, 600)));
    add(gitLine(facts));
    add("- Transcript (" + productName(file.agent)
        + "; `L12` means its line 12): " + markdown::code(file.path));
    for (qsizetype index = 1; index < facts.sources.size(); ++index)
        add(QString("- Part %1: %2").arg(index + 1).arg(markdown::code(facts.sources[index].path)),
            facts.sources[index].bySubAgent ? 35 : 90);
    if (facts.rewoundTurns > 0)
        add("- The user rewound " + counted(facts.rewoundTurns, "turn")
                + "; what was said there no longer holds and is not shown.",
            60);
    if (facts.lostLines > 0)
        add("- " + counted(facts.lostLines, "line")
            + " of the transcript could not be read (damaged or too long) and had to be skipped.");
    if (facts.lacksEarlierPart)
        add("- The session began in an earlier file, which has gone.");
    return items;
}

/// A long message binds through some of its sentences only.
QString instructionIn(const Fact &words)
{
    constexpr qsizetype keptWhole = 320;
    // The first request is mostly the task, which does not go on binding as its rules do.
    if (words.text.size() <= keptWhole && words.weight < 100)
        return words.text;
    const std::string text = words.text.toStdString();
    QStringList binding;
    for (const Sentence &sentence : sentencesOf(text)) {
        if (cues::isRule(sentence.text) || cues::isCorrection(sentence.text))
            binding << fromUtf8(sentence.text);
    }
    return elide(binding.isEmpty() ? words.text : binding.join(' '), 2 * keptWhole);
}

QStringList textsOf(const FactList &facts)
{
    QStringList texts;
    for (const Fact &fact : facts)
        texts << fact.text;
    return texts;
}

} // namespace

QString counted(qsizetype count, const QString &noun)
{
    return QString("%1 %2%3").arg(QString::number(count), noun, count == 1 ? "" : "s");
}

Item bulletOf(Part part, const Fact &fact, const QString &lead)
{
    const QString text = lead + fact.text.simplified();
    const bool opensBlock =
        text.startsWith('#') || text.startsWith("```") || text.startsWith("~~~");
    return {part, (opensBlock ? "- \\" : "- ") + text + citation(fact), fact.weight};
}

QList<Item> factItems(const Facts &facts)
{
    QList<Item> items;
    for (const Fact &words : facts.words)
        items << wordsItem(words);
    for (const Fact &file : facts.files)
        items << fileItem(file);
    for (const Fact &file : facts.rewoundFiles)
        items << fileItem(file, "Edited on a rewound branch, possibly still on disk: ");
    if (facts.ending)
        items << Item{Part::Standing, facts.ending->text.simplified() + citation(*facts.ending),
                      facts.ending->weight};
    if (facts.lastReply)
        items << quotation(Part::Standing, "The agent's last message", *facts.lastReply);
    for (const Fact &failure : facts.failures)
        items << failureItem(failure);
    for (const Fact &todo : facts.todos)
        items << bulletOf(Part::NextSteps, todo);
    return items + contextItems(facts);
}

QList<Item> statedItems(const Facts &facts)
{
    QList<Item> items;
    for (const Fact &deadEnd : facts.deadEnds)
        items << bulletOf(Part::Findings, deadEnd, "Dead end: ");
    for (const Fact &decision : facts.decisions)
        items << bulletOf(Part::Decisions, decision);
    for (const Fact &question : facts.questions)
        items << bulletOf(Part::Threads, question);
    return items;
}

Carry carryOf(const Facts &facts)
{
    Carry carry{.filesTouched = textsOf(facts.files),
                .decisions = textsOf(facts.decisions),
                .nextSteps = textsOf(facts.todos + facts.plannedSteps),
                .openThreads = textsOf(facts.questions),
                .resolved = textsOf(facts.resolutions),
                .passed = facts.passedCommands};
    for (const Fact &words : facts.words) {
        if (words.weight >= 100 && (carry.goal.isEmpty() || words.remark == "the request"))
            carry.goal = words.text;
        if (words.standing)
            carry.instructions << instructionIn(words);
    }
    for (const Fact &failure : facts.failures) {
        carry.blockers << Blocker{(markdown::code(failure.text) + " fails"
                                   + (failure.detail.isEmpty() ? "" : ": " + failure.detail)),
                                  fromUtf8(commandKey(failure.text.toStdString()))};
    }
    for (const Fact &obstacle : facts.obstacles)
        carry.blockers << Blocker{obstacle.text};
    return carry;
}

} // namespace sq
