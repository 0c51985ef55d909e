#include "recall/kept.h"

namespace sq {

Result<QList<IndexedText>> keptConversation(const Context &, const QString &transcript)
{
    return fail(Tr::tr("The transcript %1 does not exist.").arg(transcript), Error::Kind::NotFound);
}

} // namespace sq
