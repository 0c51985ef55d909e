#pragma once

#include "transcript/format.h"

/// A transcript is a line `{"session": …}`, a line `{"info": …, "parts": […]}` for each message,
/// and the session again with what can change: its title, and how far it was undone.
namespace sq::opencode {

std::unique_ptr<Format> makeFormat();
void readRecord(const Reading &reading);
std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries);

/// Whether the file starts as the output of `opencode export` does.
bool isExport(const QString &path);
/// An export as a transcript, with each message on the line where it starts in the file.
Result<QByteArray> renderExport(const QString &path);

/// The databases in its folder. Each release channel has its own.
QStringList storesIn(const QString &configFolder);
/// The path that stands for a session of a database.
inline QString transcriptPath(const QString &store, const QString &id)
{
    return store + '#' + id;
}

/// Without the one that a session has until it is named.
QString ownTitle(const QString &title);

} // namespace sq::opencode
