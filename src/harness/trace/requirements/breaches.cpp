#include "harness/trace/requirements/breaches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "harness/scenario/play/replay.hpp"
#include "harness/trace/requirements/worst_case.hpp"
#include "runtime/core/text.hpp"
#include "runtime/core/trigonometry.hpp"
#include "runtime/senses/posed_body.hpp"

namespace sightline::inline trace {
namespace {

// Follows one requirement through a run.
class Watch {
 public:
  Watch(const Scenario& scenario, const Requirement& requirement, const Simulation& simulation)
      : scenario_(scenario),
        requirement_(requirement),
        simulation_(simulation),
        rate_(scenario.tick_rate()),
        last_observed_(scenario.actors.size()) {}

  std::optional<Breach> observe(Ticks now);

 private:
  // What is remembered of a pair from tick to tick.
  struct History {
    Ticks updated = -never_ticks;
    State state = State::unknown;
    std::optional<Ticks> since;  // The start of the approach, or of the cover.
    bool counts = false;         // Whether the promise speaks of that.
    bool is_upset = false;       // Hidden damage or a scripted forgetting still tells on the pair.
    std::int64_t meter = 0;
    Ticks interval{1};  // Of the sight that lost the target.
  };
  using Finding = std::optional<std::string>;

  template <class What>
  std::vector<What> events_of(ActorId observer, ActorId target) const {
    std::vector<What> found;
    for (const Event& event : simulation_.events()) {
      const auto* what = std::get_if<What>(&event.what);
      if (what && event.observer == observer && event.target == target) found.push_back(*what);
    }
    return found;
  }
  bool is_beyond(ActorId observer, ActorId target) const;
  bool is_promised_of(const NoiseHeard& noise, ActorId source) const;
  bool is_upset(ActorId observer, const Pair& pair) const;
  Finding check_detection(ActorId observer, const Pair& pair, History& history) const;
  Finding check_cover(ActorId observer, const Pair& pair, History& history) const;
  Finding check_calm(const Pair& pair) const;
  std::optional<Breach> check_alerts();
  std::optional<Breach> check_pairs(ActorId observer);
  Breach breach(ActorId observer, ActorId target, const std::string& what) const {
    return {
        &requirement_, observer, target, now_,
        fmt::format("{} -> {}: {}", scenario_.name_of(observer), scenario_.name_of(target), what)};
  }

