// A policy as a designer would measure it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "runtime/policy/policy.hpp"

namespace sightline::inline cmd_certify {

struct PolicyFigure {
  std::string archetype;
  std::string name;   // "time to detected (focus)".
  std::string value;  // "0.950 s to 1.000 s".
  // The value as numbers, each of which is the greater the harder the player has it.
  std::array<std::int64_t, 2> hardness{};
};

// By archetype.
std::vector<PolicyFigure> measure_policy(const Policy& policy);

// "0.950 s", or the word for a span that is never reached.
std::string span_figure(Ticks span, TickRate rate, const char* endless = "never");

}  // namespace sightline::inline cmd_certify
