#include "harness/game/game_comparison.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <tuple>

#include "harness/game/float_error.hpp"
#include "harness/trace/phrases.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline game {
namespace {

constexpr std::size_t most_details = 5;

// How far the event's target strays, within `allowed` of the observation, from where it then was.
Micrometres stray_of_target(const TraceEvent& event, const Scenario& scenario,
                            Nanoseconds allowed) {
  if (allowed.count == 0) return {};
  const TickRate rate = scenario.tick_rate();
  const Motion& motion = scenario.actors[*scenario.find_actor(event.target)].motion;
  const Nanoseconds observed = event.observed.value_or(event.time);
  const Point then =
      MotionPlayer(motion, rate).pose_at(TickRate::instant(rate.ticks_up(observed))).feet;
  const Nanoseconds first = std::max(observed - allowed, Nanoseconds{});
  const Nanoseconds last = observed + allowed;

  MotionPlayer player(motion, rate);
  Millimetres furthest;
  const auto visit = [&](Nanoseconds time) {
    furthest = std::max(furthest, distance(then, player.pose_at(rate.instant(time)).feet));
  };
  visit(first);
  for (const Keyframe<Point>& key : motion.position) {
    if (key.time > first && key.time < last) visit(key.time);
  }
  visit(last);
  return to_micrometres(furthest);
}

// In thousandths of a degree.
std::int64_t angle_slack(const TraceEvent& event, const Scenario& scenario) {
  const auto pose_of = [&](const std::string& name) {
    const Motion& motion = scenario.actors[*scenario.find_actor(name)].motion;
    return MotionPlayer(motion, scenario.tick_rate()).pose_at(TickRate::instant(event.tick));
  };
  const Pose pose = pose_of(event.observer);
  Millimetres away = event.distance.value_or(Millimetres{});
  for (const SightPolicy& sight :
       scenario.archetype_of(*scenario.find_actor(event.observer)).sights) {
    if (sight.vertical_fov == round_cone) continue;
    away = std::min(away, level_distance(sight, pose, pose_of(event.target).feet));
  }
  const Nanodegrees error = angle_error(*event.angle, away, length_error(pose.feet, pose.feet));
  return 1 + error.count / million;
}

// Notes which particulars both events give, and says which of them differ by more than rounding
// and the allowance explain.
std::string wrong_particulars(const TraceEvent& wanted, TraceEvent got, const Scenario& scenario,
                              Nanoseconds allowed, Coverage& coverage) {
  const auto note = [&](std::string_view key, bool is_given) {
    if (is_given) coverage.optional_keys.insert(key);
  };
  const auto forgive = [](const auto& right, auto& given, std::int64_t slack) {
    if (right && given && std::abs(right->count - given->count) <= slack) given = right;
  };
  // These belong to one moment, and with an allowance the game may have measured at another.
  if (allowed.count > 0) {
    got.why.reset();
    got.distance.reset();
    got.angle.reset();
    got.meter.reset();
  }
  note("why", wanted.why && got.why);
  note("distance", wanted.distance && got.distance);
  note("angle", wanted.angle && got.angle);
  note("meter", wanted.meter && got.meter);
  note("sense", wanted.sense && got.sense);
  note("observed", wanted.observed && got.observed);
  note("alert from", !got.sender.empty());
  note("alert at", got.kind == EventKind::alert && got.at);
  note("hops", got.hops.has_value());

  forgive(wanted.distance, got.distance, 1);
  if (wanted.angle && got.angle && wanted.angle != got.angle)
    forgive(wanted.angle, got.angle, angle_slack(wanted, scenario));
  forgive(wanted.meter, got.meter, 1);
  forgive(wanted.observed, got.observed, allowed.count);
  forgive(wanted.expires, got.expires, allowed.count);
  if (wanted.at && got.at && wanted.at != got.at) {
    const std::int64_t slack = stray_of_target(wanted, scenario, allowed).count + thousand;
    const Point off = *got.at - *wanted.at;
    if (std::max({std::abs(off.x), std::abs(off.y), std::abs(off.z)}) <= slack) got.at = wanted.at;
  }
  return changed_particulars(wanted, got);
}

class Comparer {
 public:
  Comparer(const Scenario& scenario, Particulars particulars)
      : scenario_(scenario), particulars_(particulars) {}

