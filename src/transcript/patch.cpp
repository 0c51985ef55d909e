#include "transcript/patch.h"

#include "base/text.h"

namespace sq {

void addEdit(std::string path, Flags flags, quint64 call, std::vector<Hunk> hunks,
             const Reading &reading)
{
    Event edit{.kind = Kind::Call,
               .tool = Tool::Edit,
               .flags = flags,
               .call = call,
               .subject = std::move(path)};
    if (reading.full()) {
        for (const Hunk &hunk : hunks)
            edit.text += hunk.after;
        edit.detail = std::make_unique<Detail>(
            Detail{.hunks = std::move(hunks), .writesWholeFile = (flags & Creates) != 0});
    }
    reading.add(std::move(edit));
}

bool readPatch(std::string_view patch, Flags flags, quint64 call, const Reading &reading)
{
    constexpr std::string_view mark = "\n*** ";
    const size_t before = reading.record.events.size();
    for (size_t at = patch.find(mark); at != std::string_view::npos;) {
        const size_t next = patch.find(mark, at + 1);
        const std::string_view part = patch.substr(at + mark.size(), next - at - mark.size());
        const std::string_view line = part.substr(0, part.find('\n'));
        at = next;
        if (!line.contains(" File: ") && !line.starts_with("Move to: "))
            continue;
        const bool isMoved =
            next != std::string_view::npos && patch.substr(next).starts_with("\n*** Move to: ");
        const Flags effect = line.starts_with("Add")                 ? Creates
                             : isMoved || line.starts_with("Delete") ? Removes
                                                                     : Flags();
        addEdit(std::string(trimmed(line.substr(line.find(": ") + 2))), flags | effect, call,
                reading.full() ? hunksOf(part.substr(line.size())) : std::vector<Hunk>(), reading);
    }
    return reading.record.events.size() > before;
}

} // namespace sq
