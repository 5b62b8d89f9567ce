// Plays a scenario through the runtime, as a game loop would.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "harness/scenario/play/script_player.hpp"
#include "harness/scenario/play/stuck_watch.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline world {
class BehaviorSystem;
}

namespace sightline::inline scenario {

// Turns a frame's true time into what the runtime is told. Tests put faulty clocks here.
using GameClock = std::function<Nanoseconds(Nanoseconds frame_time)>;

struct ReplayOptions {
  std::optional<FrameRate> rate;  // Absent: the reference run.
  GameClock clock;
  Workers* workers = nullptr;  // Null: this thread alone.
};

// A frame after which the wrong number of ticks had run.
struct ClockFault {
  std::int64_t frame = 0;
  Nanoseconds time;
  Ticks wanted;
  Ticks ran;
};

class Replay : private PoseSource {
 public:
  // The scenario must outlive the replay.
  explicit Replay(const Scenario& scenario, ReplayOptions options = {});
  ~Replay() override;

  // Runs frames until one more tick has run. False after the last tick, or on a clock fault.
  bool next_tick();

  // The tick that ran last.
  Ticks tick() const { return simulation_.next_tick() - Ticks{1}; }
  Simulation& simulation() { return simulation_; }
  // Null in a scenario without behaviour.
  const BehaviorSystem* behavior_system() const { return behavior_system_.get(); }
  const StuckWatch& stuck_watch() const { return stuck_watch_; }
  const std::optional<ClockFault>& clock_fault() const { return clock_fault_; }
  Nanoseconds longest_frame() const { return longest_frame_; }

 private:
  struct NextNoise {
    Nanoseconds time;
    const RepeatedNoise* noise;
  };

  void begin_frame();
  void check_frame();
  void run_tick();
  Pose read(ActorId actor, Instant time) override;

  const Scenario& scenario_;
  ReplayOptions options_;
  Workers this_thread_;
  Simulation simulation_;
  std::unique_ptr<BehaviorSystem> behavior_system_;
  StuckWatch stuck_watch_;
  std::vector<MotionPlayer> players_;
  ScriptPlayer script_player_;
  std::vector<std::string> noise_kinds_;
  std::vector<NextNoise> noises_;
  std::vector<Damage> damage_;

  std::optional<FrameSchedule> schedule_;
  std::int64_t frames_ = 0;
  Nanoseconds frame_time_;
  Nanoseconds longest_frame_;
  std::optional<ClockFault> clock_fault_;
};

}  // namespace sightline::inline scenario
