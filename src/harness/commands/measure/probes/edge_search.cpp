#include "harness/commands/measure/probes/edge_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sightline::inline cmd_measure {
namespace {

bool is_once_seen(EdgeKind kind) {
  return kind >= EdgeKind::range_once_seen;
}

// From `start`, in steps that grow, up to and including `end`.
std::vector<double> steps_out(double start, double end, double step) {
  std::vector<double> values;
  while (step < std::abs(end - start)) {
    values.push_back(start + std::copysign(step, end - start));
    step *= 3;
  }
  if (end != start) values.push_back(end);
  return values;
}

}  // namespace

Spot edge_spot(EdgeKind kind, double value, const Outline& outline) {
  const double far = outline.distance;
  const double near = std::max(far / 2, std::min(outline.nearest, far * 0.75));
  switch (kind) {
    case EdgeKind::all_round:
      return {value, 180};
    case EdgeKind::left:
    case EdgeKind::left_once_seen:
      return {far, -value};
    case EdgeKind::right:
    case EdgeKind::right_once_seen:
      return {far, value};
    case EdgeKind::up_near:
      return {near, 0, value};
    case EdgeKind::up_far:
      return {far, 0, value};
    case EdgeKind::down_near:
      return {near, 0, -value};
    case EdgeKind::down_far:
      return {far, 0, -value};
    case EdgeKind::hearing:
      return {value, -90};
    default:
      return {value};
  }
}

EdgeSearch::EdgeSearch(EdgeKind kind, Interval whole, Interval likely)
    : kind_(kind), whole_(whole), likely_(likely) {}

EdgeSearch::EdgeSearch(EdgeKind kind, std::vector<double> values)
    : kind_(kind), whole_{values.front(), values.back()}, values_(std::move(values)) {}

// A slow guard is not waited for at each step: the time that he needs anywhere is taken off.
double EdgeSearch::known_lag(const Outline& outline) const {
  const bool may_be_another_sense = kind_ == EdgeKind::all_round || kind_ >= EdgeKind::hearing;
  return outline.notice.low() > 2.5 && !may_be_another_sense ? 0.9 * outline.notice.low() : 0;
}

double EdgeSearch::step_length(const Outline& outline, FrameRate rate) const {
  const double frames = 3 * frame_length(rate) + 0.15;
  if (kind_ == EdgeKind::alerts) return 8;
  if (kind_ == EdgeKind::hearing) return 1.1 + frames;
  if (is_once_seen(kind_)) {
    return 2 * std::max(outline.unsee.spread(), outline.detect.spread()) + frames +
           (has_long_frames(rate) ? outline.unsee.finite_high() : 0);
  }
  const double slowest = kind_ == EdgeKind::range ? outline.notice_far : outline.notice.high();
  return (has_long_frames(rate) ? 3 : 1.5) * slowest - known_lag(outline) + frames;
}

// Coarse steps on both sides still find an edge that lies elsewhere at another rate.
void EdgeSearch::choose_values(double step) {
  const double budget = is_once_seen(kind_) ? 60 : 30;
  const int least = kind_ == EdgeKind::alerts ? 9 : (is_once_seen(kind_) ? 24 : 14);
  const int cells = std::clamp(static_cast<int>(budget / step), least, 36);
  const double cell = likely_.length() / cells;
  const double first_out = cell == 0 ? std::abs(whole_.length()) / 10
                                     : std::abs(cell) * (kind_ == EdgeKind::alerts ? 9 : 2);
  values_ = steps_out(likely_.from, whole_.from, first_out);
  std::ranges::reverse(values_);
  for (int index = 0; index <= (cell == 0 ? 0 : cells); ++index)
    values_.push_back(likely_.from + cell * index);
  for (const double value : steps_out(likely_.to, whole_.to, first_out)) values_.push_back(value);
}

void EdgeSearch::add_passes(Prober& prober, const Outline& outline,
                            const std::vector<FrameRate>& rates) {
  if (!passes_.empty()) {
    const std::vector<Bracket> found = brackets(outline.rate, outline.unsee.median());
    const auto progress = [&](double value) { return (value - whole_.from) * whole_.length(); };
    likely_ = found[0].doubt;
    for (const Bracket& one : found) {
      if (progress(one.doubt.from) < progress(likely_.from)) likely_.from = one.doubt.from;
      if (progress(one.doubt.to) > progress(likely_.to)) likely_.to = one.doubt.to;
    }
  }
  if (!passes_.empty() || values_.empty()) choose_values(step_length(outline, outline.rate));
  held_ = outline.steadiest();
  passes_.clear();
  for (const FrameRate rate : rates) {
    const bool is_doubled = rate == outline.rate && rounds_ > 0 && kind_ != EdgeKind::alerts;
    const int takes = (outline.is_random ? 2 : 1) * (is_doubled ? 2 : 1);
    for (int take = 0; take < takes; ++take)
      passes_.push_back(add_pass(prober, outline, rate, 4 * rounds_ + take));
  }
  ++rounds_;
}

