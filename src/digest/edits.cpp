#include "base/pattern.h"
#include "base/text.h"
#include "digest/diff.h"
#include "digest/gathering.h"

#include <ranges>

namespace sq {
namespace {

/// An edit with what its result adds: the file as it was.
struct Loaded
{
    Loaded(const Gathering &from, quint32 call)
    {
        Content content = from.load(call);
        hunks = std::move(content.hunks);
        original = from.load(from.resultOf(call)).original;
        const bool isNew = from.entry(call).has(Creates) || from.outputOf(call)->has(Creates);
        isWhole = content.writesWholeFile;
        isKnown = !isWhole || isNew || !original.empty();
        if (isWhole && !hunks.empty())
            hunks.front().before = original;
    }

    /// Of each place, since one call can replace a text wherever it stands.
    std::vector<Definitions> definitions() const
    {
        constexpr size_t mostPlaces = 20;
        std::vector<Definitions> all;
        for (const Hunk &hunk : hunks) {
            size_t place = hunk.before.empty() ? std::string::npos : original.find(hunk.before);
            do {
                all.push_back(definitionsIn(hunk, original, place));
            } while (place != std::string::npos && all.size() < mostPlaces
                     && (place = original.find(hunk.before, place + hunk.before.size()))
                            != std::string::npos);
        }
        return all;
    }

    /// The file after the edit, if the transcript tells.
    std::optional<std::string> result() const
    {
        if (hunks.size() != 1 || original.empty() || !original.contains(hunks[0].before))
            return std::nullopt;
        return QByteArray::fromStdString(original)
            .replace(QByteArray::fromStdString(hunks[0].before),
                     QByteArray::fromStdString(hunks[0].after))
            .toStdString();
    }

