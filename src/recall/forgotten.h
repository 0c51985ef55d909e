#pragma once

#include "recall/belongings.h"
#include "recall/views.h"

namespace sq {

// The list is a file beside the index, and so outlasts it.

QString forgottenFile(const Home &home);
/// Fails if the file has a mistake, as something that it names would get in.
Result<QList<Forgotten>> readForgotten(const Home &home);
Result<> addForgotten(const Home &home, const Forgotten &what);
Result<> removeForgotten(const Home &home, const Forgotten &what);

bool isForgotten(const QList<Forgotten> &list, const IndexedSession &conversation,
                 const Belongings &belongings);

} // namespace sq
