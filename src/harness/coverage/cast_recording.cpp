#include "harness/coverage/cast_recording.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "harness/coverage/without_target.hpp"
#include "harness/scenario/play/replay.hpp"
#include "runtime/world/bystanders.hpp"

namespace sightline::inline coverage {
namespace {

// About 1.5 GB each.
constexpr std::int64_t most_observer_ticks = 400 * million;
constexpr std::int64_t most_frames = 5 * million;

[[noreturn]] void refuse_recording() {
  throw InputError("the observers move for too long to be recorded; shorten the 'duration'");
}

bool same_volumes(const SceneQuery& a, const SceneQuery& b) {
  return std::ranges::equal(a.volumes(), b.volumes(), [](const Volume& one, const Volume& other) {
    return std::tie(one.kind, one.min, one.max, one.factor, one.name) ==
           std::tie(other.kind, other.min, other.max, other.factor, other.name);
  });
}

}  // namespace

// It listens to a watched pair, so as to be shown each tick just as the senses are.
class CastRecording::Recorder final : public PairListener {
 public:
  Recorder(CastRecording& recording, ActorId target, bool follows_light)
      : recording_(recording),
        simulation_(recording.replay_->simulation()),
        target_(target),
        follows_light_(follows_light),
        odometers_(recording.observers_.size()) {}

  void on_sample(std::size_t /*sight*/, const SightQuery& /*query*/,
                 const TickContext& /*context*/) override {}

  void on_tick(const TickContext& context) override {
    std::deque<SceneQuery>& scenes = recording_.scenes_;
    if (scenes.empty()) {
      recording_.target_ = context.actors[target_];
      recording_.target_facing_ = context.body(target_).pose->facing;
    }
    // An archetype that is taken up may bring a new filter of layers.
    if (scenes.empty() || context.last_box_change == context.now || is_recast(context) ||
        !same_volumes(scenes.back(), context.scene_query)) {
      scenes.push_back(context.scene_query);
    }
    for (std::size_t index = 0; index < odometers_.size(); ++index) {
      record(recording_.observers_[index], odometers_[index], context);
    }
  }

 private:
  bool is_recast(const TickContext& context) const {
    return std::ranges::any_of(recording_.observers_, [&](const RecordedObserver& one) {
      return one.frames.back().compiled != context.actor_table.compiled(one.actor);
    });
  }

  // All but its pose and what follows from that.
  ObserverFrame conditions_of(const RecordedObserver& observer, const TickContext& context) {
    const ActorId actor = observer.actor;
    ObserverFrame frame = observer.frames.empty() ? ObserverFrame{} : observer.frames.back();
    const Shape& shape = *context.body(actor).shape;
    if (frame.shape == nullptr || frame.shape->stance != shape.stance)
      frame.shape = &recording_.shapes_.emplace_back(shape);
    frame.compiled = context.actor_table.compiled(actor);
    frame.scene = &recording_.scenes_.back();
    frame.alertness = frame.compiled->follows_alertness
                          ? simulation_.observer(actor).memory.alertness()
                          : State::unknown;
    frame.watches =
        context.actor_table.is_active(actor) && context.actor_table.forms_pair(actor, target_);
    frame.target_light = follows_light_ ? context.actors[target_].light : recording_.target_.light;
    frame.bystanders = bystanders_of(actor, context);
    return frame;
  }

  std::vector<std::vector<Bystander>> bystanders_of(ActorId observer,
                                                    const TickContext& context) const {
    const std::vector<Sight>& sights = context.actor_table.compiled(observer)->sights;
    std::vector<std::vector<Bystander>> all;
    if (std::ranges::none_of(sights, &Sight::minds_bodies)) return all;
    for (const Sight& sight : sights) {
      std::vector<Bystander>& found = all.emplace_back();
      find_bystanders(observer, sight, context, found);
      std::erase_if(found, [&](const Bystander& one) { return one.actor == target_; });
    }
    return all;
  }

