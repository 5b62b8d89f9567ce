// What makes an object of a level a door, to paths and to sound.
#pragma once

#include <optional>

#include "runtime/core/key.hpp"

namespace sightline::inline senses {

struct DoorOpening {
  Micrometres within = metres(1);
  Nanoseconds shuts_after = seconds(2);

  friend bool operator==(const DoorOpening&, const DoorOpening&) = default;
};

inline constexpr Limits any_door_reach{0, metres(100).count};

void visit_keys(Is<DoorOpening> auto& opening, auto&& visit) {
  visit(Key{"within", "It opens for an NPC that walks at it from this near.", any_door_reach},
        opening.within);
  visit(Key{"shuts_after", "How long it stays open after that.", any_span.or_word("never")},
        opening.shuts_after);
}

struct DoorSettings {
  bool is_baked = false;       // The navmesh goes round it already, so it only muffles.
  Billionths muffle{billion};  // What it leaves of a noise.
  std::optional<DoorOpening> npcs_open;
};

}  // namespace sightline::inline senses