  const Scenario& scenario_;
  const Requirement& requirement_;
  const Simulation& simulation_;
  TickRate rate_;
  Ticks now_;
  std::map<std::pair<ActorId, ActorId>, History> histories_;
  std::vector<Ticks> last_observed_;  // By target.
  // By holder, target, origin and observation: the sum of the hops that brought an alert.
  std::map<std::tuple<ActorId, ActorId, ActorId, Ticks>, Point> carried_;
};

bool Watch::is_beyond(ActorId observer, ActorId target) const {
  const std::optional<Micrometres>& beyond = requirement_.scope.beyond;
  if (!beyond) return true;
  const Point feet = simulation_.state().poses[observer].feet;
  const auto shape_of = [&](ActorId actor) {
    const Body& body = scenario_.actors[actor].spec.body;
    Shape shape(body);
    shape.take_stance(body, simulation_.state().actors[actor].stance);
    return shape;
  };
  const Point eye = raised(feet, shape_of(observer).eye_height);
  const Shape body = shape_of(target);
  const Pose& pose = simulation_.state().poses[target];
  const Rotation facing = rotation(to_nanodegrees(pose.facing));
  for (const BodyPoint& point : body.points) {
    const Point at = pose.feet + raised(turn(facing, point.forward, point.right), point.up);
    if (within(eye, at, *beyond)) return false;
  }
  return !within(feet, pose.feet, *beyond);
}

bool Watch::is_promised_of(const NoiseHeard& noise, ActorId source) const {
  const DetectionScope& scope = requirement_.scope;
  const auto is_loud = [&](const RepeatedNoise& made) {
    return made.first.source == source && made.first.loudness.count > billion;
  };
  return scope.noise && (!scope.beyond || to_micrometres(noise.distance) > *scope.beyond) &&
         std::none_of(scenario_.noises.begin(), scenario_.noises.end(), is_loud);
}

bool Watch::is_upset(ActorId observer, const Pair& pair) const {
  const auto is_hidden = [](const DamageTaken& damage) { return damage.hidden; };
  const auto forgets_in_view = [&](const StateChanged& change) {
    return change.to == State::forgotten && pair.seen;
  };
  return std::ranges::any_of(events_of<DamageTaken>(observer, pair.target), is_hidden) ||
         std::ranges::any_of(events_of<StateChanged>(observer, pair.target), forgets_in_view);
}

Watch::Finding Watch::check_detection(ActorId observer, const Pair& pair, History& history) const {
  if (history.state == State::detected) {
    history.since.reset();
    return std::nullopt;
  }
  const auto noises = events_of<NoiseHeard>(observer, pair.target);
  const bool sensed = pair.seen || !noises.empty();
  if (!sensed && pair.meter.count == 0) history.since.reset();
  if (sensed && !history.since) {
    history.since = now_;
    history.counts = requirement_.scope.reacquisition || history.state != State::lost;
  }
  if (!history.since) return std::nullopt;
  const bool contact =
      pair.is_current(Sense::touch, now_, {}) || pair.is_current(Sense::damage, now_, {});
  history.counts =
      history.counts && !contact && !history.is_upset && is_beyond(observer, pair.target) &&
      std::all_of(noises.begin(), noises.end(),
                  [&](const NoiseHeard& noise) { return is_promised_of(noise, pair.target); });
  const Ticks taken = now_ - *history.since;
  if (pair.state != State::detected || !history.counts ||
      taken >= rate_.ticks_up(requirement_.time)) {
    return std::nullopt;
  }
  return fmt::format("detected {} after it was first sensed", time_text(taken, rate_));
}

Watch::Finding Watch::check_cover(ActorId observer, const Pair& pair, History& history) const {
  // While a pair is detected, nothing but confirmation feeds its meter.
  if (history.state != State::detected || pair.last_fed == now_) {
    history.since.reset();
    return std::nullopt;
  }
  if (!history.since) {
    const Archetype& archetype = scenario_.archetype_of(observer);
    const Timing timing(archetype, rate_);
    history.since = now_;
    history.counts = history.meter >= timing.least_meter_on_detection();
    history.interval = {1};
    for (const SightFlipped& flip : events_of<SightFlipped>(observer, pair.target)) {
      const SightPolicy& sight = archetype.sights[flip.sight];
      if (timing.watches_alone(sight)) history.interval = sight.interval_ticks(rate_);
    }
  }
  const std::int64_t missed =
      divide_up(rate_.ticks_up(requirement_.time).count, history.interval.count);
  const Ticks unseen = now_ - *history.since;
  if (pair.state != State::lost || !history.counts || history.is_upset ||
      unseen >= history.interval * missed) {
    return std::nullopt;
  }
  return fmt::format("lost {} after it went out of view", time_text(unseen, rate_));
}

Watch::Finding Watch::check_calm(const Pair& pair) const {
  const Ticks quiet = now_ - last_observed_[pair.target];
  if (!pair.is_tracked() || quiet < rate_.ticks_down(requirement_.time)) return std::nullopt;
  return fmt::format("still {}, {} after anybody last observed it", word(pair.state),
                     time_text(quiet, rate_));
}

std::optional<Breach> Watch::check_alerts() {
  for (const Event& event : simulation_.events()) {
    const auto* accepted = std::get_if<AlertAccepted>(&event.what);
    if (accepted == nullptr) continue;
    const Alert& alert = accepted->alert;
    if (!requirement_.binds(scenario_.archetype_of(alert.origin))) continue;
    const Nanoseconds delay = scenario_.archetype_of(alert.sender).alerts->delay;
    const Instant sent = TickRate::instant(now_ - std::max(Ticks{1}, rate_.ticks_up(delay)));
    const auto feet = [&](ActorId actor) {
      return MotionPlayer(scenario_.actors[actor].motion, rate_).pose_at(sent).feet;
    };
    const auto carried_to = [&](ActorId holder) -> Point& {
      return carried_[{holder, event.target, alert.origin, alert.observation.tick}];
    };
    const Point way = carried_to(alert.sender) + feet(event.observer) - feet(alert.sender);
    carried_to(event.observer) = way;
    if (within({}, way, requirement_.reach)) continue;
    return breach(
        event.observer, event.target,
        fmt::format("an alert of {} reached it from {} m away", scenario_.name_of(alert.origin),
                    thousandths_text(distance({}, way).count)));
  }
  return std::nullopt;
}

std::optional<Breach> Watch::check_pairs(ActorId observer) {
  for (const Pair& pair : simulation_.state().observers[observer].memory.pairs) {
    History& history = histories_[{observer, pair.target}];
    if (history.updated + Ticks{1} != now_) history = {};  // The pair was blank in between.
    const bool is_spent = history.meter == 0 && !history.since;
    history.is_upset = (history.is_upset && !is_spent) || is_upset(observer, pair);
    const Promise promise = requirement_.promise;
    const Finding finding = promise == Promise::calm_within ? check_calm(pair)
                            : promise == Promise::survives_cover
                                ? check_cover(observer, pair, history)
                                : check_detection(observer, pair, history);
    if (finding) return breach(observer, pair.target, *finding);
    history.updated = now_;
    history.state = pair.state;
    history.meter = pair.meter.count;
  }
  return std::nullopt;
}

std::optional<Breach> Watch::observe(Ticks now) {
  now_ = now;
  if (requirement_.promise == Promise::alerts_stay_within) return check_alerts();
  for (const auto& observer : simulation_.state().observers) {
    for (const Pair& pair : observer.memory.pairs) {
      Ticks& newest = last_observed_[pair.target];
      if (pair.evidence) newest = std::max(newest, pair.evidence->tick);
    }
  }
  for (ActorId observer = 0; observer < scenario_.actors.size(); ++observer) {
    if (!scenario_.actors[observer].spec.archetype ||
        !requirement_.binds(scenario_.archetype_of(observer))) {
      continue;
    }
    if (auto found = check_pairs(observer)) return found;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Breach> find_breaches(const Scenario& scenario,
                                  std::span<const Requirement> requirements) {
  Replay replay(scenario);
  std::vector<std::optional<Watch>> watches;
  for (const Requirement& requirement : requirements) {
    watches.emplace_back(std::in_place, scenario, requirement, replay.simulation());
  }
  std::vector<Breach> breaches;
  while (breaches.size() < watches.size() && replay.next_tick()) {
    for (std::optional<Watch>& watch : watches) {
      const std::optional<Breach> breach = watch ? watch->observe(replay.tick()) : std::nullopt;
      if (!breach) continue;
      breaches.push_back(*breach);
      watch.reset();
    }
  }
  return breaches;
}

}  // namespace sightline::inline trace
