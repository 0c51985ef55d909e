#pragma once

#include "document/carry.h"
#include "document/layout.h"
#include "writer/weights.h"

/// The built-in writer's Markdown. It quotes and counts, and never judges: where the transcript
/// shows nothing, it says nothing.
namespace sq {

/// What each section is written from.
struct Page
{
    const Facts &facts;
    const Carry &inherited; ///< As far as it still holds.
    Budget budget;
    Form form = Form::Document;

    /// A note is in the first person.
    QString agent() const { return form == Form::Note ? "I" : "The agent"; }
    QString agents() const { return form == Form::Note ? "My" : "The agent's"; }
};

// The past: pagepast.cpp.
QString goalsOn(const Page &page);
/// Without the first request, unless `withFirst`.
QString wordsOn(const Page &page, bool withFirst);
QString stepsOn(const Page &page);
QString findingsOn(const Page &page);
QString decisionsOn(const Page &page);

// The present: pagepresent.cpp.
QString abstractOn(const Page &page);
/// The first request and the last, in one sentence.
QString requestsInBrief(const Page &page);
/// Two or three plain sentences.
QString gistOn(const Page &page);
QString standingOn(const Page &page);
/// The step that has the agent's last message, if the turn has one.
const TurnStep *lastSpoken(const Facts &facts);

// What is still open: pageopen.cpp.
/// Without the blockers, unless `withBlockers`.
QString checksOn(const Page &page, bool withBlockers);
QString blockersOn(const Page &page);
QString inheritedBlockersOn(const Page &page);
QString nextStepsOn(const Page &page);
QString threadsOn(const Page &page);

// A custom agent's terminal: pagescreen.cpp.
QString screenGistOn(const Page &page);
Sections screenRecordOn(const Page &page, const Remark &screen);

// The work itself: pagework.cpp.
QString filesOn(const Page &page);
QString contextOn(const Page &page);
QString editsOn(const Page &page);

} // namespace sq
