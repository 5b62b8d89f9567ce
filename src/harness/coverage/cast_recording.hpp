// What a scenario's observers and its level do, tick by tick, while one target stays away. With it,
// any number of places can be tried for that target without playing the scenario again.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "runtime/senses/bystander.hpp"
#include "runtime/world/observer_state.hpp"

namespace sightline::inline scenario {
class Replay;
}

namespace sightline::inline coverage {

struct TickSpan {
  Ticks from;
  Ticks to;  // Not included.

  friend bool operator==(TickSpan, TickSpan) = default;
};

// One observer, for as many ticks as nothing about it or the level changes.
struct ObserverFrame {
  Ticks from;
  Pose pose;
  View view;
  const Shape* shape = nullptr;
  std::optional<NavLocation> on_navmesh;
  const CompiledArchetype* compiled = nullptr;
  const SceneQuery* scene = nullptr;
  State alertness = State::unknown;  // From what it knows of others.
  bool watches = false;              // It is active, and the target is among its targets.
  Ticks watching_since;
  Billionths target_light;  // Outside every light volume.
  // By sight, and without the target. Empty if bodies block no sight of its archetype.
  std::vector<std::vector<Bystander>> bystanders;
  // The runtime's odometer, without overflow. Any other change counts as a very long step.
  std::int64_t travel = 0;
  std::int64_t turn = 0;

  PosedBody body() const { return {shape, &pose, &on_navmesh}; }
};

struct RecordedObserver {
  ActorId actor = nobody;
  SampleClock clock;
  std::vector<TickSpan> watching;  // In each, it watches for the target with one archetype.
  std::vector<ObserverFrame> frames;
  std::vector<std::uint32_t> frame_of_tick;  // From the recording's first tick.
};

struct RecordingOptions {
  // The scenario plays, target and all, up to this tick. The recording is of the `stopped_for` that
  // follow, in which nothing moves.
  std::optional<Ticks> stop_at;
  Nanoseconds stopped_for = seconds(30);
  bool follows_light = true;  // The script's changes of the target's own light count.
  Ticks stays_until;          // The target plays its own part on the ticks before this one.
};

// Observers never react to a probe, so answers hold only until one of them notices it.
class CastRecording {
 public:
  // With `nobody`, the target is a plain player. Its noises and blows are left out, and its changes
  // of team stay. Throws an InputError without a place if the recording would be too large.
  CastRecording(const Scenario& scenario, ActorId target, const RecordingOptions& options = {});
  ~CastRecording();

  TickRate rate() const { return scenario_.tick_rate(); }
  Ticks first_tick() const { return first_tick_; }
  Ticks last_tick() const { return last_tick_; }
  // All that could ever have the target among their targets. Others name them by their index here.
  const std::vector<RecordedObserver>& observers() const { return observers_; }
  const ObserverFrame& frame(std::size_t observer, Ticks tick) const {
    const RecordedObserver& one = observers_[observer];
    return one.frames[one.frame_of_tick[static_cast<std::size_t>((tick - first_tick_).count)]];
  }
  // The level with its doors and volumes as they are then. There must be an observer.
  const SceneQuery& scene(Ticks tick) const { return *frame(0, tick).scene; }

  const CompiledPolicy& compiled_policy() const;

  // The target as it is on the first tick.
  const ActorState& target() const { return target_; }
  Millidegrees target_facing() const { return target_facing_; }

  // The first later tick on which a verdict about a still target may differ, or `never_ticks`.
  Ticks end_of_slack(std::size_t observer, Ticks tick, Slack slack) const;

 private:
  class Recorder;

  ActorId replace_by_absent(ActorId target);

  Scenario scenario_;
  std::unique_ptr<Replay> replay_;  // It owns the compiled archetypes.
  Ticks first_tick_;
  Ticks last_tick_;
  ActorState target_;
  Millidegrees target_facing_;
  std::vector<RecordedObserver> observers_;
  std::deque<SceneQuery> scenes_;
  std::deque<Shape> shapes_;
};

}  // namespace sightline::inline coverage
