#include "harness/commands/explain/turning_points.hpp"

#include <algorithm>
#include <tuple>

#include "harness/scenario/play/judge.hpp"
#include "harness/scenario/quantifier.hpp"

namespace sightline::inline cmd_explain {
namespace {

template <class Item>
bool strays(const std::optional<std::vector<Item>>& wanted, const std::vector<Item>& so_far) {
  return wanted && std::ranges::mismatch(so_far, *wanted).in1 != so_far.end();
}

// Follows one expectation through its span.
class SpanCourse {
 public:
  explicit SpanCourse(const Expectation& wanted) : wanted_(&wanted) {}

  void after_tick(const Scenario& scenario, Replay& replay) {
    const Ticks now = replay.tick();
    if (now < wanted_->first || now > wanted_->last || went_astray_) return;
    if (wanted_->target != nobody) follow_pair(replay.simulation(), now);
    if (wanted_->behavior) observe_behavior(*wanted_, scenario, replay, behavior_);
    if (has_too_much()) went_astray_ = now;
  }

  std::optional<TurningPoint> turning_point() const {
    if (went_astray_)
      return TurningPoint{wanted_, *went_astray_, "This is where it first went another way:"};
    if (!nearest_ || !lacks_notice()) return std::nullopt;
    return TurningPoint{wanted_, std::get<Ticks>(*nearest_), "This is where it came nearest:"};
  }

  bool came_nearer_than(const SpanCourse& other) const { return nearest_ > other.nearest_; }

 private:
  // The meter, being seen, the distance negated, and the tick: more is nearer to being noticed.
  using Nearness = std::tuple<MeterUnits, bool, std::int64_t, Ticks>;

  void follow_pair(const Simulation& simulation, Ticks now) {
    for (const Event& event : simulation.events()) {
      if (event.observer != wanted_->observer || event.target != wanted_->target) continue;
      if (const auto* change = std::get_if<StateChanged>(&event.what))
        entered_.push_back(change->to);
      if (std::holds_alternative<NoiseHeard>(event.what)) ++heard_;
    }
    const Pair pair = simulation.pair(wanted_->observer, wanted_->target);
    const auto& poses = simulation.state().poses;
    const Nearness nearness{
        pair.meter, pair.seen,
        -distance(poses[wanted_->observer].feet, poses[wanted_->target].feet).count, now};
    if (!nearest_ || *nearest_ < nearness) nearest_ = nearness;
  }

  // Whether something has happened that nothing later can make good.
  bool has_too_much() const {
    if (strays(wanted_->sequence, entered_) ||
        std::ssize(entered_) > wanted_->changes.value_or(INT64_MAX) ||
        heard_ > wanted_->heard.value_or(INT64_MAX)) {
      return true;
    }
    if (!wanted_->behavior) return false;
    const BehaviorChecks& behavior = *wanted_->behavior;
    std::vector<std::string> modes;
    modes.reserve(behavior_.modes.size());
    for (const ModeChanged& change : behavior_.modes) modes.push_back(change.to.text());
    const auto is_too_often = [&](const NameCount& starts) {
      return std::ranges::count(behavior_.actions, starts.name) > starts.times.high;
    };
    return strays(behavior.modes, modes) || strays(behavior.actions, behavior_.actions) ||
           (behavior.hits && behavior_.hits > behavior.hits->high) ||
           std::ranges::any_of(behavior.starts, is_too_often);
  }

  // Whether what did not happen is that the target was noticed.
  bool lacks_notice() const {
    const auto is_notice = [](State state) {
      return state == State::suspicious || state == State::detected;
    };
    if (wanted_->becomes && std::ranges::count(entered_, *wanted_->becomes) == 0)
      return is_notice(*wanted_->becomes);
    // An earlier detection would be the peak, and says nothing of the one that is missing.
    return wanted_->sequence && entered_.size() < wanted_->sequence->size() &&
           is_notice((*wanted_->sequence)[entered_.size()]) &&
           std::ranges::count(entered_, State::detected) == 0;
  }

  const Expectation* wanted_;
  std::vector<State> entered_;
  std::int64_t heard_ = 0;
  BehaviorTally behavior_;
  std::optional<Ticks> went_astray_;
  std::optional<Nearness> nearest_;
};

}  // namespace

std::vector<TurningPoint> find_turning_points(const Scenario& scenario,
                                              const ReplayOptions& options) {
  Replay replay(scenario, options);
  Judge judge(scenario, replay);
  std::vector<SpanCourse> courses(scenario.expectations.begin(), scenario.expectations.end());
  while (replay.next_tick()) {
    judge.observe(replay.tick());
    for (SpanCourse& course : courses) course.after_tick(scenario, replay);
  }
  std::vector<TurningPoint> points;
  const auto course_of = [&](const Expectation* wanted) -> const SpanCourse& {
    return courses[static_cast<std::size_t>(wanted - scenario.expectations.data())];
  };
  for (const UnmetExpectation& unmet : judge.unmet()) {
    const Expectation* wanted = unmet.expectation;
    if (unmet.tick || wanted->first == wanted->last) continue;
    std::optional<TurningPoint> point = course_of(wanted).turning_point();
    if (!point) continue;
    if (wanted->quantifier != Quantifier::any || points.empty() ||
        line_of(*points.back().expectation) != line_of(*wanted)) {
      points.push_back(std::move(*point));
    } else if (course_of(wanted).came_nearer_than(course_of(points.back().expectation))) {
      points.back() = std::move(*point);
    }
  }
  return points;
}

}  // namespace sightline::inline cmd_explain
