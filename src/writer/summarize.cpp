#include "writer/summarize.h"

#include "base/text.h"
#include "digest/prose.h"
#include "writer/builtin.h"
#include "writer/factitems.h"
#include "writer/paths.h"
#include "writer/prompt.h"

namespace sq {
namespace {

/// One session on its way to a Summary.
class Composer
{
public:
    Composer(const SummaryRequest &request, const Conversation &conversation,
             const Progress &progress)
        : m_request(request), m_conversation(conversation), m_progress(progress),
          m_facts(gatherFacts(conversation, request.directory, m_redactor))
    {
        if (!request.title.isEmpty())
            m_facts.title = oneLine(m_redactor.redact(request.title), 80);
    }

    Summary byBuiltInWriter();
    Result<Summary> byModel(Model &model, const Route &route);

private:
    Result<markdown::Outline> ask(Model &model, const Route &route, QString &writer);
    QList<Item> inheritedItems() const;
    Summary assemble(const QString &title, QList<Item> items, Carry carry, const QString &writer);

    const SummaryRequest &m_request;
    const Conversation &m_conversation;
    const Progress &m_progress;
    Redactor m_redactor;
    Facts m_facts;
};

QList<Item> Composer::inheritedItems() const
{
    const Carry &inherited = m_request.inherited;
    QList<Item> items;
    if (!inherited.goal.isEmpty())
        items << Item{Part::Words,
                      "The user, in the earlier session that began this work:\n\n"
                          + markdown::quote(elide(inherited.goal, 1200)),
                      98};
    for (const QString &instruction : inherited.instructions) {
        if (!inherited.goal.left(1200).contains(instruction))
            items << Item{Part::Words, "- “" + instruction.simplified() + "” (an earlier session)",
                          87};
    }
    for (const QString &decision : inherited.decisions)
        items << bulletOf(Part::Decisions,
                          {.text = decision, .remark = "an earlier session", .weight = 62});
    return items;
}

Summary Composer::assemble(const QString &title, QList<Item> items, Carry carry,
                           const QString &writer)
{
    const QString focus = oneLine(m_redactor.redact(m_request.focus), 600);
    if (!focus.isEmpty()) {
        for (Item &item : items)
            item.weight +=
                item.weight < 80
                        && sharedWords(focus.toStdString(), item.markdown.toStdString()) > 0
                    ? 15
                    : 0;
        items << Item{Part::Abstract, "**Focus for the next agent:** " + focus, 100};
    }
    items = inheritedItems() + items;

    // A secret can be met after its bare value was kept.
    const auto redact = [&](QString &text) { text = m_redactor.withoutKnown(text); };
    for (Item &item : items)
        redact(item.markdown);
    for (QStringList *list : {&carry.instructions, &carry.filesTouched, &carry.decisions,
                              &carry.nextSteps, &carry.openThreads, &carry.resolved})
        std::ranges::for_each(*list, redact);
    for (Blocker &blocker : carry.blockers)
        redact(blocker.text);
    carry.passed = m_redactor.redact(carry.passed.join('\n')).split('\n', Qt::SkipEmptyParts);
    carry.abstract = markdown::Outline{.items = items}.list(Part::Abstract).value(0);
    redact(carry.goal);

    const GitState git = m_facts.git.value_or(GitState{.branch = m_conversation.file().branch});
    Summary summary{.title = oneLine(m_redactor.withoutKnown(title), 120),
                    .writer = writer,
                    .commit = git.commit,
                    .branch = git.branch,
                    .items = items,
                    .firstPerson = m_redactor.withoutKnown(firstPersonAbstract(m_facts)),
                    .wordsLeftOut = m_facts.wordsLeftOut,
                    .carry = carry,
                    .secretsRemoved = m_redactor.removed()};
    if (m_facts.lostLines > 0)
        summary.warnings << Tr::tr("Skipped %n damaged or overlong line(s) of the transcript.",
                                   nullptr, m_facts.lostLines);
    return summary;
}

Summary Composer::byBuiltInWriter()
{
    const markdown::Outline prose = builtInProse(m_facts);
    return assemble(prose.title, statedItems(m_facts) + factItems(m_facts) + prose.items,
                    carryOf(m_facts), nameOf(Seat::BuiltIn));
}

Result<markdown::Outline> Composer::ask(Model &model, const Route &route, QString &writer)
{
    constexpr int mostShrinks = 3;
    qsizetype budget = model.budget();
    for (int shrinks = 0;; ++shrinks) {
        // A small model's budget has to hold the facts as well.
        const qsizetype forFacts = std::min(budget / 3, documentBytes);
        const QString facts =
            promptFacts(inheritedItems() + factItems(m_facts) + statedItems(m_facts), forFacts);
        const QString window = renderWindow(
            m_conversation, m_redactor,
            budget < windowCharacters ? budget - facts.size() - promptOverhead : budget);
        const QString material = promptMaterial(window, m_redactor.withoutKnown(facts),
                                                m_redactor.redact(m_request.focus));
        const Result<ModelAnswer> answer = model.ask(
            {promptInstructions(), material, route, m_progress.cancel, m_progress.onText});
        if (!answer && answer.error().kind == Error::Kind::TooLong && shrinks < mostShrinks
            && material.size() > 8000) {
            budget = std::min(budget, material.size()) / 2;
            continue;
        }
        writer = TRY(Result<ModelAnswer>(answer)).model;
        markdown::Outline prose = markdown::outlineOf(
            m_redactor.redact(withoutControls(unwrapped(answer->text).toStdString())));
        // Code knows these two better.
        prose.items.removeIf(
            [](const Item &item) { return item.part == Part::Words || item.part == Part::Files; });
        if (prose.items.isEmpty())
            return fail(Tr::tr("The model's answer was empty: its sections say nothing."));
        flagUnknownPaths(prose.items, m_facts, material);
        return prose;
    }
}

Result<Summary> Composer::byModel(Model &model, const Route &route)
{
    QString writer;
    markdown::Outline prose = TRY(ask(model, route, writer));
    QHash<int, int> places;
    for (Item &item : prose.items) {
        const int place = places[int(item.part)]++;
        item.weight = place == 0 ? 95 : std::max(79 - place, 40);
        if (constexpr qsizetype longest = 2000; item.markdown.size() > longest)
            item.markdown = elide(item.markdown.remove("```").remove("~~~"), longest);
    }

    Carry carry = carryOf(m_facts);
    const Carry told = prose.toCarry();
    carry.decisions = told.decisions + carry.decisions;
    carry.blockers += told.blockers;
    carry.nextSteps += told.nextSteps;
    carry.openThreads = told.openThreads + carry.openThreads;

    QList<Item> items = prose.items;
    for (Item item : statedItems(m_facts)) {
        item.weight -= 12;
        items << item;
    }
    const markdown::Outline builtIn = builtInProse(m_facts);
    std::ranges::copy_if(builtIn.items, std::back_inserter(items),
                         [&](const Item &item) { return !places.contains(int(item.part)); });
    Summary summary = assemble(prose.title.isEmpty() ? builtIn.title : prose.title,
                               items + factItems(m_facts), carry, writer);
    if (places.contains(int(Part::Abstract)))
        summary.firstPerson += "\n\n" + elide(summary.carry.abstract, 700);
    return summary;
}

} // namespace

QString stageLabel(Stage stage)
{
    return QStringList{Tr::tr("Reading through the quest log"), Tr::tr("Summarizing key moments"),
                       Tr::tr("Sealing the scroll"), Tr::tr("Riding to the next quest")}
        .value(int(stage));
}

Result<Summary> summarize(const SummaryRequest &request, const Home &home, const Progress &progress)
{
    progress.onStage(Stage::Reading);
    const Conversation conversation = TRY(readForFacts(request.transcript, progress.cancel));
    Composer composer(request, conversation, progress);
    TRY(progress.cancel.check());

    progress.onStage(Stage::Summarizing);
    const Settings settings(home.settings());
    QStringList failures;
    for (const Seat seat :
         request.offline ? QList{Seat::BuiltIn} : TRY(seatsInOrder(settings, progress.cancel))) {
        progress.onWriter(seatLabel(seat));
        Result<Summary> summary = [&]() -> Result<Summary> {
            if (seat == Seat::BuiltIn)
                return composer.byBuiltInWriter();
            return composer.byModel(*TRY(openSeat(seat, settings, progress.cancel)),
                                    TRY(Router::load(home)).route(request.job));
        }();
        TRY(progress.cancel.check());
        if (summary) {
            summary->warnings += failures;
            return summary;
        }
        // A server may echo the key that it refused.
        failures << seatLabel(seat) + ": " + Redactor().redact(summary.error().message);
    }
    return fail(failures.join('\n'), Error::Kind::Writer);
}

} // namespace sq
