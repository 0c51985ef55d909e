#pragma once

#include "transcript/entry.h"

#include <utility>

namespace sq::claude {

/// Numbers by ids that are hashes already. A look-up costs one cache miss, where QHash's two or
/// three took a tenth of the time for a session of many short records.
class IdTable
{
public:
    /// Entry::none if the id is new. `id` must not be 0.
    quint32 &operator[](quint64 id)
    {
        if (2 * m_count >= m_slots.size())
            grow();
        Slot &slot = m_slots[placeOf(id)];
        m_count += std::exchange(slot.id, id) == 0 ? 1 : 0;
        return slot.number;
    }

    quint32 value(quint64 id) const { return m_slots[placeOf(id)].number; }

    /// Starts to fetch the id's slot, so that a look-up soon after need not wait for it.
    void expect(quint64 id) const
    {
        __builtin_prefetch(&m_slots[(id >> 1) & (m_slots.size() - 1)]);
    }

private:
    struct Slot
    {
        quint32 number = Entry::none;
        quint64 id = 0;
    };

    size_t placeOf(quint64 id) const
    {
        size_t place = (id >> 1) & (m_slots.size() - 1);
        while (m_slots[place].id != id && m_slots[place].id != 0)
            place = (place + 1) & (m_slots.size() - 1);
        return place;
    }

    void grow()
    {
        for (const Slot &slot : std::exchange(m_slots, std::vector<Slot>(4 * m_slots.size()))) {
            if (slot.id != 0)
                m_slots[placeOf(slot.id)] = slot;
        }
    }

    std::vector<Slot> m_slots = std::vector<Slot>(2048);
    size_t m_count = 0;
};

} // namespace sq::claude
