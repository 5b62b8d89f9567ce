// Takes a path's steps past a recorded cast, with the runtime's own senses and awareness. It is
// what a replay would give, for as long as no NPC reacts to the actor.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/route/progress.hpp"
#include "harness/route/scripted_events.hpp"
#include "harness/route/shut_doors.hpp"
#include "harness/route/sight_sampler.hpp"
#include "runtime/senses/hearing.hpp"

namespace sightline::inline route {

struct StepResult {
  std::optional<Stop> stop;  // If there is one, the progress is of no further use.
  bool was_sensed = false;
  bool speed_mattered = false;  // A sight that depends on speed saw the actor.
};

class Stepper {
 public:
  // The scenario and the recording, which has an observer, must outlive it.
  Stepper(const Scenario& scenario, const RouteQuestion& question, const CastRecording& cast);

  Progress start() const;
  StepResult take(const PathStep& step, Forbidden forbidden, Progress& progress);
  // The last tick of a path that ends here.
  StepResult finish(StanceId stance, Forbidden forbidden, Progress& progress);

  const CastRecording& cast() const { return cast_; }
  // Ticks taken, times observers. It is the same on every machine, whatever the caches spare.
  std::int64_t work() const { return work_; }

 private:
  void place(Point feet, StanceId stance, Progress& progress);
  std::optional<Stop> sense(std::size_t observer, Forbidden forbidden, Progress& progress,
                            StepResult& result);
  void look(std::size_t observer, State awareness, Progress& progress, StepResult& result);
  void take_events(std::size_t observer, State awareness, PairStimulus& stimulus);

  const Scenario& scenario_;
  ActorId actor_;
  const CastRecording& cast_;
  ScriptedEvents script_;
  ShutDoors doors_;
  TargetProbe probe_;
  SightSampler sampler_;
  bool facing_matters_;
  std::int64_t work_ = 0;

  // Of the tick in hand.
  Ticks now_;
  bool is_present_ = true;
  std::span<const ScriptedEvent> due_;

  Route sound_route_;
  std::vector<Event> events_;
  std::vector<Alert> alerts_;
};

}  // namespace sightline::inline route
