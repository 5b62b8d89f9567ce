#include "harness/scenario/play/replay.hpp"

#include <algorithm>
#include <utility>

#include "harness/scenario/play/agents.hpp"
#include "runtime/world/schedule.hpp"

namespace sightline::inline scenario {

Replay::Replay(const Scenario& scenario, ReplayOptions options)
    : scenario_(scenario),
      options_(std::move(options)),
      simulation_(scenario.policy, scenario.level),
      script_player_(scenario),
      noise_kinds_(scenario.policy->noise_kinds()) {
  const TickRate rate = scenario.tick_rate();
  if (options_.workers == nullptr) options_.workers = &this_thread_;
  if (options_.rate) schedule_.emplace(*options_.rate, scenario.interruptions);
  for (const Actor& actor : scenario.actors) {
    players_.emplace_back(actor.motion, rate);
    simulation_.add_actor(actor.spec, players_.back().pose_at({}));
  }
  simulation_.set_seed(scenario.seed);
  simulation_.set_stagger(scenario.stagger);
  for (const RepeatedNoise& noise : scenario.noises) {
    schedule(noises_, &NextNoise::time, {noise.first.time, &noise});
  }
  for (const Damage& damage : scenario.damage) schedule(damage_, &Damage::time, damage);
  if (scenario.behavior) behavior_system_ = make_behavior_system(scenario, simulation_);
}

Replay::~Replay() = default;

bool Replay::next_tick() {
  const bool finished = simulation_.next_tick() > scenario_.last_tick();
  while (finished || !simulation_.tick_is_due()) {
    if (frames_ > 0) check_frame();
    if (finished || clock_fault_) return false;
    begin_frame();
  }
  run_tick();
  return true;
}

void Replay::begin_frame() {
  // The reference run has one frame for each tick.
  const Nanoseconds time =
      schedule_ ? schedule_->next() : scenario_.tick_rate().time_up(simulation_.next_tick());
  longest_frame_ = std::max(longest_frame_, time - frame_time_);
  frame_time_ = time;
  ++frames_;

  take_due(noises_, &NextNoise::time, time, [&](const NextNoise& due) {
    Noise noise = due.noise->first;
    noise.time = due.time;
    noise.kind = find_noise_kind(noise_kinds_, due.noise->kind);
    simulation_.report(noise);
    const Nanoseconds again = due.time + due.noise->every;
    if (again <= std::min(due.noise->until, scenario_.duration)) {
      schedule(noises_, &NextNoise::time, {again, due.noise});
    }
  });
  take_due(damage_, &Damage::time, time, [&](const Damage& damage) { simulation_.report(damage); });
  simulation_.advance_to(options_.clock ? options_.clock(time) : time);
}

void Replay::check_frame() {
  const Ticks last_due =
      std::min(scenario_.last_tick(), scenario_.tick_rate().ticks_down(frame_time_));
  if (tick() == last_due) return;
  clock_fault_ = {frames_ - 1, frame_time_, last_due + Ticks{1}, simulation_.next_tick()};
}

void Replay::run_tick() {
  const TickRate rate = scenario_.tick_rate();
  const Ticks now = simulation_.next_tick();
  script_player_.prepare(simulation_);
  if (behavior_system_) behavior_system_->disable_the_dead();

  const bool by_frame = schedule_ && scenario_.loop.poses == PoseMode::frame;
  const Instant last_read = simulation_.state().last_pose_time;
  const Instant pose_time = by_frame ? rate.instant(frame_time_) : TickRate::instant(now);
  script_player_.move_objects(simulation_, pose_time);
  simulation_.step(pose_time, *options_.workers, this);
  if (!behavior_system_) return;
  report_jumps(scenario_, last_read, pose_time, *behavior_system_);
  behavior_system_->step();
  stuck_watch_.observe(*behavior_system_, now);
}

Pose Replay::read(ActorId actor, Instant time) {
  if (behavior_system_ && behavior_system_->drives(actor)) return behavior_system_->pose(actor);
  return players_[actor].pose_at(time);
}

}  // namespace sightline::inline scenario
