#include "document/markdown.h"
#include "writer/page.h"
#include "writer/phrases.h"

#include <QFileInfo>

namespace sq {
namespace {

using namespace phrases;
using List = Budget::List;

QString folderOf(const QString &path)
{
    return path.left(path.lastIndexOf('/', -2) + 1);
}

QString remarkOn(const Page &page, const FileChange &file)
{
    static const QStringList states{"",
                                    "new",
                                    "removed",
                                    "moved to ",
                                    "restored by git",
                                    "new, and no longer on disk",
                                    "edited on a rewound branch, possibly still on disk"};
    static const QStringList sources{"",
                                     "by a sub-agent",
                                     "by a shell command",
                                     "staged by name",
                                     "uncommitted, seen by git",
                                     "committed during the session"};
    QStringList notes{states[int(file.state)], sources[int(file.source)], file.where};
    if (file.state == FileChange::State::Moved)
        notes.first() =
            file.movedTo.isEmpty() ? "moved" : notes.first() + markdown::code(file.movedTo);
    if (file.filesWithin > 0)
        notes[1] = counted(file.filesWithin, "untracked file");
    notes.removeAll(QString());
    QStringList definitions;
    const int most = page.budget.names(file);
    for (const auto &[verb, names] : {std::pair("adds ", &file.added),
                                      {"changes ", &file.changed},
                                      {"removes ", &file.removed}}) {
        if (most > 0 && !names->isEmpty())
            definitions << verb + some(*names, most);
    }
    return " (" + notes.join(", ") + ')'
           + (definitions.isEmpty() ? QString() : ": " + definitions.join("; "));
}

/// Files are listed under their folder where that saves room.
QString listByFolder(const Page &page, const QList<const FileChange *> &files)
{
    constexpr qsizetype worthGrouping = 48;
    QStringList folders;
    QHash<QString, QList<const FileChange *>> groups;
    for (const FileChange *file : files) {
        folders << folderOf(file->path);
        groups[folders.last()] << file;
    }
    folders.removeDuplicates();
    QStringList lines;
    for (const QString &folder : std::as_const(folders)) {
        const bool isGrouped =
            (groups[folder].size() - 1) * folder.size() > worthGrouping && files.size() > 8;
        if (isGrouped)
            lines << "- In " + markdown::code(folder) + ':';
        for (const FileChange *file : std::as_const(groups[folder]))
            lines << (isGrouped ? "  - " : "- ")
                         + markdown::code(file->path.mid(isGrouped ? folder.size() : 0))
                         + remarkOn(page, *file);
    }
    return lines.join('\n');
}

QString undoneIn(const Facts &facts)
{
    QStringList edits;
    for (const UndoneEdit &edit : facts.undone)
        edits << markdown::code(edit.file) + " (edited at " + edit.editedAt + ", read at "
                     + edit.readAt + ')';
    return "**Changed back:** a later read shows the text that the last edit replaced, in "
           + some(edits, 3) + ". Other edits may be gone too.";
}

QString gitNow(const Facts &facts)
{
    const GitState &git = *facts.git;
    QStringList parts{git.branch.isEmpty() ? "detached" : "branch " + markdown::code(git.branch)};
    parts.last() += git.commit.isEmpty() ? ", with no commit yet" : " at " + git.commit;
    parts << (git.uncommitted.isEmpty() ? "nothing uncommitted"
                                        : counted(git.uncommitted.size(), "uncommitted file"));
    parts << (!git.hasRemote      ? "no remote"
              : git.unpushed == 0 ? "nothing unpushed"
                                  : counted(git.unpushed, "unpushed commit"));
    return "Git there, as this was written: " + parts.join("; ") + '.';
}

QStringList placeOf(const Facts &facts)
{
    const SessionFile &file = facts.sources.front();
    QStringList lines;
    if (!facts.directory.isEmpty()) {
        lines << "The session's folder: " + code(facts.directory, 600)
                     + (QFileInfo(facts.directory).isDir() ? "" : " (not on this machine)")
                     + ". Paths are relative to it.";
    }
    const bool isKeptUp = file.followsBranch;
    const QString moment = !isKeptUp               ? "when the session began"
                           : facts.cutAt.isEmpty() ? "when the session stopped"
                                                   : "at " + facts.cutAt;
    if (facts.git)
        lines << gitNow(facts);
    if (!file.branch.isEmpty() && file.branch != "HEAD"
        && (!facts.git || facts.git->branch != file.branch))
        lines << "Its branch " + moment + ": " + code(file.branch) + '.';
    for (const BranchLine &line : facts.history.branches) {
        const QString &folder = line.folder;
        const QString changes =
            line.changedPaths > 0
                ? ", and listed " + counted(line.changedPaths, "changed or untracked path")
                : QString();
        if (folder != facts.root || (!isKeptUp && !facts.git))
            lines << (folder == facts.root ? "In the session's folder" : "In " + code(folder, 300))
                         + ", git last named the branch with " + code(line.text, 160) + " ("
                         + line.where + ')' + changes + '.';
    }
    return lines;
}

QString filesRead(const Page &page)
{
    QStringList folders;
    QHash<QString, QStringList> names;
    for (const QString &path : page.facts.filesRead.mid(0, page.budget.count(List::FilesRead))) {
        folders << folderOf(path);
        names[folders.last()] << path.mid(folders.last().size());
    }
    folders.removeDuplicates();
    QStringList groups;
    for (const QString &folder : std::as_const(folders)) {
        const QStringList &own = names[folder];
        groups << (own.size() == 1 || folder.isEmpty()
                       ? code(folder + own.first(), 300)
                             + (own.size() > 1 ? ", " + own.sliced(1).join(", ") : QString())
                       : "in " + code(folder, 300) + ' ' + own.join(", "));
    }
    return groups.isEmpty() ? QString() : "Among the files read: " + groups.join("; ") + '.';
}

QStringList transcriptOf(const Facts &facts)
{
    const SessionFile &file = facts.sources.front();
    const auto time = [](const QDateTime &when) {
        return when.toUTC().toString("yyyy-MM-dd HH:mm");
    };
    const QString period = file.started.isValid() && file.ended.isValid()
                               ? ", " + time(file.started) + " to " + time(file.ended) + " UTC"
                               : QString();
    QStringList lines{"Transcript (" + file.format->name() + period
                      + "): " + markdown::code(file.path)};
    for (qsizetype index = 1; index < facts.sources.size(); ++index) {
        const QString part = QString("part %1").arg(index + 1);
        const auto cites = [&](const FileChange &change) { return change.where.endsWith(part); };
        if (!facts.sources[index].bySubAgent
            || (lines.size() < 5 && std::ranges::any_of(facts.files, cites)))
            lines << "Its " + part + ": " + markdown::code(facts.sources[index].path);
    }
    if (facts.rewoundTurns > 0)
        lines << "The user rewound " + counted(facts.rewoundTurns, "turn")
                     + "; what was said there is not shown.";
    if (facts.lostLines > 0)
        lines
            << counted(facts.lostLines, "line")
                   + " of the transcript could not be read (damaged or too long) and had to be skipped.";
    if (facts.lacksEarlierPart)
        lines << "The session began in an earlier file, which has gone.";
    return lines;
}

} // namespace

QString filesOn(const Page &page)
{
    const Facts &facts = page.facts;
    const qsizetype most = std::min<qsizetype>(page.budget.count(List::Files), facts.files.size());
    QStringList places;
    QHash<QString, QList<const FileChange *>> files;
    for (qsizetype rank = 0; rank < most; ++rank) {
        places << facts.files[rank].folder;
        files[places.last()] << &facts.files[rank];
    }
    places.removeDuplicates();
    QStringList paragraphs;
    for (const QString &place : std::as_const(places)) {
        const QString lead = !place.isEmpty()
                                 ? "In another folder, " + markdown::code(place) + ":\n"
                             : places.size() > 1 ? "In the session's folder:\n"
                                                 : "";
        paragraphs << lead + listByFolder(page, files[place]);
    }
    if (const qsizetype more = facts.files.size() + facts.filesLeftOut - most; more > 0)
        paragraphs << counted(more, "more file") + " left out.";
    if (!facts.undone.isEmpty())
        paragraphs << undoneIn(facts);
    if (!facts.unnamedEdits.isEmpty())
        paragraphs
            << "Commands at " + some(facts.unnamedEdits, 4)
                   + " edit files in place that they do not name, so this list may lack some.";
    return paragraphs.join("\n\n");
}

QString contextOn(const Page &page)
{
    const Facts &facts = page.facts;
    QStringList lines = placeOf(facts);
    const QList<Commit> &commits = facts.history.commits;
    for (const Commit &commit :
         commits.last(std::min<qsizetype>(commits.size(), page.budget.count(List::Commits)))) {
        const bool isElsewhere =
            !commit.branch.isEmpty() && commit.branch != facts.sources.front().branch;
        if (!commit.subject.isEmpty())
            lines << "Commit " + describe(commit)
                         + (isElsewhere ? " on " + code(commit.branch) : QString());
    }
    for (const Remark &link : facts.links.last(std::min<qsizetype>(facts.links.size(), 5)))
        lines << "Created at " + link.where + ": " + link.text;
    return bullets((lines << filesRead(page)) + transcriptOf(facts));
}

QString editsOn(const Page &page)
{
    const QList<Edit> &edits = page.facts.edits;
    QStringList paragraphs;
    for (qsizetype place = 0; place < edits.size(); ++place) {
        const Edit &edit = edits[place];
        const int room = page.budget.room(edit, edits.size() - 1 - place, page.facts.history);
        QString text = "- " + markdown::code(edit.file) + " (" + edit.where
                       + (edit.within.isEmpty() ? QString() : ", in " + some(edit.within, 2)) + ')';
        if (edit.endsConflict)
            text += " resolved a conflict";
        // A diff is whole or absent, since a part of one reads as other code.
        if (!edit.diff.isEmpty() && edit.diff.size() <= room) {
            paragraphs << text + ":\n" + markdown::codeBlock(edit.diff, "  ", "diff");
            continue;
        }
        const int most = page.budget.names(edit);
        if (most == 0
            || (edit.namesAdded.isEmpty() && edit.namesRemoved.isEmpty() && !edit.endsConflict))
            continue;
        text += QString(": +%1 −%2 lines").arg(edit.linesAdded).arg(edit.linesRemoved);
        if (!edit.namesAdded.isEmpty())
            text += "; the added lines name " + some(edit.namesAdded, most);
        if (!edit.namesRemoved.isEmpty())
            text += "; the removed lines name " + some(edit.namesRemoved, most / 2);
        paragraphs << text + '.';
    }
    return paragraphs.join('\n');
}

} // namespace sq
