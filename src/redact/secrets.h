#pragma once

#include <string_view>
#include <vector>

namespace sq {

/// The secrets in the text, as views into it. They can overlap. Takes linear time.
std::vector<std::string_view> findSecrets(std::string_view text);

} // namespace sq
