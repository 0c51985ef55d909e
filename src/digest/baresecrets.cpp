#include "digest/baresecrets.h"

#include "transcript/lookup.h"

namespace sq {

bool learnBareSecrets(const QString &kept, const QList<SessionFile> &sources, Redactor &redactor)
{
    const std::vector<std::string> suspects = redactor.newSuspectsIn(kept);
    std::set<size_t> learnt;
    for (const SessionFile &source : sources) {
        for (const auto &[word, passage] : lookUp(source, suspects)) {
            if (!learnt.contains(word) && redactor.learn(passage, suspects[word]))
                learnt.insert(word);
        }
    }
    return !learnt.empty();
}

} // namespace sq
