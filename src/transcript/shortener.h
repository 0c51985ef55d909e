#pragma once

#include <string>
#include <string_view>

namespace sq {

/// Copies JSON that arrives in pieces, keeping only the two ends of each huge string. No reader
/// is shown that much of one text, so a paste of any size costs about a megabyte.
class Shortener
{
public:
    /// Kept at each end. A secret at the cut is then far from anything that is quoted.
    static constexpr size_t keptBytes = size_t(384) * 1024;

    void feed(std::string_view piece);
    std::string take();

private:
    void dropMiddle(size_t slack);

    static constexpr size_t none = std::string::npos;
    std::string m_text;
    size_t m_string = none; ///< Where the open string began.
    size_t m_cut = none;    ///< Where its tail begins, once it has been cut.
};

} // namespace sq