  void record(RecordedObserver& observer, Odometer& odometer, const TickContext& context) {
    const auto conditions = [](const ObserverFrame& one) {
      return std::tie(one.shape, one.compiled, one.scene, one.alertness, one.watches,
                      one.target_light, one.bystanders);
    };
    std::vector<ObserverFrame>& frames = observer.frames;
    ObserverFrame frame = conditions_of(observer, context);
    const PosedBody body = context.body(observer.actor);
    const Odometer before = std::exchange(odometer, context.poses().odometer(observer.actor));
    const bool is_new = frames.empty() || conditions(frame) != conditions(frames.back());
    if (frame.watches) {
      if (frames.empty() || !frames.back().watches || frames.back().compiled != frame.compiled)
        observer.watching.push_back({context.now});
      observer.watching.back().to = context.now + Ticks{1};
      frame.watching_since = observer.watching.back().from;
    }
    if (is_new || *body.pose != frame.pose) {
      // A frame takes as much memory as six of them.
      for (const std::vector<Bystander>& some : frame.bystanders)
        frame_count_ += std::ssize(some) / 6;
      if (++frame_count_ > most_frames) refuse_recording();
      const bool was_reset = odometer.travel < before.travel || odometer.turn < before.turn;
      frame.from = context.now;
      frame.pose = *body.pose;
      frame.view.follow(frame.pose);
      frame.on_navmesh = body.on_navmesh == nullptr ? std::nullopt : *body.on_navmesh;
      frame.travel +=
          is_new || was_reset ? Odometer::longest_sleep + 1 : odometer.travel - before.travel;
      frame.turn += was_reset ? 0 : odometer.turn - before.turn;
      frames.push_back(frame);
    }
    observer.frame_of_tick.push_back(static_cast<std::uint32_t>(frames.size() - 1));
  }

  CastRecording& recording_;
  const Simulation& simulation_;
  ActorId target_;
  bool follows_light_;
  std::vector<Odometer> odometers_;
  std::int64_t frame_count_ = 0;
};

CastRecording::CastRecording(const Scenario& scenario, ActorId target,
                             const RecordingOptions& options)
    : scenario_(options.stop_at && target != nobody
                    ? scenario
                    : without_target(scenario, target, options.stays_until)),
      replay_(std::make_unique<Replay>(scenario_)),
      first_tick_(options.stop_at ? *options.stop_at + Ticks{1} : Ticks{}),
      last_tick_(options.stop_at ? first_tick_ + rate().ticks_down(options.stopped_for)
                                 : scenario.last_tick()) {
  if (target == nobody) target = static_cast<ActorId>(scenario.actors.size());
  target_.spec = scenario_.actors[target].spec;
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    if (!scenario_.may_pair(actor, target)) continue;
    observers_.push_back({actor, SampleClock::of(scenario.name_of(actor), scenario.stagger)});
  }
  if (observers_.empty()) return;
  if (std::ssize(observers_) * (last_tick_ - first_tick_).count > most_observer_ticks)
    refuse_recording();

  Simulation& simulation = replay_->simulation();
  while (simulation.next_tick() < first_tick_ && replay_->next_tick()) {
  }
  if (options.stop_at) target = replace_by_absent(target);
  Recorder recorder(*this, target, options.follows_light);
  simulation.watch(observers_.front().actor, target, &recorder);
  if (!options.stop_at) {
    while (replay_->next_tick()) {
    }
    return;
  }
  // Only the simulation goes on, so nothing moves an actor or a door.
  simulation.advance_to(rate().time_up(last_tick_));
  Workers this_thread;
  while (simulation.next_tick() <= last_tick_)
    simulation.step(TickRate::instant(simulation.next_tick()), this_thread);
}

CastRecording::~CastRecording() = default;

const CompiledPolicy& CastRecording::compiled_policy() const {
  return replay_->simulation().compiled_policy();
}

// All that is known of the target goes with it.
ActorId CastRecording::replace_by_absent(ActorId target) {
  Simulation& simulation = replay_->simulation();
  ActorState state = simulation.state().actors[target];
  const Pose pose = simulation.state().poses[target];
  state.spec.archetype.reset();
  state.spec.name = "\x7f\x7f";
  simulation.remove_actor(target);
  const ActorId absent = simulation.add_actor(state.spec, pose);
  simulation.set_presence(absent, Presence::absent);
  simulation.set_stance(absent, state.stance);
  simulation.set_light(absent, state.light);
  return absent;
}

Ticks CastRecording::end_of_slack(std::size_t observer, Ticks tick, Slack slack) const {
  constexpr double millidegrees_per_radian = 57'295;  // Rounded down.
  const ObserverFrame& now = frame(observer, tick);
  const std::int64_t travel = now.travel + Odometer::sleep_for(slack.travel * 1e-3);
  const std::int64_t turn = now.turn + Odometer::sleep_for(slack.turn * millidegrees_per_radian);
  const auto stands = [&](const ObserverFrame& one) {
    return one.travel <= travel && one.turn <= turn;
  };
  if (!stands(now)) return tick + Ticks{1};
  // Most slacks end within a few frames, so the search starts small.
  const std::vector<ObserverFrame>& frames = observers_[observer].frames;
  auto low = frames.begin() + (&now - frames.data());
  std::ptrdiff_t reach = 1;
  for (; reach < frames.end() - low && stands(low[reach]); reach *= 2) low += reach;
  const auto end = std::partition_point(low + 1, low + std::min(reach, frames.end() - low), stands);
  return end == frames.end() ? never_ticks : end->from;
}

}  // namespace sightline::inline coverage
