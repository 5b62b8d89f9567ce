// Where the actor can stand and walk while all doors are open.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/coverage/ground_grid.hpp"

namespace sightline::inline route {

struct Spot {
  Point feet;
  NavLocation on_navmesh;  // Unused on flat ground.
};

class Walkable {
 public:
  // All that matters lies in the region. Throws an InputError without a place if the actor's start
  // or its goal is no place to stand.
  Walkable(const Scenario& scenario, const RouteQuestion& question, const RegionXZ& region);

  const Spot& start() const { return start_; }
  const Spot& goal() const { return goal_; }
  const RegionXZ& region() const { return region_; }
  // The level's, or one baked for a level with floors. Null on flat ground.
  const Navmesh* navmesh() const { return scenario_.level.navmesh.get(); }

  // One for each cell of a grid over this part of the region, and those where a shortest walk may
  // bend, so that no doorway is lost between two cells.
  std::vector<Spot> spots(const RegionXZ& part, Micrometres cell) const;
  // The shortest walk from the start to the goal, a spot every `spacing`. On flat ground, the
  // straight line. An off-mesh link breaks it.
  std::vector<Spot> shortest_walk(Micrometres spacing) const;
  std::optional<Spot> spot_at(Point feet) const;
  Spot on_floor(const NavLocation& location) const;
  // On the floor; absent unless the navmesh leads straight from the one to the other.
  std::optional<Spot> middle_of(const Spot& from, const Spot& to) const;
  bool is_straight_walk(const Spot& from, const Spot& to) const;

 private:
  static constexpr Micrometres knee{300'000};
  static constexpr Micrometres waist{900'000};

  GroundGrid ground(const RegionXZ& part, Micrometres cell) const;
  Spot end_at(Point feet, const char* name) const;
  bool is_inside_box(Point feet) const;
  bool is_blocked(Point from, Point to, Micrometres height, PassableObjects passable) const;
  bool is_blocked(Point from, Point to, Micrometres height) const {
    return is_blocked(from, to, height, open_doors_);
  }
  bool body_fits(Point from, Point to, PassableObjects passable) const;
  bool follows_floor(Point from, Point to) const;
  bool goes_under_floor(Point from, Point to) const;
  void add_corners(std::vector<Spot>& spots) const;
  void add_box_sides(Micrometres spacing, std::vector<Spot>& spots) const;

  Scenario scenario_;
  RegionXZ region_;
  Body body_;
  std::vector<std::uint8_t> open_doors_;
  std::vector<std::uint8_t> all_but_sheets_;  // Empty unless the navmesh lacks some sheet.
  Spot start_;
  Spot goal_;
  mutable NavScratch scratch_;
};

}  // namespace sightline::inline route
