#pragma once

#include "transcript/linereference.h"
#include "transcript/skim.h"

namespace sq {

/// An entry as it stands on disk.
struct Content : Detail
{
    std::string subject;
    std::string text;
    std::string time; ///< Its record's, in ISO 8601, if that has one.
};

/// A session of any agent as one list of entries. Holds no long text, so its size follows the
/// number of steps and not that of the file. For one thread at a time.
class Conversation
{
public:
    /// Fails if the file holds no conversation.
    static Result<Conversation> read(const SessionFile &file, const Sieve &sieve = {},
                                     const Cancel &cancel = {});
    /// As it stood when that line was written: its entries, and what file() tells, but for the
    /// size.
    static Result<Conversation> readUntil(const SessionFile &file, FileLine last,
                                          const Sieve &sieve = {}, const Cancel &cancel = {});
    /// With no entries, to load() those that an earlier reading found.
    static Conversation unread(const SessionFile &file);

    Conversation(Conversation &&other) noexcept;
    Conversation &operator=(Conversation &&other) noexcept;
    ~Conversation();

    const SessionFile &file() const { return m_sources.front(); }
    /// The file itself, then those that it continues and those of its sub-agents.
    const QList<SessionFile> &sources() const { return m_sources; }
    const std::deque<Entry> &entries() const { return m_entries; }
    /// Where the calls are among those, with rewound ones and those of sub-agents.
    const std::vector<quint32> &calls() const { return m_calls; }
    /// Lines that were too long or too damaged to read.
    int lostLines() const { return m_lostLines; }
    /// Whether an earlier file of the session has gone.
    bool lacksEarlierPart() const { return m_lacksEarlierPart; }
    /// The line that it was read until, if it was.
    std::optional<FileLine> cut() const { return m_cut; }

    const Entry *outputOf(const Entry &call) const;
    /// The start of a call's command, path or task. Equal subjects have equal Entry::subject.
    std::string_view subject(const Entry &entry) const;
    /// Reads the entry from disk. Its texts are free of control characters, but not of secrets.
    Content load(const Entry &entry) const;

private:
    Conversation();
    Result<> playAll(const Sieve &sieve, const Cancel &cancel);
    /// Returns how many lines the file has.
    Result<qint64> play(Replay &replay, int source, qint64 endOrdinal, qint64 lastLine,
                        const Sieve &sieve, const Cancel &cancel);
    void describeAsOfCut(FileLine last);
    /// How many of the file's lines are known to have been written by then.
    static qint64 linesBefore(const SessionFile &file, const QDateTime &time);
    quint32 intern(std::string subject);
    void joinOutputs();

    struct Loader;
    std::unique_ptr<Loader> m_loader;
    QList<SessionFile> m_sources;
    std::deque<Entry> m_entries;
    std::vector<quint32> m_calls;
    std::deque<std::string> m_subjects;
    QHash<quint64, quint32> m_subjectByHash;
    std::optional<FileLine> m_cut;
    int m_lostLines = 0;
    bool m_lacksEarlierPart = false;
};

} // namespace sq
