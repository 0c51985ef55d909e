#include "base/files.h"
#include "base/text.h"
#include "digest/gathering.h"

#include <QDir>
#include <QRegularExpression>

#include <ranges>

namespace sq {
namespace {

using Source = FileChange::Source;
using State = FileChange::State;

/// What became of each file, by its absolute path.
class Ledger
{
public:
    explicit Ledger(const Gathering &from) : m_from(from) {}

    void edit(quint32 call);
    void run(const Run &run);
    void rewoundRun(quint32 call);
    /// Finds files that a tool which this does not know has changed.
    void staging(const Run &run);
    bool knows(const QString &path) const { return m_files.contains(path); }
    void add(const QString &path, const FileChange &file) { m_files.insert(path, file); }
    QHash<QString, FileChange> take() { return std::move(m_files); }

private:
    FileChange &touch(const QString &path, const QString &given, quint32 index, Source source);
    void apply(const FileEffect &effect, const QString &folder, quint32 index);

    const Gathering &m_from;
    QHash<QString, FileChange> m_files;
    QHash<quint32, std::pair<QString, QString>> m_paths; ///< Absolute and given, by subject.
};

FileChange &Ledger::touch(const QString &path, const QString &given, quint32 index, Source source)
{
    const bool isKnown = m_files.contains(path);
    FileChange &file = m_files[path];
    file.index = index;
    if (!isKnown || source < file.source || file.state == State::Rewound) {
        file.source = source;
        file.given = given;
    }
    file.state = file.state == State::New ? State::New : State::Changed;
    return file;
}

void Ledger::edit(quint32 call)
{
    const Entry &entry = m_from.entry(call);
    auto &[path, given] = m_paths[entry.subject];
    if (given.isEmpty()) {
        given = fromUtf8(withoutControls(m_from.conversation.subject(entry)));
        path = m_from.folders.absolute(given);
    }
    if (entry.has(Rewound) && knows(path))
        return;
    const bool isNew = !knows(path) && (entry.has(Creates) || m_from.outputOf(call)->has(Creates));
    FileChange &file =
        touch(path, given, call, entry.has(SubAgent) ? Source::SubAgent : Source::EditTool);
    if (entry.has(Rewound | Removes) || isNew)
        file.state = entry.has(Rewound) ? State::Rewound : isNew ? State::New : State::Removed;
}

void Ledger::run(const Run &run)
{
    const Entry *output = m_from.outputOf(run.index);
    if (!output || output->has(Declined | NotRun))
        return;
    const bool changesFiles = std::ranges::any_of(
        run.commands, [](const SimpleCommand &command) { return !command.fileEffects().empty(); });
    if (!changesFiles
        || (run.line.contains("cd ")
            && m_from.load(m_from.resultOf(run.index)).text.substr(0, 300).contains("cd:")))
        return;
    for (const SimpleCommand &command : run.commands) {
        // In a line that failed, what was removed before the first real work has still gone.
        if (output->has(Failed) && (!command.prepares() || &command == &run.commands.back()))
            return;
        for (const FileEffect &effect : command.fileEffects()) {
            if (!output->has(Failed) || effect.type != FileEffect::Type::Writes)
                apply(effect, m_from.folderOf(run, command), run.index);
        }
    }
}

void Ledger::staging(const Run &run)
{
    for (const SimpleCommand &command : run.commands) {
        for (const std::string &file : command.filesStaged()) {
            const QString path =
                m_from.folders.absolute(fromUtf8(file), m_from.folderOf(run, command));
            if (m_from.succeeded(run.index) && m_from.folders.holding(path) && !knows(path))
                touch(path, m_from.folders.within(path), run.index, Source::Staged);
        }
    }
}

void Ledger::rewoundRun(quint32 call)
{
    for (const SimpleCommand &command :
         parseCommandLine(m_from.conversation.subject(m_from.entry(call)))) {
        for (const FileEffect &effect : command.fileEffects()) {
            const QString path =
                m_from.folders.absolute(fromUtf8(effect.path), fromUtf8(command.directory));
            if (effect.type == FileEffect::Type::Writes && m_from.folders.holding(path)
                && !knows(path))
                touch(path, fromUtf8(effect.path), call, Source::Shell).state = State::Rewound;
        }
    }
}

void Ledger::apply(const FileEffect &effect, const QString &folder, quint32 index)
{
    using Type = FileEffect::Type;
    const Folders &folders = m_from.folders;
    const QString path = folders.absolute(fromUtf8(effect.path), folder);
    const QString given = folder == folders.root() ? fromUtf8(effect.path) : path;
    const bool isOneFile = !path.contains('*') && fileNameOf(path).indexOf('.', 1) > 0;
    if (folders.holding(path)
        && (effect.type == Type::Writes || (effect.type != Type::Restores && isOneFile)))
        touch(path, given, index, Source::Shell);
    if (effect.type == Type::Writes)
        return;
    const QRegularExpression pattern(
        path.contains('*') ? QRegularExpression::wildcardToRegularExpression(path) : "(?!)");
    // Restoring everything spares what was committed, which this cannot tell.
    const bool takesFolders = effect.type != Type::Restores;
    for (const QString &known : m_files.keys()) {
        if (known != path && !(takesFolders && known.startsWith(path + '/'))
            && !pattern.match(known).hasMatch())
            continue;
        FileChange file = m_files[known];
        file.index = index;
        if (effect.type == Type::Moves && !path.contains('*')) {
            const QString target =
                folders.absolute(fromUtf8(effect.target), folder) + known.mid(path.size());
            if (FileChange moved = file; folders.holding(target)) {
                moved.given = folders.within(target);
                m_files.insert(target, moved);
            }
            file.movedTo = folders.within(target);
        }
        file.state = effect.type == Type::Moves     ? State::Moved
                     : effect.type == Type::Removes ? State::Removed
                                                    : State::Restored;
        m_files[known] = file;
    }
}

void replay(const Gathering &from, Ledger &ledger)
{
    auto run = from.runs.begin();
    for (const quint32 index : from.conversation.calls()) {
        const Entry &call = from.entry(index);
        if (call.tool == Tool::Edit && call.subject != 0 && from.succeeded(index))
            ledger.edit(index);
        else if (run != from.runs.end() && run->index == index)
            ledger.run(*run++);
        else if (call.tool == Tool::Shell && call.has(Rewound) && from.succeeded(index))
            ledger.rewoundRun(index);
    }
}

/// A folder that git does not track at all is one item, unless it is small.
void addUntracked(const Gathering &from, const Facts &facts, QStringList &uncommitted,
                  Ledger &ledger)
{
    constexpr qsizetype mostListed = 8;
    const QStringList others = Repository(facts.directory)
                                   .paths({"ls-files", "-z", "--others", "--exclude-standard",
                                           "--directory", "--no-empty-directory"})
                                   .value_or(QStringList());
    // All of a person's files are untracked in a repository for their dotfiles.
    const bool isHome = facts.git->root == resolvedPath(QDir::homePath());
    for (const QString &other : others.mid(0, 2000)) {
        const auto isWithin = [&](const QString &name) {
            return other.endsWith('/') ? name.startsWith(other) || other == "./" : name == other;
        };
        if (isHome) {
            uncommitted.removeIf(isWithin);
        } else if (other.endsWith('/')
                   && std::ranges::count_if(uncommitted, isWithin) > mostListed) {
            FileChange folder{.given = other, .source = Source::Uncommitted};
            folder.filesWithin = int(uncommitted.removeIf(isWithin));
            ledger.add(from.folders.absolute(other), folder);
        }
    }
}

void addGitChanges(const Gathering &from, const Facts &facts, Ledger &ledger)
{
    constexpr qsizetype most = 1000;
    const SessionFile &file = from.conversation.file();
    QDateTime started = file.started;
    for (const SessionFile &source : facts.sources)
        started = std::min(started, source.started.isValid() ? source.started : started);
    const QDir work(resolvedPath(facts.directory));
    const auto inWork = [&](QStringList names) {
        for (QString &name : names)
            name = work.relativeFilePath(facts.git->root + '/' + name);
        // Handovers are about the work, and no part of it.
        names.removeIf([&](const QString &name) {
            return name.contains(".context/handovers/")
                   || (name.startsWith("../") && facts.git->root == resolvedPath(QDir::homePath()));
        });
        return names;
    };
    const auto add = [&](const QStringList &names, Source source) {
        for (const QString &name : names.mid(0, most)) {
            if (const QString path = from.folders.absolute(name); !ledger.knows(path))
                ledger.add(path, {.given = name, .source = source});
        }
    };
    QStringList uncommitted = inWork(facts.git->uncommitted);
    if (!uncommitted.isEmpty())
        addUntracked(from, facts, uncommitted, ledger);
    add(uncommitted, Source::Uncommitted);
    add(inWork(Repository(facts.directory).committedBetween(started, file.ended.addSecs(1))),
        Source::Committed);
}

bool isSeenOnlyByGit(const FileChange &file)
{
    return file.source >= Source::Uncommitted;
}

/// The latest come first; then those that stand out from the crowd of their folder.
void rank(QList<FileChange> &files)
{
    constexpr qsizetype latest = 20;
    QHash<QString, int> crowds;
    for (const FileChange &file : files)
        ++crowds[file.path.section('/', 0, -2)];
    std::ranges::sort(files, std::greater(), [](const FileChange &file) {
        return std::tuple(file.inFocus, !file.path.startsWith('/'), file.index, file.path);
    });
    const auto edited = std::ranges::count_if(files, std::not_fn(isSeenOnlyByGit));
    std::stable_sort(files.begin() + std::min(latest, edited), files.end(),
                     [&](const FileChange &a, const FileChange &b) {
                         const auto crowd = [&](const FileChange &file) {
                             return (file.inFocus ? 0 : crowds[file.path.section('/', 0, -2)])
                                    + (isSeenOnlyByGit(file) ? 4 : 0);
                         };
                         return crowd(a) < crowd(b);
                     });
}

void findFilesRead(const Gathering &from, const QSet<QString> &changed, Facts &facts)
{
    constexpr qsizetype most = 30;
    QStringList read;
    for (const quint32 call : from.timeline.calls() | std::views::reverse | std::views::take(600)) {
        const Entry &entry = from.entry(call);
        if ((entry.tool != Tool::Read && entry.tool != Tool::Shell) || !from.succeeded(call)
            || read.size() >= most)
            continue;
        const auto note = [&](const QString &path) {
            const bool isProjects = from.folders.holding(path).has_value();
            if (!changed.contains(path) && !path.contains("/node_modules/")
                && (isProjects
                    || (entry.tool == Tool::Read && from.factAt(call).age < 2
                        && !path.endsWith(".output"))))
                read << from.folders.within(path);
        };
        const std::string_view subject = from.conversation.subject(entry);
        if (entry.tool == Tool::Read) {
            note(from.folders.absolute(fromUtf8(subject)));
        } else {
            for (const SimpleCommand &command : parseCommandLine(subject)) {
                for (const std::string &file : command.filesRead())
                    note(from.folders.absolute(
                        fromUtf8(file),
                        from.folders.absolute(fromUtf8(command.directory),
                                              fromUtf8(from.load(call).directory))));
            }
        }
        read.removeDuplicates();
    }
    facts.filesRead = from.redactor.redact(withoutControls(read.join('\n').toStdString()))
                          .text()
                          .split('\n', Qt::SkipEmptyParts);
}

} // namespace

void gatherFiles(const Gathering &from, Facts &facts)
{
    constexpr qsizetype mostFiles = 1000;
    Ledger ledger(from);
    replay(from, ledger);
    if (facts.git)
        addGitChanges(from, facts, ledger);
    for (const Run &run : from.runs) {
        ledger.staging(run);
        if (!facts.git && from.succeeded(run.index)
            && std::ranges::any_of(run.commands, &SimpleCommand::editsUnnamedFiles))
            facts.unnamedEdits << lineReference(from.entry(run.index));
    }

    const QHash<QString, FileChange> known = ledger.take();
    for (const auto &[path, change] : known.asKeyValueRange()) {
        FileChange &file = facts.files.emplace_back(change);
        const QString folder = from.folders.holding(path).value_or(from.folders.root());
        static_cast<Fact &>(file) =
            isSeenOnlyByGit(file) ? Fact{Role::File} : from.factAt(file.index, Role::File);
        file.folder = folder == from.folders.root() ? QString() : folder;
        file.path = isSeenOnlyByGit(file) ? file.given : from.folders.within(path);
        file.inFocus = from.isInFocus(file.path);
    }
    rank(facts.files);
    facts.filesLeftOut = int(std::max<qsizetype>(facts.files.size() - mostFiles, 0));
    facts.files.resize(facts.files.size() - facts.filesLeftOut);

    // Redacted in one piece, which is far quicker than a thousand times one line.
    QStringList texts;
    for (const FileChange &file : std::as_const(facts.files))
        texts << oneLine(file.path, 400) << oneLine(file.given, 400) << oneLine(file.folder, 400)
              << oneLine(file.movedTo, 400);
    texts = from.redactor.redact(texts.join('\n')).text().split('\n');
    for (qsizetype place = 0; place < facts.files.size(); ++place) {
        FileChange &file = facts.files[place];
        if (facts.git && file.state == State::New && file.folder.isEmpty()
            && !file.path.startsWith('/') && !QFileInfo::exists(facts.directory + '/' + file.path))
            file.state = State::Gone;
        file.rank = int(place);
        qsizetype at = 4 * place;
        for (QString *text : {&file.path, &file.given, &file.folder, &file.movedTo})
            *text = texts.value(at++);
    }
    findFilesRead(from, QSet<QString>(known.keyBegin(), known.keyEnd()), facts);
}

} // namespace sq
