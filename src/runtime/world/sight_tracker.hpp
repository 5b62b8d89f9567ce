// Samples one sight of one observer, skipping the targets whose verdict cannot have changed.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "runtime/senses/sight_result.hpp"
#include "runtime/world/neighbour_list.hpp"

namespace sightline::inline world {

// How one sight of an observer would be aimed at a target if it sampled now. The caller adds
// the bystanders.
SightQuery make_sight_query(ActorId observer, std::size_t sight, ActorId target,
                            const ObserverState& state, const View& view,
                            const TickContext& context);

// The event that reports a verdict.
SightFlipped flip_event(const SightQuery& query, const CompiledArchetype& compiled,
                        const SightVerdict& verdict);

// One observer on one tick, as its sights need it.
struct SightTurn {
  ActorId observer;
  const CompiledArchetype& compiled;
  ObserverState& state;
  const View& view;
  State alertness;  // Only if a sight that samples follows it.
  const TickContext& context;
  WorkerScratch& scratch;
};

// Holds only cache: a new tracker beside the same ObserverState gives the same events.
class SightTracker {
 public:
  explicit SightTracker(std::uint32_t sight) : sight_(sight) {}

  NeighbourList& neighbours() { return neighbours_; }
  const NeighbourList& neighbours() const { return neighbours_; }

  // Whether it samples on this tick. If so, call the rest in their order.
  void set_samples(bool samples) { samples_ = samples; }
  bool samples() const { return samples_; }
  // By its `when`.
  void set_works(bool works) {
    if (std::exchange(works_, works) != works) neighbours_.wake_all();
  }
  void find_awake(ActorId observer, const PoseBuffer& poses, WorkerScratch& scratch);
  void prefetch_lines(const Collision& collision, const WorkerScratch& scratch) const;
  // Reports flips and changes to the scratch.
  void sample(const SightTurn& turn);

 private:
  void resample(std::size_t index, SightQuery& query, Odometer own, const SightTurn& turn);
  void flip(const SightQuery& query, ActorId target, const SightVerdict& verdict,
            const SightTurn& turn) const;
  void renew_sightings(SightQuery& query, const SightTurn& turn) const;

  NeighbourList neighbours_;
  std::uint32_t sight_;
  std::uint32_t first_awake_ = 0;  // In the scratch.
  std::uint32_t end_awake_ = 0;
  bool samples_ = false;
  bool works_ = true;
};

}  // namespace sightline::inline world
