// Scenes as scenario files.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/certify/generator/forecast.hpp"

namespace sightline::inline cmd_certify {

// Longer runs are replayed at one frame schedule, and not at all of them.
inline constexpr Ticks longest_at_every_rate{400'000};

// "during: [0.5s, 1s]", or "t: 0.5s".
std::string span_text(Ticks first, Ticks last, TickRate rate);

// The entries of `expect` that hold a run to the forecast.
std::vector<std::string> expectations_of(const Scene& scene, const Forecast& forecast,
                                         TickRate rate);

std::string scene_text(const Scene& scene, const std::vector<std::string>& expectations,
                       TickRate rate, const std::string& policy_path);

}  // namespace sightline::inline cmd_certify
