#pragma once

#include "base/cancel.h"
#include "transcript/replay.h"
#include "transcript/sessionfile.h"

#include <functional>

namespace sq {

/// Enough of a command to tell it from others; the rest is loaded when it is needed.
constexpr size_t longestSubject = 2000;

/// Called on several threads at once, for each prompt and reply.
using Sieve = std::function<Sifted(Kind, std::string_view)>;

/// The steps of one stretch of a file. Their `subject` is an index into `subjects`, from 1.
struct Stretch
{
    std::vector<Step> steps;
    std::vector<std::string> subjects;
    quint32 lines = 0;
    int lostLines = 0;
};

/// Parses the file on all cores, and hands its stretches to `take` in order, with line numbers
/// that count from the start of the file.
Result<> skimFile(const SessionFile &file, const Sieve &sieve, const Cancel &cancel,
                  const std::function<void(Stretch &)> &take);

} // namespace sq
