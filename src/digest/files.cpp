#include "base/files.h"
#include "base/text.h"
#include "digest/shell.h"
#include "digest/sources.h"

#include <QDir>

namespace sq {
namespace {

constexpr size_t mostFiles = 1000;

struct Change
{
    std::string path;
    const Entry *entry = nullptr; ///< The latest. Null for what only git knows.
    const char *remark = "";
};

/// The files of a session, each once however it was named.
class Changes
{
public:
    explicit Changes(const QString &directory) : m_directory(directory.toStdString()) {}

    void add(Change change)
    {
        const auto [place, isNew] = m_places.try_emplace(absolute(change.path), list.size());
        if (isNew)
            list.push_back(std::move(change));
        else if (change.entry && (*change.remark == '\0' || *list[place->second].remark != '\0'))
            list[place->second] = std::move(change);
        else if (change.entry && std::string_view(change.remark).starts_with("removed"))
            list[place->second].remark = change.remark;
    }

    bool contains(const std::string &path) const { return m_places.contains(absolute(path)); }

    std::string absolute(const std::string &path) const
    {
        if (path.starts_with('/') || m_directory.empty())
            return path;
        return m_directory + '/' + path.substr(path.starts_with("./") ? 2 : 0);
    }

    std::vector<Change> list; // NOLINT(misc-non-private-member-variables-in-classes)

private:
    std::string m_directory;
    std::unordered_map<std::string, size_t> m_places;
};

bool mayChangeFiles(std::string_view line)
{
    static constexpr std::string_view signs[] = {"sed ", "perl ", "tee ",    "touch ",    "rm ",
                                                 "mv ",  "cp ",   "--write", "--in-place"};
    for (size_t at = line.find('>'); at != std::string_view::npos; at = line.find('>', at + 1)) {
        if (!line.substr(at).starts_with(">&"))
            return true;
    }
    return std::ranges::any_of(signs, [&](std::string_view sign) {
        const size_t at = line.rfind(sign);
        return at != std::string_view::npos
               && (at == 0 || line[at - 1] < 'A' || line.find(sign) != at);
    });
}

void addShellChanges(std::string_view line, const Entry &call, const std::string &root,
                     Changes &changes)
{
    if (!mayChangeFiles(line))
        return;
    for (const SimpleCommand &command : parseCommandLine(line)) {
        const bool removes = std::ranges::count(command.words, "rm") > 0;
        for (const std::string &file : command.changedFiles()) {
            const std::string path =
                file.starts_with('/') || command.directory.empty() || command.directory == root
                    ? file
                    : command.directory + '/' + file;
            const bool isScratch =
                path.starts_with("/tmp/") && (root.empty() || !path.starts_with(root));
            if (!isScratch)
                changes.add(
                    {path, &call, removes ? "removed by a shell command" : "by a shell command"});
        }
    }
}

void addGitChanges(const Gathering &from, Changes &changes, const Changes &rewound)
{
    const Facts &facts = from.facts;
    if (!facts.git)
        return;
    const SessionFile &file = from.conversation.file();
    QDateTime started = file.started;
    for (const SessionFile &source : facts.sources)
        started = std::min(started, source.started.isValid() ? source.started : started);
    const QDir work(resolvedPath(facts.directory));
    const auto add = [&](const QStringList &names, const char *remark) {
        for (const QString &name : names.first(std::min<qsizetype>(names.size(), mostFiles))) {
            const std::string path =
                work.relativeFilePath(facts.git->root + '/' + name).toStdString();
            if (!rewound.contains(path))
                changes.add({path, nullptr, remark});
        }
    };
    // Handovers are about the work, and no part of it.
    QStringList uncommitted = facts.git->uncommitted;
    uncommitted.removeIf([](const QString &path) { return path.contains(".context/handovers/"); });
    add(uncommitted, "uncommitted, seen by git");
    add(Repository(facts.directory).committedBetween(started, file.ended.addSecs(1)),
        "committed during the session");
}

/// One of a hundred numbered files says less than a file of its own kind.
FactList toFacts(std::vector<Change> changes, double heaviest, Redactor &redactor)
{
    const auto familyOf = [](std::string path) {
        std::erase_if(path, [](char c) { return c >= '0' && c <= '9'; });
        return hashOf(path);
    };
    const auto folderOf = [](const std::string &path) {
        return hashOf(std::string_view(path).substr(0, path.rfind('/') + 1));
    };
    QHash<quint64, int> sizes;
    for (const Change &change : changes) {
        ++sizes[familyOf(change.path)];
        ++sizes[folderOf(change.path)];
    }
    struct Weighed
    {
        const Change *change;
        double weight;
    };
    std::vector<Weighed> weighed;
    for (const Change &change : changes) {
        const double crowd = 4 * std::log2(sizes.value(familyOf(change.path)))
                             + 3 * std::log2(sizes.value(folderOf(change.path)));
        weighed.push_back({&change, std::max(heaviest - crowd, 32.0)});
    }
    keepHeaviest(weighed, mostFiles, &Weighed::weight);

    // Redacted in one piece, which is far quicker than a thousand times one line.
    std::string paths;
    for (const Weighed &file : weighed)
        paths += oneLine(fromUtf8(file.change->path), 400).toStdString() + '\n';
    const QStringList redacted = redactor.redact(std::string_view(paths)).split('\n');
    FactList facts;
    for (const Weighed &file : weighed) {
        const Change &change = *file.change;
        facts << Fact{.text = redacted.value(facts.size()),
                      .where = change.entry ? lineReference(*change.entry) : "",
                      .remark = change.remark,
                      .weight =
                          file.weight - (change.entry && change.entry->has(SubAgent) ? 8 : 0)};
    }
    return facts;
}

} // namespace

void gatherFiles(const Gathering &from)
{
    const Conversation &conversation = from.conversation;
    const QString root = conversation.file().directory.isEmpty() ? from.facts.directory
                                                                 : conversation.file().directory;
    const std::string rootPath = root.toStdString();
    Changes changes(root);
    Changes rewound(root);
    for (const Entry &call : conversation.entries()) {
        if ((call.tool != Tool::Edit && call.tool != Tool::Shell) || call.has(Dropped))
            continue;
        const Entry *output = conversation.outputOf(call);
        const std::string_view subject = conversation.subject(call);
        if (!output || output->has(Failed | Declined) || subject.empty())
            continue;
        Changes &list = call.has(Rewound) ? rewound : changes;
        if (call.tool == Tool::Edit)
            list.add({std::string(subject), &call, call.has(SubAgent) ? "by a sub-agent" : ""});
        else
            addShellChanges(subject, call, rootPath, list);
    }
    addGitChanges(from, changes, rewound);
    from.facts.files = toFacts(std::move(changes.list), 84, from.redactor);
    from.facts.rewoundFiles = toFacts(std::move(rewound.list), 70, from.redactor);
}

} // namespace sq
