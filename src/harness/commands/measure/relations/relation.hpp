// What holds of any sane game, whatever its design. A finding has the name of its relation.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/commands/measure/probes/prober.hpp"
#include "harness/commands/measure/relations/departure.hpp"

namespace sightline::inline cmd_measure {

// One that can explain another comes before it.
enum class Relation : std::uint8_t {
  seen_through,
  seen_after_cover,
  one_sided_wall,
  wall_behind_guard,
  wall_behind_target,
  door_opened,
  door_shut,
  turned,
  moved,
  lifted,
  walked_there,
  turned_there,
  spawned_in_view,
  after_a_minute,
  after_an_hour,
  repeated,
  crowd,
  save_load,
  respawn,
  stall,
  frame_rate,
  poll_drift
};
constexpr auto words_of(Relation) {
  return std::array<std::string_view, 22>{"seen_through",
                                          "seen_after_cover",
                                          "one_sided_wall",
                                          "wall_behind_guard",
                                          "wall_behind_target",
                                          "door_opened",
                                          "door_shut",
                                          "turned",
                                          "moved",
                                          "lifted",
                                          "walked_there",
                                          "turned_there",
                                          "spawned_in_view",
                                          "after_a_minute",
                                          "after_an_hour",
                                          "repeated",
                                          "crowd",
                                          "save_load",
                                          "respawn",
                                          "stall",
                                          "frame_rate",
                                          "poll_drift"};
}

// A probe that others are held against, and its takes so far.
struct Baseline {
  Probe probe;
  Trials takes;
};

// A probe with one thing changed that must not matter.
struct Comparison {
  Relation relation;
  std::string change;               // "with the scene turned by 90 degrees".
  std::shared_ptr<Baseline> usual;  // Null if the guard must notice nothing.
  Probe changed;
  Judging judging;
  std::vector<Relation> unless;            // A finding of one of these would explain it.
  std::optional<FrameRate> rate;           // If not the outline's.
  bool is_excused_if_seen_behind = false;  // In the first stay.
  Trials takes;
};

struct RelationFinding {
  std::string text;
  Probe probe;
  std::vector<FrameRate> rates;  // The last is the one that shows it.
  SignalDeparture departure;
  std::int64_t usual_noises = 0;  // Heard in the departure's stay.
  // The rates differ so widely that `test` tells it by itself, and nobody knows which is meant.
  bool needs_no_expectation = false;
};

struct RelationResult {
  Relation relation;
  std::optional<RelationFinding> finding;
  std::string why_not_tried;  // Empty if it was.
};

}  // namespace sightline::inline cmd_measure
