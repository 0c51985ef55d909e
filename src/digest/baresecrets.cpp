#include "digest/baresecrets.h"

#include "base/files.h"
#include "transcript/lookup.h"

namespace sq {
namespace {

/// With those that it continues, its sub-agents' and its saved outputs.
QList<SessionFile> filesOf(const SessionFile &session)
{
    const Format &format = *session.format;
    QList<SessionFile> files{session};
    while (!files.last().baseId.isEmpty()) {
        const Result<SessionFile> base = peekSession(format.baseOf(files.last()), {&format});
        if (!base || std::ranges::count(files, base->path, &SessionFile::path) > 0)
            break;
        files << *base;
    }
    for (const QString &path :
         format.subAgentTranscripts(session.path) + format.savedOutputs(session.path))
        files << SessionFile{.path = path, .format = &format, .size = format.stamp(path).size};
    return files;
}

/// As a writer of JSON has it that keeps to ASCII.
std::string escaped(const std::string &word)
{
    QString text;
    for (const QChar unit : fromUtf8(word))
        text += unit.unicode() < 0x80
                    ? QString(unit)
                    : QString("\\u%1").arg(uint(unit.unicode()), 4, 16, QChar('0'));
    return text.toStdString();
}

} // namespace

bool learnBareSecrets(const QString &kept, const SessionFile &session, Redactor &redactor)
{
    // Nearly every text has names from code, and a second pass over a huge file would be felt.
    constexpr qint64 largestForNames = 32 * megabyte;
    return learnSuspects(redactor.newSuspectsIn(kept, session.size <= largestForNames), session,
                         redactor, Look::Close);
}

bool learnSuspects(std::vector<std::string> suspects, const SessionFile &session,
                   Redactor &redactor, Look look)
{
    const bool isQuick = look == Look::Quick;
    const size_t mostPassages = isQuick ? 20 : 200;
    if (suspects.empty())
        return false;
    std::vector<std::string> spellings = suspects;
    for (size_t index = 0, count = suspects.size(); index < count; ++index) {
        if (std::string other = escaped(suspects[index]); other != suspects[index]) {
            spellings.push_back(std::move(other));
            suspects.push_back(spellings[index]);
        }
    }
    std::set<size_t> learnt;
    for (const SessionFile &file : filesOf(session)) {
        for (const auto &[word, passage, isAlone, lead] : lookUp(file, spellings, mostPassages)) {
            if (!learnt.contains(word)
                && redactor.learn({suspects[word], passage, lead, isAlone, isQuick}))
                learnt.insert(word);
        }
    }
    return !learnt.empty();
}

} // namespace sq
