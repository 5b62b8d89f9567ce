// Tells a difference between two plays that the game is not at fault for: one that follows from a
// stimulus shorter than a frame, or from two things that happen at nearly the same time.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "harness/game/rates/pair_view.hpp"
#include "harness/game/rates/played_rate.hpp"

namespace sightline::inline game {

using WatchedPair = std::pair<std::string, std::string>;  // The observer and the target.

// An event of one play that the other does not have in time.
struct LoneEvent {
  const TraceEvent& event;
  const PlayedRate& own;
  const PlayedRate& other;
  Nanoseconds period;                   // Of the game's sampling.
  Nanoseconds allowed;                  // How much later the other might have had it.
  Nanoseconds since;                    // When the two last agreed on an event of this pair.
  std::optional<Nanoseconds> late;      // How much later the other has it, if that is its next.
  std::optional<Nanoseconds> reversed;  // How soon its own play takes it back.
};

class CloseCalls {
 public:
  // The scenario must outlive this.
  CloseCalls(const Scenario& scenario, std::span<const PlayedRate> plays);
  CloseCalls(const CloseCalls&) = delete;
  CloseCalls& operator=(const CloseCalls&) = delete;

  const Scenario& scenario() const { return scenario_; }
  const PairView& view(const TraceEvent& event);
  bool explain(const LoneEvent& lone);

 private:
  PairView& view_of(const TraceEvent& event);
  bool races_the_view(const LoneEvent& lone, const PairView& view) const;
  bool races_a_stimulus(const LoneEvent& lone, const PairView& view) const;
  bool races_another_pair(const LoneEvent& lone) const;

  const Scenario& scenario_;
  ScenarioScene scene_;
  std::map<WatchedPair, PairView> views_;
};

}  // namespace sightline::inline game
