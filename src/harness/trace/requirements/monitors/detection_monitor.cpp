// `never_detects_under`: times each approach, from the first tick on which the target is sensed.
#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/requirements/monitors/monitor.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

class DetectionMonitor : public PromiseMonitor {
 public:
  using PromiseMonitor::PromiseMonitor;

 private:
  struct Approach {
    Ticks since;
    bool counts = false;  // Whether the promise speaks of it.
    bool is_too_loud = false;
  };
  struct History {
    State state = State::unknown;
    std::optional<Approach> approach;
    bool is_upset = false;  // Hidden damage or a scripted forgetting still tells on the pair.
    bool has_meter = false;
  };

  void check_tick() override {
    std::map<PairKey, History> earlier = std::exchange(histories_, {});
    for (ActorId observer = 0; observer < run().archetypes.size(); ++observer) {
      for (const Pair& pair : run().pairs_of(observer)) {
        History history = earlier[{observer, pair.target}];
        const bool lingers = history.is_upset && (history.has_meter || history.approach);
        history.is_upset = lingers || is_upset(observer, pair);
        follow(observer, pair, history);
        history.state = pair.state;
        history.has_meter = pair.meter.count > 0;
        histories_[{observer, pair.target}] = history;
      }
    }
  }

  void follow(ActorId observer, const Pair& pair, History& history) {
    const Ticks now = run().now;
    const DetectionScope& scope = requirement().scope;
    const auto noises = run().events_of<NoiseHeard>(observer, pair.target);
    const bool sensed = pair.seen || !noises.empty();
    if (history.state == State::detected || (!sensed && pair.meter.count == 0)) {
      return history.approach.reset();
    }
    if (sensed && !history.approach) {
      history.approach = Approach{now, scope.reacquisition || history.state != State::lost};
    }
    if (!history.approach) return;
    auto& [since, counts, is_too_loud] = *history.approach;
    const auto is_excepted = [&](const NoiseHeard& noise) {
      return !scope.noise || (scope.beyond && to_micrometres(noise.distance) <= *scope.beyond);
    };
    counts = counts && !history.is_upset && !pair.is_current(Sense::touch, now, {}) &&
             !pair.is_current(Sense::damage, now, {}) && is_beyond(observer, pair.target) &&
             std::ranges::none_of(noises, is_excepted);
    is_too_loud = is_too_loud || (scope.beyond && !noises.empty() && is_loud(pair.target));
    if (pair.state == State::detected && counts && is_bound_since(observer, since) &&
        now - since < run().rate().ticks_up(requirement().time)) {
      report({observer, pair.target},
             fmt::format("detected {} after it was first sensed",
                         time_text(now - since, run().rate())),
             is_too_loud ? "loudness" : "");
    }
  }

  bool is_upset(ActorId observer, const Pair& pair) const {
    const auto is_hidden = [](const DamageTaken& damage) { return damage.hidden; };
    const auto forgets_in_view = [&](const StateChanged& change) {
      return change.to == State::forgotten && pair.seen;
    };
    return std::ranges::any_of(run().events_of<DamageTaken>(observer, pair.target), is_hidden) ||
           std::ranges::any_of(run().events_of<StateChanged>(observer, pair.target),
                               forgets_in_view);
  }

  bool is_loud(ActorId source) const {
    return std::ranges::any_of(run().simulation.sounds(), [&](const SoundOfActor& made) {
      return made.source == source && made.sound.loudness > requirement().bounds.loudness;
    });
  }

  Shape shape_of(ActorId actor) const {
    const ActorState& state = run().simulation.state().actors[actor];
    Shape shape(state.spec.body);
    shape.take_stance(state.spec.body, state.stance);
    return shape;
  }

  bool is_beyond(ActorId observer, ActorId target) const {
    const std::optional<Micrometres>& beyond = requirement().scope.beyond;
    if (!beyond) return true;
    const Shape own = shape_of(observer);
    const Point eye = PosedBody{&own, &run().simulation.state().poses[observer], nullptr}.eye();
    const Shape shape = shape_of(target);
    const PosedBody body{&shape, &run().simulation.state().poses[target], nullptr};
    for (std::size_t point = 0; point < shape.points.size(); ++point) {
      if (within(eye, body.body_point(point), *beyond)) return false;
    }
    return !within(run().feet(observer), body.feet(), *beyond);
  }

  std::map<PairKey, History> histories_;
};

}  // namespace

std::unique_ptr<PromiseMonitor> detection_monitor(const MonitoredRun& run, const Requirement& one) {
  return std::make_unique<DetectionMonitor>(run, one);
}

}  // namespace sightline::inline trace
