#include "writer/summarize.h"

#include "base/text.h"
#include "digest/baresecrets.h"
#include "digest/folders.h"
#include "digest/window.h"
#include "writer/builtin.h"
#include "writer/paths.h"
#include "writer/prompt.h"

namespace sq {
namespace {

/// What a model said of a session.
struct ModelAccount
{
    QString writer;
    markdown::Outline outline;
    Carry carry;
};

/// A model that has nothing to say may still fill every section, each with the same words.
bool isEmpty(const markdown::Outline &outline)
{
    const QStringList bodies = outline.sections().values();
    return outline.isEmpty()
           || (bodies.size() > 2 && bodies.count(bodies.first()) == bodies.size()
               && bodies.first().size() < 60);
}

QString cutNotice(const QString &where)
{
    return QString(
               "**Cut at %1**, by the user's choice: whatever the session holds after that line is left out. All that follows, with its “last”, “now” and “no result”, is as of that line. Files and git may have changed since, so check them before you rely on it.")
        .arg(where);
}

/// One session on its way to a Summary.
class Composer
{
public:
    Composer(const SummaryRequest &request, const Conversation &conversation, Redactor redactor,
             const Progress &progress, const Cancel &cancel)
        : m_request(request), m_conversation(conversation), m_progress(progress), m_cancel(cancel),
          m_redactor(std::move(redactor)),
          m_facts(gatherFacts(conversation, request.directory, request.focus, m_redactor))
    {
    }

    Summary byBuiltInWriter();
    Result<Summary> byModel(Model &model, const Route &route);

private:
    using Draft = std::function<Sections(const Page &)>;

    bool learnFrom(const QString &kept);
    Material materialWithin(qsizetype budget, const CarriedItems &carried);
    Result<ModelAccount> ask(Model &model, const Route &route);
    Carry stillInherited(const Carry &own) const;
    QString write(Form form, qsizetype room, const Carry &inherited, const Draft &draft);
    Summary assemble(const QString &title, const QString &writer, const Carry &carry,
                     const Draft &draft);
    Summary assembleOnce(const QString &title, const QString &writer, Carry carry,
                         const Draft &draft);

