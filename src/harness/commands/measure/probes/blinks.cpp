#include "harness/commands/measure/probes/blinks.hpp"

#include <algorithm>
#include <cmath>

namespace sightline::inline cmd_measure {
namespace {

constexpr int blink_count = 18;
constexpr std::size_t fewest_answers = 15;

// The shortest part of a period into which all the times fall.
double phase_width(const std::vector<double>& times, double period) {
  std::vector<double> phases;
  phases.reserve(times.size());
  for (const double time : times) phases.push_back(time - period * std::floor(time / period));
  std::ranges::sort(phases);
  double widest_gap = phases.front() + period - phases.back();
  for (std::size_t index = 1; index < phases.size(); ++index)
    widest_gap = std::max(widest_gap, phases[index] - phases[index - 1]);
  return period - widest_gap;
}

// The longest within `range` that has all the times in a window, at its best fit.
std::optional<double> fitting_period(const std::vector<double>& times, Interval range,
                                     double window) {
  if (times.size() < fewest_answers) return std::nullopt;
  // From one candidate to the next, the last time's phase moves by 1 ms.
  const double shrink = 1 - 0.001 / (times.back() - times.front());
  std::optional<double> best;
  double period = range.to;
  while (period >= range.from && (!best || period > *best * 0.99)) {
    if (const double width = phase_width(times, period); width < window) {
      window = width;
      best = period;
    }
    period *= shrink;
  }
  return best;
}

}  // namespace

std::optional<Probe> Blinks::probe(const Outline& outline) {
  const Readings& rise = outline.tells_sight ? outline.notice : outline.detect;
  const double slack = 2 * std::max(rise.spread(), outline.unsee.spread()) + 0.3;
  const double there = 1.2 * rise.high() + slack;
  const double gone = 1.2 * outline.unsee.high() + slack;
  const bool seems_to_poll =
      std::max(outline.detect.spread(), outline.unsee.spread()) > 1.2 * frame_length(outline.rate);
  if (there + gone > (seems_to_poll ? 30 : 8)) return std::nullopt;
  // By many periods, or one that is a little longer would fit the answers too.
  const double uneven = std::min(4 * slack, 3.0);
  Probe probe = outline.probe({});
  for (int number = 1; number <= blink_count; ++number) {
    probe.stays.push_back({outline.home(), there + uneven * scattered(7 * number)});
    probe.stays.push_back({outline.away(), gone + uneven * scattered(11 * number + 41)});
  }
  return probe;
}

Blinks::Blinks(const Trial& trial, Signal signal) : trial_(&trial) {
  // The first encounter may be unlike the rest.
  for (std::size_t stay = 2; stay < trial.probe.stays.size(); ++stay) {
    const Interval span = trial.probe.span_of(stay);
    for (const Interval on : trial.response->of(signal)) {
      const double time = stay % 2 == 0 ? on.from : on.to;
      if (time < span.from - 0.001 || time >= span.to) continue;
      answers_[stay % 2].times.push_back(time);
      answers_[stay % 2].delays.add(time - span.from);
      break;
    }
  }
}

double Blinks::spread() const {
  return std::min(answers_[0].delays.spread(), answers_[1].delays.spread());
}

std::optional<double> Blinks::period() const {
  const double frame = frame_length(trial_->rate);
  if (trial_->rate.kind != FrameRate::Kind::steady || spread() < 1.5 * frame) return std::nullopt;
  const Interval range{std::max(2.7 * frame, 0.8 * spread() - frame), 2 * spread() + frame};
  for (const Answers& answers : answers_) {
    if (const auto found = fitting_period(answers.times, range, frame + 0.002)) return found;
  }
  return std::nullopt;
}

bool Blinks::may_have_period(double period) const {
  // A fixed step between the frame and the look adds its own length.
  const double window = frame_length(trial_->rate) + std::min(0.022, period / 6);
  return std::ranges::any_of(answers_, [&](const Answers& answers) {
    return answers.times.size() < fewest_answers ||
           fitting_period(answers.times, {period * 0.99, period * 1.01}, window);
  });
}

}  // namespace sightline::inline cmd_measure
