// Holds two plays of one scenario against each other, step by step.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/game/rates/close_calls.hpp"

namespace sightline::inline game {

// What plays at one rate showed of a game.
struct Sampling {
  Nanoseconds least_period = milliseconds(20);
  std::map<std::string, Nanoseconds> periods;  // By observer.
  // The times at which a mere delay of the scene changes what happens.
  std::multimap<WatchedPair, Nanoseconds> chancy;
};

struct PlayComparison {
  std::vector<std::string> faults;  // By time.
  bool has_close_call = false;
  std::map<const TraceEvent*, Nanoseconds> shifts;  // Of the first play's events that match.
  std::multimap<WatchedPair, Nanoseconds> lone;     // Whoever is at fault for them.
};

// An event may be off by two frames, by the game's sampling, and by as much as the steps that led
// to it were. After a close call, a pair is not compared until both plays have come to rest.
PlayComparison compare_plays(const PlayedRate& first, const PlayedRate& second,
                             const Sampling& sampling, CloseCalls& close_calls);

}  // namespace sightline::inline game
