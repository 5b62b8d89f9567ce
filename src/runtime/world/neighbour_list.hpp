// The targets that one sight of one observer may reach, each asleep until someone has moved or
// turned enough to change its verdict.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/world/tick_context.hpp"

namespace sightline::inline world {

// Its verdict stands until an odometer passes its reading here.
struct Neighbour {
  static constexpr std::uint32_t id_mask = (1U << 30) - 1;

  ActorId target : 30 = 0;
  bool sees : 1 = false;
  bool absent : 1 = false;  // It was still seen when it ceased to be a target.
  std::int32_t target_travel = -1;
  std::int32_t observer_travel = -1;
  std::int32_t observer_turn = -1;

  void wake() { target_travel = -1; }
  // 1 or 0.
  std::uint32_t is_awake(std::int32_t target_now, Odometer observer_now) const {
    return static_cast<std::uint32_t>((target_travel - target_now) |
                                      (observer_travel - observer_now.travel) |
                                      (observer_turn - observer_now.turn)) >>
           31;
  }
  void sleep(Slack slack, std::int32_t target_now, Odometer observer_now) {
    constexpr double millidegrees_per_radian = 57'295;  // Rounded down.
    const std::int32_t travel = Odometer::sleep_for(slack.travel * 1e-3);
    target_travel = target_now + travel;
    observer_travel = observer_now.travel + travel;
    observer_turn = observer_now.turn + Odometer::sleep_for(slack.turn * millidegrees_per_radian);
  }
};

class NeighbourList {
 public:
  void reserve(std::size_t count);

  // Every tick scans these, and looks at the caches of only a few.
  std::span<Neighbour> all() { return neighbours_; }
  std::span<const Neighbour> all() const { return neighbours_; }
  LineCache& cache(std::size_t index) { return caches_[index]; }
  const LineCache& cache(std::size_t index) const { return caches_[index]; }

  // Call when the inbox holds anything. `radius` is the broad phase's for this sight.
  void update(ActorId observer, Micrometres radius, const Inbox& inbox,
              const std::vector<Sighting>& sightings, const TickContext& context,
              WorkerScratch& scratch);
  void wake(ActorId target);
  void wake_all();

 private:
  void add(ActorId target);
  void erase(std::size_t index);
  void find_anew(ActorId observer, Micrometres radius, const std::vector<Sighting>& sightings,
                 const TickContext& context, WorkerScratch& scratch);
  void check_roster(ActorId observer, const std::vector<Sighting>& sightings,
                    const ActorTable& actor_table);
  void avoid(const Aabb& box, ActorId observer, const PoseBuffer& poses);

  std::vector<Neighbour> neighbours_;
  std::vector<LineCache> caches_;
  Ticks made_;             // When the list was last made,
  std::size_t added_ = 0;  // and how many have come since.
};

}  // namespace sightline::inline world