    const SummaryRequest &m_request;
    const Conversation &m_conversation;
    const Progress &m_progress;
    const Cancel &m_cancel;
    Redactor m_redactor;
    Facts m_facts;
};

/// Returns whether the text holds a secret that was not known. The facts are then gathered anew, as
/// cutting and quoting may have left it in a form that cannot be recognised.
bool Composer::learnFrom(const QString &kept)
{
    if (!learnBareSecrets(kept, m_conversation.file(), m_redactor))
        return false;
    m_facts = gatherFacts(m_conversation, m_request.directory, m_request.focus, m_redactor);
    return true;
}

/// What earlier sessions hand on, less what this one has settled or says itself.
Carry Composer::stillInherited(const Carry &own) const
{
    Carry inherited = m_request.inherited;
    if (!m_request.continuesGoal && !own.goal.isEmpty())
        inherited.goal.clear();
    inherited.instructions.removeIf([&](const QString &rule) {
        return own.withdrawn.contains(rule) || own.instructions.contains(rule);
    });
    inherited.blockers = carryBlockers(inherited.blockers, own);
    inherited.blockers.removeIf([&](const Blocker &blocker) {
        return std::ranges::count(own.blockers, blocker.text, &Blocker::text) > 0;
    });
    return inherited;
}

QString Composer::write(Form form, qsizetype room, const Carry &inherited, const Draft &draft)
{
    const QString focus = oneLine(m_redactor.redact(m_request.focus), 600);
    const auto sectionsWith = [&](int generosity) {
        Sections sections = draft({m_facts, inherited, Budget(generosity), form});
        if (!m_facts.cutAt.isEmpty())
            sections[Part::Abstract].prepend(cutNotice(m_facts.cutAt) + "\n\n");
        if (!focus.isEmpty() && form == Form::Document)
            sections[Part::Abstract] += "\n\n**Focus for the next agent:** " + focus;
        // A secret can be met after its bare value was kept.
        for (QString &body : sections)
            body = m_redactor.withoutKnown(body);
        return sections;
    };
    // A mark can be longer than the secret that it replaces.
    for (qsizetype spare = 0;;) {
        const QString text = fitted(form, room - spare, sectionsWith);
        QString clean = m_redactor.redact(text);
        if (clean.size() - text.size() <= spare)
            return clean;
        spare = clean.size() - text.size();
    }
}

/// Only what is kept is looked up, and what is kept can change with what that finds.
Summary Composer::assemble(const QString &title, const QString &writer, const Carry &carry,
                           const Draft &draft)
{
    for (;;) {
        Summary summary = assembleOnce(title, writer, carry, draft);
        QStringList kept{summary.title, summary.sourceQuest, summary.branch, summary.body,
                         summary.noteBody};
        summary.carry.forEachText([&](const QString &text) { kept << text; });
        if (!learnFrom(kept.join('\n'))) {
            summary.redactor = m_redactor;
            return summary;
        }
    }
}

Summary Composer::assembleOnce(const QString &title, const QString &writer, Carry carry,
                               const Draft &draft)
{
    carry.forEachText([&](QString &text) { text = m_redactor.redact(text); });

    const SessionFile &file = m_conversation.file();
    carry.cutAt = m_facts.cutAt;
    if (!carry.cutAt.isEmpty() && file.ended.isValid())
        carry.cutTime = file.ended.toMSecsSinceEpoch();
    const bool knowsLaterBranch = !file.followsBranch && !m_facts.history.branch.isEmpty();
    const GitState git = m_facts.git.value_or(
        GitState{.branch = knowsLaterBranch ? m_facts.history.branch : file.branch});
    const Redacted quest =
        m_redactor.redact(m_request.title.isEmpty() ? m_facts.title : m_request.title);
    Summary summary{.title = (title.isEmpty() ? quest : m_redactor.redact(title)).line(120),
                    .sourceQuest = quest,
                    .writer = writer,
                    .commit = git.commit,
                    .branch = m_redactor.redact(git.branch),
                    .carry = carry};
    const Carry inherited = stillInherited(carry);
    summary.body = write(Form::Document, summary.roomIn(Form::Document), inherited, draft);
    if (m_request.withNote)
        summary.noteBody = write(Form::Note, summary.roomIn(Form::Note), inherited, draft);
    if (m_facts.lostLines > 0)
        summary.warnings << Tr::tr("Skipped %n damaged or overlong line(s) of the transcript.",
                                   nullptr, m_facts.lostLines);
    return summary;
}

Summary Composer::byBuiltInWriter()
{
    // A plan that was approved on the way says better than the first request what the work is now.
    const Quote *plan =
        m_facts.plans.isEmpty() || m_facts.planCalledOff ? nullptr : &m_facts.plans.last();
    const bool isNewTask = plan && plan->age < 4 && plan->turnsSince + 1 < m_facts.turnCount;
    return assemble(isNewTask ? plan->title : QString(), Seats::builtIn().id, carryOf(m_facts),
                    recordOn);
}

Material Composer::materialWithin(qsizetype budget, const CarriedItems &carried)
{
    // A small model's budget has to hold the record as well.
    Material material{.record = write(Form::Document, std::min(budget / 3, documentBytes),
                                      stillInherited(carryOf(m_facts)), recordOn)
                                    .trimmed(),
                      .carried = m_redactor.withoutKnown(carried.toText()),
                      .focus = m_redactor.redact(m_request.focus)};
    if (learnFrom(material.record + '\n' + material.carried + '\n' + material.focus))
        return materialWithin(budget, carried);
    const qsizetype taken = material.record.size() + material.carried.size() + promptOverhead;
    material.transcript =
        renderWindow(m_conversation, m_redactor,
                     budget < windowCharacters ? std::max(budget - taken, budget / 4) : budget);
    return material;
}

Result<ModelAccount> Composer::ask(Model &model, const Route &route)
{
    constexpr int mostShrinks = 4;
    constexpr qsizetype leastMaterial = 3000;
    qsizetype budget = model.budget(m_cancel);
    ModelAccount account{.carry = carryOf(m_facts)};
    for (int shrinks = 0;; ++shrinks) {
        const CarriedItems carried(m_request.inherited, account.carry, budget / 20);
        const Redacted material = m_redactor.redact(materialWithin(budget, carried).toText());
        const Result<ModelAnswer> answer =
            model.ask({promptInstructions(), material, route, m_cancel, m_progress.onText});
        if (!answer && answer.error().kind == Error::Kind::TooLong && shrinks < mostShrinks
            && material.text().size() > leastMaterial) {
            budget = std::min(model.budget(m_cancel),
                              std::min(budget - promptOverhead, material.text().size()) / 2
                                  + promptOverhead);
            continue;
        }
        account.writer = TRY(Result<ModelAnswer>(answer)).model;
        // The model has judged the earlier blockers, so no turn of phrase settles one.
        account.carry.resolved.clear();
        const QString text = m_redactor.redact(
            withoutControls(carried.settle(unwrapped(answer->text), account.carry).toStdString()));
        account.outline =
            markdown::outlineOf(Folders(m_facts.root, {}, m_facts.directory).relative(text));
        account.outline.items.removeIf([](const markdown::Item &item) {
            return item.part == Part::Words || item.part == Part::Files || item.part == Part::Checks
                   || item.part == Part::Edits;
        });
        if (isEmpty(account.outline))
            return fail(Tr::tr("The model's answer was empty: its sections say nothing."));
        flagUnknownPaths(account.outline.items, m_facts, material);
        return account;
    }
}

Result<Summary> Composer::byModel(Model &model, const Route &route)
{
    ModelAccount account = TRY(ask(model, route));
    Carry &carry = account.carry;
    const Carry told = account.outline.toCarry();
    carry.abstract = told.abstract.isEmpty() ? carry.abstract : elide(told.abstract, 1000);
    carry.decisions = told.decisions;
    carry.nextSteps = told.nextSteps;
    carry.openThreads = told.openThreads;
    carry.blockers = told.blockers;
    // With its command, a blocker goes when a later session sees that pass.
    for (Blocker &blocker : carry.blockers) {
        for (const Check &check : m_facts.blockers + m_facts.latestChecks) {
            if (isFailure(check.verdict)
                && (blocker.text.contains(check.command)
                    || blocker.text.contains(check.keys.last())))
                blocker.command = check.keys.last();
        }
    }
    // Only an answer far longer than was asked for is cut, to leave the record a place.
    const Sections forDocument =
        shrunk(Form::Document, account.outline.sections(), documentBytes * 3 / 4);
    const Sections forNote = shrunk(Form::Note, account.outline.sections(), noteCharacters * 3 / 5);
    return assemble(account.outline.title, account.writer, carry, [&](const Page &page) {
        return besideModel(page, page.form == Form::Note ? forNote : forDocument);
    });
}

} // namespace

Result<Summary> summarize(const SummaryRequest &request, const Seats &seats, Redactor redactor,
                          const Progress &progress, const Cancel &cancel)
{
    progress.onStage(Stage::Reading);
    const Conversation conversation = TRY(readForFacts(request.transcript, cancel, request.until));
    Composer composer(request, conversation, redactor, progress, cancel);
    TRY(cancel.check());

    progress.onStage(Stage::Summarizing);

    const Whereabouts where{request.directory.isEmpty() ? request.transcript.directory
                                                        : request.directory,
                            request.transcript.path};
    QStringList failures;
    for (const Seat &seat :
         request.offline ? QList{Seats::builtIn()} : TRY(seats.inOrder(cancel, where))) {
        progress.onWriter(seat.label);
        Result<Summary> summary = [&]() -> Result<Summary> {
            if (seat.isBuiltIn())
                return composer.byBuiltInWriter();
            const std::unique_ptr<Model> model = TRY(seats.open(seat, cancel));
            return composer.byModel(*model, TRY(seats.router()).route(request.job, seat.id));
        }();
        TRY(cancel.check());
        if (summary) {
            summary->warnings += failures;
            return summary;
        }
        // A server may echo the key that it refused.
        failures << seat.label + ": " + redactor.redact(summary.error().message).text();
    }
    return fail(failures.join('\n'), Error::Kind::Writer);
}

} // namespace sq
