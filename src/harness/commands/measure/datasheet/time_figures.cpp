#include "harness/commands/measure/datasheet/time_figures.hpp"

#include <algorithm>
#include <span>

namespace sightline::inline cmd_measure {
namespace {

// From the end of the first stay, in those trials in which the signal had come on.
Readings times_to_end(std::span<const Trial* const> trials, Signal signal) {
  Readings times;
  for (const Trial* trial : trials) {
    const double left = trial->probe.span_of(0).to;
    if (trial->response->first_on(signal) < left)
      times.add(trial->response->time_to_end(signal, left));
  }
  return times;
}

// The target leaves at another moment of the guard's cycles in each, whenever those began.
Trials add_departures(Prober& prober, const Probe& probe, FrameRate rate, int count, int first) {
  Trials trials;
  for (int number = first; number < first + count; ++number) {
    Probe take = probe.take(number);
    take.stays[0].length += 0.5 * scattered(3 * number);
    trials.push_back(prober.add(take, rate));
  }
  return trials;
}

}  // namespace

Probe entrance_probe(const Outline& outline, Entrance entrance, double distance, FrameRate rate) {
  const Stay there{{distance}, outline.hold(rate, distance > outline.distance)};
  Probe probe = outline.probe({there});
  if (entrance == Entrance::noisy) probe.stays[0].noise = there.spot;
  if (entrance == Entrance::again) {
    const double gone = outline.lose.finite_high() + outline.lose.spread() + 0.1;
    probe.stays = {there, {outline.away(), gone + 2 * frame_length(rate)}, there};
  }
  return probe;
}

std::optional<double> time_to_detect(const Trial& trial, const Outline& outline) {
  const double start = trial.probe.span_of(trial.probe.stays.size() - 1).from;
  if (start > 0 && trial.response->is_on(outline.strongest(), start - 0.002)) return std::nullopt;
  return trial.response->first_on(outline.strongest(), start) - start;
}

TimeFigures::TimeFigures(Prober& prober, const Outline& outline, const Landmarks& marks,
                         FrameRate rate) {
  const int takes = outline.is_repeatable ? 3 : 8;
  const Stay seen{outline.home(), outline.hold(rate, true)};
  // Long enough for a timer that counts frames to show at a lower rate.
  const double slower = std::max(1.0, frame_length(rate) / frame_length(outline.rate));
  const double lost = outline.until_lost(rate) * (has_long_frames(rate) ? 1 : slower);
  const double calm = outline.calm.low() == endless ? lost + 20 : outline.until_calm(rate);
  const bool is_costly = calm > 30 && rate != outline.rate && outline.is_repeatable;
  leaving_ = add_departures(prober, outline.probe({seen, {outline.away(), std::max(calm, lost)}}),
                            rate, is_costly ? 1 : takes, 0);
  long_takes_ = leaving_.size();
  for (const Trial* trial :
       add_departures(prober, outline.probe({seen, {outline.away(), lost}}), rate, takes, takes))
    leaving_.push_back(trial);
  if (marks.cover) {
    Probe probe = outline.probe({seen, {marks.far, lost + 3}});
    probe.walls.push_back(*marks.cover);
    covered_ = add_departures(prober, probe, rate, takes + 1, 0);
  }
  const auto add = [&](Entrance entrance, double distance) {
    return prober.add_takes(entrance_probe(outline, entrance, distance, rate), rate, takes);
  };
  if (outline.tells_detection) {
    near_ = add(Entrance::plain, marks.near.distance);
    far_ = add(Entrance::plain, marks.far.distance);
    if (outline.lose.high() < endless) again_ = add(Entrance::again, outline.distance);
  }
  if (const auto probe = Blinks::probe(outline); probe && rate.kind == FrameRate::Kind::steady)
    blinks_ = prober.add(*probe, rate);
}

std::optional<Blinks> TimeFigures::blinks(const Outline& outline) const {
  if (!blinks_) return std::nullopt;
  return Blinks(*blinks_, outline.steadiest());
}

double TimeFigures::unsee(const Outline& outline) const {
  return times_to_end(leaving_, outline.steadiest()).median();
}

void TimeFigures::fill(RateFigures& column, const Outline& outline) const {
  const auto put = [&](FigureName name, const Readings& times) {
    if (!times.empty()) column.figures[name] = {times.median(), times.low(), times.high()};
  };
  const auto put_detections = [&](FigureName name, const Trials& trials) {
    Readings times;
    for (const Trial* trial : trials) {
      if (const auto time = time_to_detect(*trial, outline)) times.add(*time);
    }
    put(name, times);
  };
  Readings detect;
  for (const Trial* trial : leaving_) detect.add(trial->response->first_on(outline.strongest()));
  put(FigureName::detect, detect);
  put_detections(FigureName::detect_near, near_);
  put_detections(FigureName::detect_far, far_);
  put_detections(FigureName::detect_again, again_);
  put(FigureName::lose, times_to_end(leaving_, outline.strongest()));
  put(FigureName::cover, times_to_end(covered_, outline.strongest()));
  put(FigureName::calm, times_to_end(std::span(leaving_).first(long_takes_), Signal::aware));
  if (const std::optional<Blinks> answers = blinks(outline)) {
    const double spread = answers->spread();
    if (const auto period = answers->period()) {
      column.figures[FigureName::period] = {*period, *period, *period};
    } else if (spread < 1.5 * frame_length(column.rate)) {
      column.figures[FigureName::period] = {0, 0, spread};
    } else {
      column.figures[FigureName::period] = {spread, spread / 2, spread * 1.5};
    }
  }
}

}  // namespace sightline::inline cmd_measure
