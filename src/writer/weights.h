#pragma once

#include "digest/facts.h"

namespace sq {

/// How much of a document each fact gets. Rooms are in characters, and 0 leaves the fact out.
/// All grow with one number, the generosity, which the layout raises until the text just fits.
class Budget
{
public:
    enum class List {
        Words,
        Files,
        FilesRead,
        Commits,
        Choices,
        Todos,
        ErrorLines,
        Inherited,
        Names
    };

    explicit Budget(int generosity) : m_generosity(generosity) {}

    int room(const Fact &fact) const;
    int room(const Words &words) const;
    int room(const Quote &plan, const Turn &last) const;
    int room(const Turn &turn, const Turn &last) const;
    /// `back` counts the steps or edits that came after it.
    int room(const TurnStep &step, qsizetype back, const Turn &last) const;
    int room(const Edit &edit, qsizetype back, const History &history) const;
    /// How many of its definitions a file names.
    int names(const FileChange &file) const;
    int names(const Edit &edit) const;
    int count(List list) const;
    /// Whether everything has at least its least room.
    bool hasSpareRoom() const;
    /// A fixed size, which gives way only when little else is left to.
    int fixed(int size) const;

private:
    double share(const Fact &fact) const;

    double m_generosity;
};

} // namespace sq
