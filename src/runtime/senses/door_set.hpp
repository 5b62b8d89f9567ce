// The objects of a level that have been named as doors.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/core/tick_rate.hpp"
#include "runtime/geometry/moved_objects.hpp"
#include "runtime/navigation/box_tree.hpp"
#include "runtime/navigation/obstacle.hpp"
#include "runtime/senses/door_settings.hpp"

namespace sightline::inline senses {

struct DoorState {
  std::uint32_t object = 0;
  DoorSettings settings;
  bool is_shut = true;   // But for NPCs, who may hold it open ...
  Ticks open_until{-1};  // ... up to and including this tick.
};

class DoorSet {
 public:
  struct Entry : DoorState {
    // These are cache, as of the last `refresh`.
    bool has_shape = false;
    Obstacle at_rest;
    ObjectPose pose;
    Obstacle placed;  // Without a footprint, it has no triangles.
  };

  std::span<const Entry> all() const { return entries_; }  // By object.
  const Entry* find(std::uint32_t object) const;
  // Adds a door, or replaces the state of its object.
  void set(const DoorState& state);
  void set_shut(std::uint32_t object, bool is_shut);

  // Gives new doors their shapes, and puts all where their objects are.
  void refresh(const Collision& collision, const MovedObjects& moved);

  bool any_opens() const { return !opening_.empty(); }
  // Holds open the doors that an NPC, whose feet were at `before` on the last tick, is to pass.
  void open_for(Point before, Point feet, Ticks now, TickRate rate);

 private:
  std::size_t place_of(std::uint32_t object) const;
  void find_shapes(const Collision& collision);
  void index_opening();

  std::vector<Entry> entries_;
  bool has_changed_ = false;
  std::vector<std::size_t> opening_;  // The entries that NPCs open.
  BoxTree near_opening_;              // Round each, where feet may open it.
};

}  // namespace sightline::inline senses
