// What the measures of the four promises share.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "harness/trace/played/pair_history.hpp"
#include "harness/trace/requirements/measured/measured.hpp"

namespace sightline::inline trace {

// Poses are looked at this often.
inline constexpr Nanoseconds pose_step = milliseconds(50);

struct Measurement {
  const GameTrace& game;
  const PlayedScene& scene;
  const std::vector<PairHistory>& pairs;
  const Requirement& requirement;
  MeasuredRequirement& result;

  bool reports(Report report) const { return game.reports.contains(report); }
  bool binds(ActorId observer) const { return requirement.binds(scene.archetype_of(observer)); }
  bool was_influenced(Influence kind, const PairHistory& pair, Nanoseconds from,
                      Nanoseconds to) const {
    const auto last = scene.last_influence(kind, pair.observer, pair.target, to);
    return last && *last >= from;
  }
  void add_breach(const PairHistory& pair, Nanoseconds from, Nanoseconds time,
                  std::string what) const {
    result.breaches.push_back({pair.observer_name, pair.target_name, from, time, std::move(what)});
  }
};

void measure_detections(const Measurement& measurement, const PairHistory& pair);
void measure_losses(const Measurement& measurement, const PairHistory& pair);
void measure_calms(const Measurement& measurement, const PairHistory& pair);
void measure_alerts(const Measurement& measurement, const PairHistory& pair);

}  // namespace sightline::inline trace
