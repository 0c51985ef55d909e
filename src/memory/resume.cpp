#include "memory/resume.h"

#include "base/text.h"
#include "digest/folders.h"
#include "memory/chain.h"
#include "memory/compose.h"
#include "memory/handover.h"

#include <QFileInfo>

namespace sq {
namespace {

/// A handover's file wins over its record, as it may have been edited, removed or never ours.
Result<QList<Handoff>> chainOfProject(const Context &context, qint64 project, QStringList &warnings)
{
    QList<Handoff> handoffs;
    QHash<QString, Handoff> recorded;
    for (const Handoff &handoff : TRY(context.store.handoffsOfProject(project))) {
        if (handoff.kind == HandoffKind::Written)
            recorded.insert(handoff.file, handoff);
        else if (!isCut(handoff))
            handoffs << handoff;
    }
    for (Handoff handover : readHandovers(TRY(context.store.get<Project>(project)),
                                          Redactor(context.home), warnings)) {
        if (const auto known = recorded.constFind(handover.file); known != recorded.cend()) {
            handover.id = known->id;
            handover.source = known->source;
            handover.created = known->created;
        }
        handoffs << handover;
    }
    return oneForEachSession(handoffs);
}

} // namespace

Result<Resumption> resume(const Context &context, const ResumeQuery &query)
{
    Resumption resumption;
    Redactor redactor = TRY(Redactor::of(context.home));
    QList<Handoff> chain =
        TRY(query.quest != 0 ? lineageOf(context, query.quest)
                             : chainOfProject(context, query.project, resumption.warnings));
    if (!query.agent.isEmpty())
        chain.removeIf([&](const Handoff &link) {
            return link.label.compare(query.agent.trimmed(), Qt::CaseInsensitive) != 0;
        });
    if (chain.isEmpty()) {
        const QString none = query.agent.isEmpty()
                                 ? Tr::tr("There is no handoff to resume from yet.")
                                 : Tr::tr("No handover was written by “%1”.").arg(query.agent);
        return fail((resumption.warnings << none).join('\n'), Error::Kind::NotFound);
    }
    chain = chain.last(std::clamp<qsizetype>(query.chain, 1, chain.size()));
    resumption.carry = TRY(rollUp(context, {.id = query.quest, .project = query.project}, chain));
    resumption.latest = chain.takeLast();
    resumption.earlier = chain;
    // A note and a sent handoff of the same moment tell the same; the handoff has more room.
    if (const Handoff &note = resumption.latest; note.kind == HandoffKind::Note) {
        const Handoff fuller = TRY(context.store.handoffsBeside(note)).value(0);
        if (QFileInfo::exists(fuller.file))
            resumption.latest = fuller;
    }
    const Result<QString> document = readHandoff(resumption.latest);
    if (!document)
        resumption.warnings << document.error().message;
    resumption.markdown = redactor.redact(
        withoutControls(document.value_or(resumption.carry.abstract + '\n').toStdString()));
    return resumption;
}

QString Resumption::toText() const
{
    if (earlier.isEmpty())
        return markdown;
    QString text = markdown + "\n# Earlier handoffs\n\n";
    for (const Handoff &link : earlier) {
        text += QString("- %1, “%2”: %3\n")
                    .arg(QDateTime::fromMSecsSinceEpoch(link.created).toString("yyyy-MM-dd HH:mm"),
                         link.title, oneLine(Carry::fromStored(link.carry.toUtf8()).abstract, 300));
    }
    text += describeCarry(carry, {}, std::numeric_limits<int>::max());
    // Relative paths hold in the reader's own worktree.
    QStringList files = carry.filesTouched;
    for (const Handoff &link : earlier + QList{latest}) {
        const Folders folders(Carry::fromStored(link.carry.toUtf8()).folder, {}, {});
        for (QString &file : files)
            file = folders.within(file);
    }
    files.removeDuplicates();
    for (const auto &[heading, items] :
         {std::pair("Open threads", carry.openThreads), std::pair("Files touched", files)}) {
        if (!items.isEmpty())
            text += QString("\n%1:\n\n- %2\n").arg(heading, items.join("\n- "));
    }
    return text;
}

} // namespace sq
