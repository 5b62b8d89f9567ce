// A playtest's log as values, in our space and at the log's own times.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/core/actor_id.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/space.hpp"

namespace sightline::inline cmd_audit {

// What a row leaves empty is as in the row before.
struct PoseRow {
  Nanoseconds time;
  Point feet;
  Millidegrees facing;  // Unwound, so that it turns the short way from the row before.
  Millidegrees pitch;
  std::optional<Micrometres> eye;
  std::optional<Micrometres> height;
  bool jump = false;
  bool is_present = true;
};

struct PlaytestActor {
  std::string name;
  std::string archetype;       // Empty if the log gives none.
  std::vector<PoseRow> poses;  // Their times strictly increase.
  bool observes = false;
  bool is_target = false;
  bool has_facing = false;
};

// An index into Playtest::words, of which the first is empty.
using WordId = std::uint32_t;

struct SenseRow {
  Nanoseconds time;
  int line = 0;
  std::optional<bool> sees;
  WordId state = 0;
  WordId cause = 0;  // 0 for the NPC's own eyes.

  bool tells_the_same(const SenseRow& other) const {
    return sees == other.sees && state == other.state && cause == other.cause;
  }
};

struct PlaytestPair {
  ActorId observer = nobody;
  ActorId target = nobody;
  std::vector<SenseRow> rows;  // Their times strictly increase.
};

struct PresenceRow {
  Nanoseconds time;
  int line = 0;
  bool is_present = true;
};

struct Playtest {
  std::string file;
  Space space = Space::sightline;
  std::vector<PlaytestActor> actors;  // By name.
  std::vector<PlaytestPair> pairs;    // By observer, then target.
  std::vector<std::string> words{""};
  std::map<std::string, std::vector<PresenceRow>> presence;  // Of doors, and of actors too.
  Nanoseconds first = never;
  Nanoseconds last;
  // Its observers write rows even while nothing about them changes.
  bool repeats_rows = false;

  const std::string& name_of(ActorId actor) const { return actors[actor].name; }
};

}  // namespace sightline::inline cmd_audit
