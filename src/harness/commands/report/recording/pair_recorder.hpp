// Notes, tick by tick, what one observer's sights find of one target and what it knows.
#pragma once

#include <map>
#include <string>

#include "harness/commands/report/recording/playbacks.hpp"

namespace sightline::inline cmd_report {

class PairRecorder : public PairListener {
 public:
  // Call before the first tick. The recorder must not move afterwards.
  PairRecorder(Simulation& simulation, ActorPair pair, const Excerpt& excerpt,
               const Scenario& scenario);

  // Call after each tick of the excerpt.
  void note(Ticks tick);

  const PairChannels& channels() const { return channels_; }
  // The observer's, as the senses were given it on the last tick.
  State alertness() const { return alertness_; }
  // The limit that the sight's newest sample was beyond; else empty.
  std::string miss_of(const std::string& sight) const;

 private:
  void on_tick(const TickContext& context) override;
  void on_sample(std::size_t sight, const SightQuery& query, const TickContext& context) override;

  const Simulation& simulation_;
  ActorId observer_;
  ActorId target_;
  const Excerpt& excerpt_;
  const Scenario& scenario_;
  PairChannels channels_;
  std::map<std::string, std::string> misses_;
  State alertness_ = State::unknown;
  NavScratch scratch_;
};

// Null for an actor that does not observe.
const CompiledArchetype* compiled_in(const Simulation& simulation, ActorId actor);

}  // namespace sightline::inline cmd_report
