#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sq {

struct Repaired
{
    std::vector<std::string> records;
    bool lostSome = false;
};

/// The whole JSON objects in a damaged line, with stray bytes and half characters mended.
Repaired repairLine(std::string_view line);

} // namespace sq
