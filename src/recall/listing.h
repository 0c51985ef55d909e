#pragma once

#include "recall/belongings.h"
#include "transcript/format.h"

#include <future>

namespace sq {

/// A file, or a session in a database, that may be a conversation.
struct Listed
{
    QString transcript;
    QString stamp; ///< Empty if it is not there.
    qint64 size = 0;
    qint64 modified = 0;
    const Format *keeper = nullptr; ///< In whose folder it was found.
};

struct Listing
{
    QList<Listed> transcripts; ///< Oldest first.
    QStringList problems;      ///< One for each store that could not be read.
};

/// Those of every agent, account and quest, which another thread finds. It opens none of the files.
Result<std::future<Listing>> startListing(const Context &context, const Belongings &belongings);

/// One of them.
Listed listTranscript(const QString &path);

} // namespace sq
