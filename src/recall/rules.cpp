#include "recall/rules.h"

#include "recall/forgotten.h"
#include "recall/indexer.h"
#include "recall/salvage.h"

namespace sq {
namespace {

constexpr const char *forgottenMark = "forgotten";
constexpr const char *secretsMark = "secrets";

/// Not a hash, against which a guess at a secret could be tested. Never empty.
QString stampOfRules(const QString &path)
{
    return "stamp " + listTranscript(path).stamp;
}

Result<> dropForgotten(const Context &context, const RecallIndex &index)
{
    const QList<Forgotten> list = TRY(readForgotten(context.home));
    const Belongings belongings = TRY(Belongings::read(context));
    for (const IndexedSession &session : TRY(index.sessions())) {
        // One that was skipped may be wanted again. Only the index may still know its repository.
        if (session.state != IndexedSession::State::Skipped
            && !isForgotten(list, session, belongings))
            continue;
        IndexedSession place{.id = session.id,
                             .transcript = session.transcript,
                             .directory = session.directory,
                             .repository = session.repository};
        TRY(index.remove(TRY(index.textsOf(session.id))));
        TRY(index.save(place));
    }
    return {};
}

Result<> redactAgain(const Context &context, const RecallIndex &index)
{
    const Redactor own = TRY(Redactor::of(context.home));
    for (IndexedSession &session : TRY(index.sessions())) {
        TRY(context.cancel.check());
        Redactor redactor = own;
        QList<StoredText> removed;
        QList<NewText> added;
        for (const StoredText &text : TRY(index.textsOf(session.id))) {
            if (const Redacted clean = redactor.redact(text.text); clean.text() != text.text) {
                removed << text;
                added.emplace_back(text, clean);
            }
        }
        session.title = redactor.redact(session.title);
        TRY(index.save(session));
        TRY(index.remove(removed));
        TRY(index.add(session.id, added));
    }
    return {};
}

} // namespace

Result<bool> followsRules(const Context &context, const RecallIndex &index)
{
    return TRY(index.mark(forgottenMark)) == stampOfRules(forgottenFile(context.home))
           && TRY(index.mark(secretsMark)) == stampOfRules(context.home.ownSecrets())
           && TRY(index.mark(scrubMark)).isEmpty();
}

Result<> applyRules(const Context &context, const RecallIndex &index)
{
    using Apply = Result<> (*)(const Context &, const RecallIndex &);
    const auto follow = [&](const char *mark, const QString &file, Apply apply) -> Result<> {
        const QString stamp = stampOfRules(file);
        const QString before = TRY(index.mark(mark));
        if (before == stamp)
            return {};
        return index.transaction([&]() -> Result<> {
            TRY(apply(context, index));
            if (!before.isEmpty())
                TRY(index.setMark(scrubMark, "due"));
            return index.setMark(mark, stamp);
        });
    };
    TRY(follow(forgottenMark, forgottenFile(context.home), dropForgotten));
    TRY(follow(secretsMark, context.home.ownSecrets(), redactAgain));
    if (TRY(index.mark(scrubMark)).isEmpty())
        return {};
    TRY(discardDamagedIndex(context.home));
    TRY(index.scrub());
    return index.setMark(scrubMark, {});
}

} // namespace sq
