// Finds who may be near whom, in the XZ plane. Each actor has an anchor, which moves only when the
// actor strays from it, and only those near that anchor have to hear of it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/core/aabb.hpp"
#include "runtime/world/actor_table.hpp"
#include "runtime/world/grid.hpp"

namespace sightline::inline world {

class BroadPhase {
 public:
  // Every actor is nearer than this to its anchor.
  static constexpr Micrometres margin = most_line_slack;

  struct Move {
    ActorId actor;
    std::optional<Point> from;  // Its last anchor, unless the actor is new or changed.
  };

  explicit BroadPhase(const ActorTable& actor_table) : actor_table_(actor_table) {}

  // Call after the table's sync, with what that returned. True if every list must be made anew.
  bool sync(std::span<const ActorId> changed);
  bool has_strayed(ActorId actor) const {
    constexpr auto inside = static_cast<double>(margin.count - 1);
    return squared_apart(actor_table_.pose_buffer().feet(actor), anchors_[actor]) > inside * inside;
  }
  // Call on every tick, once the actors have moved.
  void anchor(std::span<const ActorId> changed, std::span<const ActorId> strayed);
  std::span<const Move> moves() const { return moves_; }

  // Neighbours follow each other, and so find their targets and triangles still in the cache.
  const std::vector<ActorId>& observers() const { return observers_; }

  // How far apart two anchors may be for a sense to reach from one actor to the other.
  Micrometres radius_of(const Sight& sight) const {
    return padded(sight.reach + actor_table_.widest_extent());
  }
  Micrometres touch_radius() const { return padded(actor_table_.widest_radius() * 2); }
  bool are_within(ActorId actor, ActorId other, Micrometres radius) const {
    return is_within(squared_apart(anchors_[actor], anchors_[other]), radius);
  }

  // Visits at least the solid actors that are within `radius` of a point.
  template <class Visit>
  void visit_near(Point centre, Micrometres radius, const Visit& visit) const {
    grid_.visit_square(centre, first_beyond(radius) + margin, [&](const Grid::Entry& entry) {
      if (is_within(squared_apart(centre, {entry.x, 0, entry.z}), first_beyond(radius) + margin) &&
          actor_table_.is_solid(entry.actor)) {
        visit(entry.actor);
      }
    });
  }
  // These three add to `found`: the observer's targets whose anchors are within `radius` of its
  // own,
  void find_targets(ActorId observer, Micrometres radius, std::vector<ActorId>& found) const;
  // at least the observers of whose senses one may newly reach the actor,
  void find_newly_near(const Move& move, std::vector<ActorId>& found) const;
  // and those whose sights may reach the box.
  void find_near(const Aabb& box, std::vector<ActorId>& found) const;

 private:
  static Micrometres padded(Micrometres reach) { return first_beyond(reach) + margin * 2; }
  static double squared_apart(Point a, Point b) {
    const auto x = static_cast<double>(a.x - b.x);
    const auto z = static_cast<double>(a.z - b.z);
    return x * x + z * z;
  }
  static bool is_within(double squared, Micrometres radius) {
    return squared <= static_cast<double>(radius.count) * static_cast<double>(radius.count);
  }

  Micrometres longest_radius(ActorId observer) const;
  void sort_observers();
  void find_those_watched_for();
  template <class Visit>
  void visit_observers(Point centre, Micrometres spread, const Visit& visit) const;

  const ActorTable& actor_table_;
  std::vector<Point> anchors_;           // By actor id.
  std::vector<std::uint8_t> is_moving_;  // The same; all 0 between uses.
  std::vector<std::uint8_t> is_target_;  // The same; 0 if it is surely nobody's.
  Grid grid_;
  std::vector<Grid::Entry> entries_;
  std::vector<Move> moves_;
  std::vector<ActorId> observers_;

  // A few observers that see much further than most must not widen every search.
  Micrometres usual_radius_;
  std::vector<ActorId> far_sighted_;
  std::vector<Micrometres> radii_;  // Of all senses, each once; empty if there are many.
  Micrometres widest_extent_;
  Micrometres widest_radius_;
};

}  // namespace sightline::inline world
