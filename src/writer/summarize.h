#pragma once

#include "document/summary.h"
#include "writer/seats.h"

namespace sq {

enum class Stage { Reading, Summarizing, Writing, Delivering };

/// Called on the thread that does the work.
struct Progress
{
    std::function<void(Stage)> onStage = [](Stage) {};
    std::function<void(const QString &)> onWriter = [](const QString &) {};
    /// The model's answer so far, not yet redacted.
    std::function<void(const QString &)> onText;
};

struct SummaryRequest
{
    SessionFile transcript;
    QString directory; ///< Where the work is now, if that is known better than by the transcript.
    QString title;     ///< The quest's; the session's own if empty.
    QString focus;
    QString job = "handoff";
    bool offline = false;
    /// What earlier sessions of the same line of work still ask of this one.
    Carry inherited;
    /// The inherited goal is this quest's own, so the session's first request does not replace it.
    bool continuesGoal = false;
    bool withNote = true;
    QString until; ///< A line reference. What came after that line is left out.
};

/// Transcript to Summary, by the first seat that succeeds. Stores nothing. If every seat fails
/// the error's kind is Writer.
Result<Summary> summarize(const SummaryRequest &request, const Seats &seats, Redactor redactor,
                          const Progress &progress = {}, const Cancel &cancel = {});

} // namespace sq
