// What observers read and write while a tick runs.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/cast.hpp"
#include "senses/hearing.hpp"

namespace sightline {

struct SoundOfActor {
  ActorId source;
  Sound sound;
};

// Shared by all observers, and unchanged while they run.
struct Stage {
  Ticks now;
  const Cast& cast;
  const Surroundings& surroundings;
  const std::vector<ActorState>& actors;
  const std::vector<SoundOfActor>& sounds;
};

// What reaches one observer on this tick.
struct Inbox {
  std::vector<std::uint32_t> sounds;  // Indices into the stage's; these may be in earshot.
  std::vector<ActorId> attackers;
  std::vector<Alert> alerts;
};

// One task's results and working memory. Its alignment keeps threads off each other's cache lines.
struct alignas(64) Desk {
  std::vector<Event> events;
  std::vector<AlertInFlight> alerts_posted;

  struct HeardFrom {
    ActorId source;
    Point at;
    Heard heard;
  };
  std::vector<Sensation> sensations;  // By target.
  std::vector<HeardFrom> heard;
  std::vector<ActorId> touching;
  std::vector<Alert> alerts_sent;
  std::vector<std::uint8_t> marks;  // By actor id; all 0 between uses.
  std::vector<std::uint32_t> awake;
  NavScratch navigation;

  Sensation& sensation_of(ActorId target) {
    if (sensations.empty() || sensations.back().target < target) {
      return sensations.emplace_back(Sensation{.target = target});
    }
    const auto position = position_of(sensations, target);
    return position->target == target ? *position
                                      : *sensations.insert(position, {.target = target});
  }
};

}  // namespace sightline
