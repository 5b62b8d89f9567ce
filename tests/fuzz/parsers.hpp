// Every reader of untrusted bytes, by the name that tools/fuzz gives it.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "runtime/core/error.hpp"

namespace sightline::fuzz {

// Runs in a copy of scenarios/ that also holds the seeds, and may write files there.
using Parser = void (*)(std::string_view bytes);

const std::map<std::string, Parser>& parsers();

}  // namespace sightline::fuzz