    std::vector<Hunk> hunks;
    std::string original;
    bool isWhole = false;
    bool isKnown = true; ///< What it replaced is.
};

bool hasConflictMarks(std::string_view text)
{
    return text.starts_with("<<<<<<< ") || text.contains("\n<<<<<<< ")
           || text.contains("\n>>>>>>> ");
}

void noteDefinitions(const Definitions &found, FileChange &file)
{
    for (const std::string &removed : found.removed) {
        const QString name = fromUtf8(removed);
        file.changed.removeAll(name);
        if (file.added.removeAll(name) == 0 && !file.removed.contains(name))
            file.removed.prepend(name);
    }
    for (const std::string &added : found.added) {
        const QString name = fromUtf8(added);
        QStringList &list = file.removed.removeAll(name) > 0 || file.changed.contains(name)
                                ? file.changed
                                : file.added;
        list.removeAll(name);
        list.prepend(name);
    }
    for (const std::string &changed : found.changed) {
        const QString name = fromUtf8(changed);
        QStringList &list = file.added.contains(name) ? file.added : file.changed;
        list.removeAll(name);
        list.prepend(name);
    }
}

/// A comment can name what the code has just stopped using.
std::string withoutComments(const std::string &lines)
{
    static const Pattern comment(R"(^(?:/[/*]|[*#](?: |$)).*|\s(?://|#) .*)");
    std::string code;
    for (const auto range : std::views::split(lines, '\n')) {
        const std::string_view line(range.begin(), range.end());
        code.append(line.substr(0, line.size() - comment.first(line).size())) += '\n';
    }
    return code;
}

QStringList namesIn(const QString &code)
{
    static const Pattern compound(R"(\b[A-Za-z]\w*?(?:[a-z][A-Z]|[A-Za-z]_[A-Za-z])\w*)");
    QStringList names;
    compound.forEach(code.toStdString(), [&](const Groups &groups) {
        if (groups[0].size() > 5 && groups[0].size() < 80)
            names << fromUtf8(groups[0]);
    });
    names.removeDuplicates();
    return names;
}

/// The changed lines and those next to them, less the indentation that they share.
std::string shownOf(const std::vector<DiffLine> &diff, bool onlyResult)
{
    constexpr size_t longestSkipped = 2;
    const auto isChanged = [](const DiffLine &line) { return line.mark != ' '; };
    const size_t firstChanged = std::ranges::find_if(diff, isChanged) - diff.begin();
    const size_t changedEnd = diff.rend() - std::find_if(diff.rbegin(), diff.rend(), isChanged);
    const size_t first = onlyResult ? 0 : std::max<size_t>(firstChanged, 1) - 1;
    const size_t end = onlyResult ? diff.size() : std::min(changedEnd + 1, diff.size());
    size_t indent = std::string_view::npos;
    for (size_t at = first; at < end; ++at)
        indent = std::min(indent, diff[at].text.find_first_not_of(" \t"));
    std::string text;
    for (size_t at = first; at < end; ++at) {
        const size_t same =
            std::find_if(diff.begin() + qsizetype(at), diff.end(), isChanged) - diff.begin() - at;
        if (same > longestSkipped && at < changedEnd && !onlyResult) {
            text += "@@\n";
            at += same - 1;
        } else if (!trimmed(diff[at].text).empty() && !(onlyResult && diff[at].mark == '-')) {
            text += diff[at].mark + std::string(diff[at].text.substr(indent)) + '\n';
        }
    }
    return text;
}

/// `laterRemoved` has the lines that later edits took out of the file, and gains this one's.
Edit editOf(const Gathering &from, const EditCall &call, std::string &laterRemoved)
{
    constexpr size_t longestShown = 2400;
    const Loaded loaded(from, call.index);
    Edit edit{from.factAt(call.index, Role::Edit), from.redactor.redact(from.nameOf(call.path))};
    std::string shown;
    std::string added;
    std::string removed;
    bool isOvertaken = false;
    for (const Hunk &hunk : loaded.hunks) {
        const std::vector<DiffLine> diff = diffOf(hunk);
        const bool endsConflict = hasConflictMarks(hunk.before) && !hasConflictMarks(hunk.after);
        edit.endsConflict = edit.endsConflict || endsConflict;
        shown += (shown.empty() ? "" : "@@\n") + shownOf(diff, endsConflict);
        for (const DiffLine &line : diff) {
            const std::string text = '\n' + std::string(trimmed(line.text)) + '\n';
            isOvertaken = isOvertaken
                          || (line.mark == '+' && text.size() > 12 && laterRemoved.contains(text));
            if (line.mark != ' ') {
                (line.mark == '+' ? added : removed) += text;
                ++(line.mark == '+' ? edit.linesAdded : edit.linesRemoved);
            }
        }
    }
    const bool isCode = isSourceCode(call.path.toStdString());
    for (const Definitions &found : isCode ? loaded.definitions() : std::vector<Definitions>()) {
        for (const std::string &name : found.changed)
            edit.within << fromUtf8(name);
    }
    edit.within.removeDuplicates();
    if (shown.size() <= longestShown && !isOvertaken && loaded.isKnown && !hasConflictMarks(added))
        edit.diff = from.clean(withoutControls(shown), longestShown).chopped(shown.empty() ? 0 : 1);
    const std::string addedCode = isCode ? withoutComments(added) : added;
    edit.namesAdded = namesIn(from.clean(addedCode, 6000));
    edit.namesRemoved = namesIn(from.clean(isCode ? withoutComments(removed) : removed, 3000));
    edit.namesRemoved.removeIf(
        [&](const QString &name) { return addedCode.contains(name.toStdString()); });
    edit.inFocus = from.isInFocus(call.path);
    laterRemoved += removed;
    return edit;
}

/// Without white space, which formatters change, and the line numbers of a listing.
std::string squeezed(std::string_view text)
{
    static const Pattern lineNumber(R"(^ *\d+(?:→|\t))");
    std::string kept;
    for (const auto range : std::views::split(text, '\n')) {
        std::ranges::copy_if(lineNumber.after({range.begin(), range.end()}),
                             std::back_inserter(kept),
                             [](unsigned char character) { return character > ' '; });
    }
    return kept;
}

/// Whether a listing shows a hunk's old text, if it shows either.
std::optional<bool> showsOldText(const std::string &listing, const Hunk &hunk)
{
    constexpr size_t shortestTelling = 30;
    const std::string before = squeezed(hunk.before);
    const std::string after = squeezed(hunk.after);
    // Of text that was only added to, a part of the file can show just the old.
    if (before.size() < shortestTelling || after.contains(before))
        return std::nullopt;
    const bool showsNew = !after.empty() && listing.contains(after);
    if (listing.contains(before) && (!showsNew || before.contains(after)))
        return true;
    return showsNew ? std::optional(false) : std::nullopt;
}

/// Users undo edits, and switch branches, unseen. Such files leave `files`, so that nothing more
/// is said of what they hold.
QList<UndoneEdit> takeUndone(const Gathering &from, QHash<QString, FileChange *> &files)
{
    constexpr int mostReads = 24;
    QList<UndoneEdit> undone;
    QSet<QString> settled;
    int reads = 0;
    for (const quint32 call : from.timeline.calls() | std::views::reverse | std::views::take(200)) {
        if (from.entry(call).tool != Tool::Read || !from.succeeded(call))
            continue;
        const QString path =
            from.folders.absolute(fromUtf8(from.conversation.subject(from.entry(call))));
        const FileChange *file = files.value(path);
        if (!file || file->source != FileChange::Source::EditTool || settled.contains(path)
            || from.entry(file->index).tool != Tool::Edit || from.resultOf(file->index) > call
            || ++reads > mostReads)
            continue;
        const std::vector<Hunk> hunks = from.load(file->index).hunks;
        const quint32 result = from.resultOf(call);
        const std::optional<bool> isOld =
            hunks.empty() ? std::nullopt
                          : showsOldText(squeezed(from.load(result).text), hunks.back());
        if (isOld.has_value())
            settled << path;
        if (isOld.value_or(false)) {
            undone.prepend({file->path, file->where, lineReference(from.entry(result))});
            files.remove(path);
        }
    }
    return undone;
}

} // namespace

void gatherEdits(const Gathering &from, Facts &facts)
{
    constexpr size_t mostRead = 200;
    constexpr qsizetype mostShown = 6;
    QHash<QString, FileChange *> files;
    for (FileChange &file : facts.files) {
        if (file.state <= FileChange::State::New)
            files.insert(from.folders.absolute(file.path, file.folder), &file);
    }
    facts.undone = takeUndone(from, files);
    for (const EditCall &call :
         from.edits | std::views::drop(from.edits.size() - std::min(from.edits.size(), mostRead))) {
        FileChange *file = files.value(call.path);
        if (!file || !isSourceCode(call.path.toStdString()))
            continue;
        const Loaded loaded(from, call.index);
        if (!loaded.isKnown || std::ranges::any_of(loaded.hunks, hasConflictMarks, &Hunk::before))
            continue;
        for (const Definitions &found : loaded.definitions())
            noteDefinitions(found, *file);
        // Shells, formatters and the user edit too, so the file as last seen has the last word.
        if (const std::optional<std::string> text =
                call.index == file->index ? loaded.result() : std::nullopt) {
            for (QStringList *names : {&file->added, &file->changed})
                names->removeIf(
                    [&](const QString &name) { return !defines(*text, name.toStdString()); });
            file->removed.removeIf(
                [&](const QString &name) { return defines(*text, name.toStdString()); });
        }
    }

    QHash<QString, std::string> removedLater;
    for (const EditCall &call :
         from.edits | std::views::reverse | std::views::take(4 * mostShown)) {
        if (facts.edits.size() == mostShown || !files.contains(call.path))
            continue;
        if (const Edit edit = editOf(from, call, removedLater[call.path]);
            edit.linesAdded + edit.linesRemoved > 0)
            facts.edits.prepend(edit);
    }
}

} // namespace sq
