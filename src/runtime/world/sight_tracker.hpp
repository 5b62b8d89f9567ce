// Samples one sight of one observer, skipping the targets whose verdict cannot have changed.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/senses/sight_query.hpp"
#include "runtime/world/tick_context.hpp"

namespace sightline::inline world {

// How one sight of an observer would be aimed at a target if it sampled now.
SightQuery make_sight_query(ActorId observer, std::size_t sight, ActorId target,
                            const ObserverState& state, const View& view,
                            const TickContext& context);

// The event that reports a verdict.
SightFlipped flip_event(const SightQuery& query, const CompiledArchetype& compiled,
                        const SightVerdict& verdict);

// Holds only cache: a new tracker beside the same ObserverState gives the same events.
class SightTracker {
 public:
  SightTracker(ActorId observer, std::uint32_t sight) : observer_(observer), sight_(sight) {}

  void reserve(std::size_t targets) { neighbours_.reserve(targets); }

  // Call before the span's first tick.
  void begin_span(const BroadPhaseSpan& span, const ObserverState& state,
                  const ActorTable& actor_table, WorkerScratch& scratch);
  // Call on every tick. Reports flips to the scratch, and offers what the held verdicts see.
  void run(ObserverState& state, const View& view, const TickContext& context,
           WorkerScratch& scratch);

  void prefetch_neighbours() const { prefetch(std::span(neighbours_)); }

  // Voids the sleeping verdict on one target.
  void wake(ActorId target);
  void wake_all();

 private:
  // A target that may be in reach. Its verdict stands until an odometer passes its reading here.
  struct Neighbour {
    ActorId target = nobody;
    std::int32_t target_travel = -1;
    std::int32_t observer_travel = -1;
    std::int32_t observer_turn = -1;
    // The same for the line alone, if it was found clear.
    std::int32_t target_travel_clear = -1;
    std::int32_t observer_travel_clear = -1;
    ProbeHint hint;
    bool sees = false;
    bool absent = false;  // It was still seen when it ceased to be a target.

    void wake() { target_travel = target_travel_clear = -1; }
    bool is_awake(std::int32_t target_now, Odometer observer_now) const {
      return ((target_travel - target_now) | (observer_travel - observer_now.travel) |
              (observer_turn - observer_now.turn)) < 0;
    }
  };

  void find_neighbours(const std::vector<Sighting>& sightings, const ActorTable& actor_table,
                       WorkerScratch& scratch);
  void sample_fully(ObserverState& state, const View& view, const TickContext& context,
                    WorkerScratch& scratch);
  void flip(Neighbour& neighbour, const SightQuery& query, const SightVerdict& verdict,
            ObserverState& state, const TickContext& context, WorkerScratch& scratch) const;
  void sample(ObserverState& state, const View& view, const TickContext& context,
              WorkerScratch& scratch);

  static SightVerdict resample(Neighbour& neighbour, const SightQuery& query, Odometer own,
                               const TickContext& context, WorkerScratch& scratch);

  ActorId observer_;
  std::uint32_t sight_;
  std::vector<Neighbour> neighbours_;
  std::size_t awake_count_ = 0;  // Those after so many sleep through the whole span.
};

}  // namespace sightline::inline world
