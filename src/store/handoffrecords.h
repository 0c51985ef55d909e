#pragma once

#include "store/hostrecords.h"

namespace sq {

enum class HandoffKind { Sent, Note, Cycle, Written, Imported };
template <>
inline QStringList namesOf<HandoffKind>()
{
    return {"sent", "note", "cycle", "written", "imported"};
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
    /// Of its message. These two are read with it, but never saved with it.
    Delivery delivery = Delivery::None;
    Hold hold = Hold::None;
    bool completesSource = false; ///< Until it has done so.
    QString carry;                ///< Carry::toStored().
    /// Set by withCrossing(), if its other end is on another machine.
    std::optional<Crossing> crossing;

    Message message() const
    {
        return {.id = id,
                .target = target,
                .file = file,
                .created = created,
                .delivery = delivery,
                .hold = hold};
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
    qint64 process =
        0; ///< Set during a try, and left so by a kill. The claim itself is a file lock.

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

/// A quest or imported handoff that fed a quest. A lineage as a graph is a list of these.
struct Ancestry
{
    qint64 source = 0; ///< 0 if it was somebody else's.
    bool exists = false;
    QString sourceTitle;
    qint64 target = 0;
    int depth = 1; ///< Handoffs between the source and the quest that was asked about.
};

/// An instruction, decision or blocker that a project's chains no longer carry.
struct Retired
{
    qint64 id = 0;
    qint64 project = 0;
    QString text;

    static constexpr const char *table = "retired";
    void columns(auto &&column)
    {
        column("project", project);
        column("text", text);
    }
};

} // namespace sq