  void add(const Difference& pair, Nanoseconds allowed) {
    const TraceEvent& event = pair.event();
    const Nanoseconds end = scenario_.tick_rate().time(scenario_.last_tick());
    if (!pair.is_matched() && event.time + allowed > end) {
      // What a game sees in a frame after the last tick is no part of the run.
      if (event.time <= end) ++result_.coverage.excused;
      return;
    }
    if (pair.before != nullptr) count(report_of(event.kind));
    if (!pair.is_matched()) {
      depart(pair.after == nullptr ? Departure::missed : Departure::extra, pair,
             fmt::format("{} at {}", headline(event), time_text(event.time)));
      return;
    }
    // A tick's time is rounded to the nanosecond, and so a whole number of ticks may be one over.
    if (std::abs(pair.shift().count) > allowed.count + 1) {
      depart(pair.shift().count > 0 ? Departure::late : Departure::early, pair, describe(pair));
      return;
    }
    if (particulars_ == Particulars::ignored) return;
    if (event.kind == EventKind::state && event.at && pair.after->at) count(Report::last_known);
    const std::string wrong =
        wrong_particulars(event, *pair.after, scenario_, allowed, result_.coverage);
    if (wrong.empty()) return;
    depart(Departure::wrong, pair,
           fmt::format("{} at {}, but {}", headline(event), time_text(event.time), wrong));
  }

  Comparison finish() {
    if (departure_count_ > most_details) {
      result_.details.push_back(fmt::format("and {} more", departure_count_ - most_details));
    }
    return std::move(result_);
  }

 private:
  void count(Report report) { ++result_.coverage.compared[static_cast<std::size_t>(report)]; }

  void depart(Departure departure, const Difference& pair, const std::string& text) {
    result_.departures.insert(departure);
    const TraceEvent& first = pair.first();
    result_.first_departures.try_emplace(
        {first.observer, first.kind == EventKind::primary ? "" : first.target}, first.time);
    if (++departure_count_ > most_details) return;
    result_.details.push_back(fmt::format("{}: {}", word(departure), text));
    result_.departing.push_back(first);
  }

  const Scenario& scenario_;
  Particulars particulars_;
  Comparison result_;
  std::size_t departure_count_ = 0;
};

}  // namespace

Trace as_reported_by(const GameTrace& game, const Trace& ours, const Scenario& scenario) {
  const bool names_sights = std::ranges::any_of(
      game.trace.events, [](const TraceEvent& event) { return !event.sight.empty(); });
  Trace cut{.rate = ours.rate, .end = ours.end};
  for (TraceEvent event : ours.events) {
    if (!game.reports.contains(report_of(event.kind))) continue;
    if (event.kind == EventKind::sight && !names_sights &&
        scenario.archetype_of(*scenario.find_actor(event.observer)).sights.size() > 1) {
      event.why.reset();
      event.distance.reset();
      event.angle.reset();
    }
    cut.events.push_back(std::move(event));
  }
  if (!names_sights) cut.events = as_any_sight(cut.events);
  sort_noises(cut);
  return cut;
}

std::vector<TraceEvent> as_any_sight(const std::vector<TraceEvent>& events) {
  std::vector<TraceEvent> merged;
  std::map<PairNames, int> seeing;
  for (const TraceEvent& event : events) {
    if (event.kind == EventKind::sight) {
      int& count = seeing[{event.observer, event.target}];
      count += event.on ? 1 : -1;
      if (count != (event.on ? 1 : 0)) continue;
      // One sight may take over from another on the same tick.
      if (!merged.empty() && merged.back().kind == EventKind::sight &&
          std::tie(merged.back().time, merged.back().observer, merged.back().target) ==
              std::tie(event.time, event.observer, event.target)) {
        merged.pop_back();
        continue;
      }
    }
    merged.emplace_back(event).sight.clear();
  }
  return merged;
}

void sort_noises(Trace& trace) {
  const auto key = [](const TraceEvent& event) {
    return std::pair(event.time, event.kind == EventKind::heard ? event.at : std::nullopt);
  };
  std::stable_sort(trace.events.begin(), trace.events.end(),
                   [&](const TraceEvent& a, const TraceEvent& b) { return key(a) < key(b); });
}

Comparison compare_traces(const Trace& wanted, const Trace& got, const Scenario& scenario,
                          const Allowance& allowance, Particulars particulars) {
  Comparer comparer(scenario, particulars);
  for (const Difference& pair : line_up_all(wanted, got, allowance)) {
    comparer.add(pair, *allowance(pair.event()));
  }
  return comparer.finish();
}

}  // namespace sightline::inline game
