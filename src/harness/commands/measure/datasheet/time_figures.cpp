#include "harness/commands/measure/datasheet/time_figures.hpp"

namespace sightline::inline cmd_measure {
namespace {

// From the end of the first stay, in those trials in which the signal had come on.
Readings times_to_end(const Trials& trials, Signal signal) {
  Readings times;
  for (const Trial* trial : trials) {
    const double left = trial->probe.span_of(0).to;
    if (trial->response->first_on(signal) < left)
      times.add(trial->response->time_to_end(signal, left));
  }
  return times;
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
  const int takes = outline.is_random || outline.period > 0 ? 8 : 3;
  const auto add = [&](const Probe& probe, int count) {
    return prober.add_all(outline.takes(probe, count), rate);
  };
  const Stay seen{outline.home(), outline.hold(rate, true)};
  const double lost = outline.until_lost(rate);
  const double calm = outline.calm.low() == endless ? lost + 20 : outline.until_calm(rate);
  const bool is_costly = calm > 20 && !outline.is_random;
  calming_ = add(outline.probe({seen, {outline.away(), calm}}),
                 is_costly ? (rate == outline.rate ? 4 : 1) : takes);
  leaving_ = is_costly ? add(outline.probe({seen, {outline.away(), lost}}), takes) : calming_;
  if (marks.cover) {
    Probe probe = outline.probe({seen, {marks.far, lost + 3}});
    probe.walls.push_back(*marks.cover);
    covered_ = add(probe, takes);
  }
  if (!outline.tells_detection) return;
  near_ = add(entrance_probe(outline, Entrance::plain, marks.near.distance, rate), takes);
  far_ = add(entrance_probe(outline, Entrance::plain, marks.far.distance, rate), takes);
  if (outline.lose.high() < endless)
    again_ = add(entrance_probe(outline, Entrance::again, outline.distance, rate), takes);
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
  put(FigureName::calm, times_to_end(calming_, Signal::aware));
}

Measured period_figure(const Blinks& answers) {
  if (const auto period = answers.period()) return {*period, *period, *period};
  const double spread = answers.spread();
  if (spread < 1.5 * frame_length(answers.trial().rate)) return {0, 0, spread};
  return {spread, spread / 2, spread * 1.5};
}

}  // namespace sightline::inline cmd_measure
