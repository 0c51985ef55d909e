#pragma once

#include "base/names.h"
#include "base/result.h"

namespace sq {

enum class HandoffKind { Sent, Note, Cycle, Written, Imported };
template <>
inline QStringList namesOf<HandoffKind>()
{
    return {"sent", "note", "cycle", "written", "imported"};
}

enum class Delivery { None, Stored, Held, Typed, Confirmed };
template <>
inline QStringList namesOf<Delivery>()
{
    return {"none", "stored", "held", "typed", "confirmed"};
}

/// Why an agent cannot be typed to. The last two are steps of a typed note: it is in the input
/// but lacks its Enter, or it went in as the launch prompt.
enum class Hold { None, Starting, Busy, Asking, Draft, Interrupted, Pasted, Launched };
template <>
inline QStringList namesOf<Hold>()
{
    return {"none", "starting", "busy", "asking", "draft", "interrupted", "pasted", "launched"};
}

struct Handoff
{
    qint64 id = 0;
    HandoffKind kind = HandoffKind::Sent;
    qint64 project = 0;
    qint64 source = 0;
    QString sourceTitle;
    qint64 session = 0;
    qint64 turns = 0; ///< How far the session had come.
    qint64 spent = 0;
    qint64 target = 0;
    QString title;
    QString file;
    QString writer;
    QString label; ///< The free name that the author of a written one gave.
    qint64 created = 0;
    bool pruned = false; ///< The file has gone; chains still use `carry`.
    Delivery delivery = Delivery::None;
    Hold hold = Hold::None;
    bool completesSource = false; ///< Until it has done so.
    QString carry;                ///< Carry::toStored().

    bool isDelivered() const
    {
        return delivery == Delivery::Stored || delivery == Delivery::Confirmed;
    }

    static constexpr const char *table = "handoffs";
    static QString missing() { return Tr::tr("There is no handoff %1."); }
    void columns(auto &&column)
    {
        column("kind", kind);
        column("project", project);
        column("source", source);
        column("source_title", sourceTitle);
        column("session", session);
        column("turns", turns);
        column("spent", spent);
        column("target", target);
        column("title", title);
        column("file", file);
        column("writer", writer);
        column("label", label);
        column("created", created);
        column("pruned", pruned);
        column("delivery", delivery);
        column("hold", hold);
        column("completes_source", completesSource);
        column("carry", carry);
    }
};

/// A request to replace a quest's session, or only to write its note. It has its quest's id.
struct Cycle
{
    qint64 id = 0;
    QString message;
    QString agent; ///< Like the next two, empty for no change.
    QString account;
    QString model;
    bool noteOnly = false;
    bool offline = false;
    bool automatic = false;
    qint64 handoff = 0; ///< Once it is saved.
    qint64 process = 0; ///< The one that is working on it.

    static constexpr const char *table = "cycles";
    void columns(auto &&column)
    {
        column("message", message);
        column("agent", agent);
        column("account", account);
        column("model", model);
        column("note_only", noteOnly);
        column("offline", offline);
        column("automatic", automatic);
        column("handoff", handoff);
        column("process", process);
    }
};

} // namespace sq
