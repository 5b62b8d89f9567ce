// Holds one trace of a game against another trace.
#pragma once

#include <map>

#include "harness/game/game.hpp"
#include "harness/trace/difference.hpp"

namespace sightline::inline game {

// An observer and its target, which is empty for its choice of a primary.
using PairNames = std::pair<std::string, std::string>;

struct Comparison {
  std::set<Departure> departures;
  std::vector<std::string> details;  // Of the first few.
  Coverage coverage;
  std::vector<TraceEvent> departing;  // The event that each of those is about.
  std::map<PairNames, Nanoseconds> first_departures;
};

// A full trace of ours, cut down to what the game reports and in the form that it does.
Trace as_reported_by(const GameTrace& game, const Trace& ours, const Scenario& scenario);

// With each sight's flips turned into those of "any sight sees".
std::vector<TraceEvent> as_any_sight(const std::vector<TraceEvent>& events);

// Puts noises of one time in an order that does not depend on who wrote them.
void sort_noises(Trace& trace);

enum class Particulars : std::uint8_t { ignored, compared };

Comparison compare_traces(const Trace& wanted, const Trace& got, const Scenario& scenario,
                          const Allowance& allowance, Particulars particulars);

}  // namespace sightline::inline game