EdgeSearch::Pass EdgeSearch::add_pass(Prober& prober, const Outline& outline, FrameRate rate,
                                      int take) const {
  Pass pass{.lag = known_lag(outline)};
  if (kind_ == EdgeKind::alerts) {
    for (const double value : values_) {
      const double wait = 4 + outline.hold(rate) - outline.hold(outline.rate);
      pass.trials.push_back(prober.add(outline.probe_with_allies({value}, wait).take(take), rate));
    }
    return pass;
  }
  Probe probe = outline.probe({});
  // The pen must not come between the guard and a target behind him.
  if (kind_ != EdgeKind::hearing) probe.walls.clear();
  const double step = step_length(outline, rate);
  for (const double value : values_) {
    const Spot spot = edge_spot(kind_, value, outline);
    probe.stays.push_back(kind_ == EdgeKind::hearing ? Stay{outline.away(), step, spot}
                                                     : Stay{spot, step});
  }
  if (is_once_seen(kind_)) {
    probe.lead = {{outline.home(), outline.hold(rate, true)}};
    probe.stays.back().length += outline.until_lost(rate);
  } else {
    if (kind_ != EdgeKind::hearing) probe.lead[0].spot = probe.stays[0].spot;
    probe.stays.back().length += 2 * step + pass.lag;
  }
  pass.trials = {prober.add(probe.take(take), rate)};
  if (rounds_ > 0 && kind_ < EdgeKind::hearing && outline.notice.low() > 0.3) {
    probe.stays = {{edge_spot(kind_, likely_.to, outline), 4 * outline.notice.high()}};
    pass.wait = prober.add(probe, rate);
  }
  return pass;
}

double EdgeSearch::first_notice(const Trial& trial) const {
  const bool is_sight =
      held_ == Signal::sees && kind_ != EdgeKind::hearing && kind_ != EdgeKind::all_round;
  return is_sight ? trial.response->first_on(held_) : trial.response->first_notice();
}

std::size_t EdgeSearch::changing_step(const Pass& pass, double lag) const {
  if (kind_ == EdgeKind::alerts) {
    const auto is_told = [](const Trial* trial) { return trial->response->allies_told > 0; };
    return static_cast<std::size_t>(std::ranges::find_if(pass.trials, is_told) -
                                    pass.trials.begin());
  }
  const Trial& trial = *pass.trials[0];
  const double change =
      is_once_seen(kind_) ? trial.response->time_to_end(held_, 0) : first_notice(trial);
  if (change == endless || lag == endless) return values_.size();
  // A tick's time may be printed a little before the step's.
  const double steps = (change - lag + 0.002) / trial.probe.stays[0].length;
  return std::min(static_cast<std::size_t>(std::max(0.0, steps)), values_.size() - 1);
}

std::vector<Bracket> EdgeSearch::brackets(FrameRate rate, double unsee) const {
  std::vector<Bracket> found;
  for (const Pass& pass : passes_) {
    if (pass.trials[0]->rate != rate) continue;
    const double length = pass.trials[0]->probe.stays[0].length;
    const std::size_t latest =
        changing_step(pass, is_once_seen(kind_) ? unsee - length / 2 : pass.lag);
    if (latest == values_.size()) {
      const double last = values_.back();
      found.push_back({last, last, {last, last}, false, true});
      continue;
    }
    const double waited = pass.wait ? first_notice(*pass.wait) : 0;
    const bool was_slow = waited < endless && waited > pass.lag + length;
    const std::size_t step = was_slow ? changing_step(pass, waited - length / 2) : latest;
    const auto back = [&](std::size_t by) { return values_[step - std::min(step, by)]; };
    const double earliest = back(kind_ == EdgeKind::alerts ? 1 : 2);
    found.push_back({back(1), back(0), {earliest, values_[latest]}, step == 0});
  }
  return found;
}

}  // namespace sightline::inline cmd_measure
