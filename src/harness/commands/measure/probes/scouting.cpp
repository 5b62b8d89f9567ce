#include "harness/commands/measure/probes/scouting.hpp"

#include <cmath>

namespace sightline::inline cmd_measure {
namespace {

constexpr Spot far_behind{800, 180};
constexpr double approach_stay = 2.5;

Probe approach(double facing, double bearing) {
  Probe probe{.facing = facing};
  const std::vector<double>& all = scouted_distances();
  for (auto distance = all.rbegin() + 4; distance != all.rend(); ++distance)
    probe.stays.push_back({{*distance, bearing}, approach_stay});
  return probe;
}

double noticed_from(const Trial* trial) {
  const double stay = std::floor(trial->response->first_notice() / approach_stay);
  if (stay >= static_cast<double>(trial->probe.stays.size())) return 0;
  return trial->probe.stays[static_cast<std::size_t>(stay)].spot.distance;
}

double distance_of(const Trial* trial) {
  return trial->probe.stays[0].spot.distance;
}

// One step in from the farthest at which the guard does all that he can.
double choose_distance(const std::vector<double>& good, double behind, bool is_unlimited) {
  const double limit = is_unlimited ? 11 : good.back() / 1.4;
  const auto past = std::ranges::upper_bound(good, limit);
  if (past == good.begin()) return good.size() == 1 ? good[0] * 0.97 : good[0];
  // What he senses all round may reach a step farther than was tried.
  const bool is_sensed = behind * 1.6 > *(past - 1) && behind < good.back() && !is_unlimited;
  return is_sensed ? good.back() * 0.93 : *(past - 1);
}

void read_timings(const Trials& trials, Outline& outline) {
  outline.detect = outline.unsee = outline.lose = outline.calm = {};
  for (const Trial* trial : trials) {
    const Response& response = *trial->response;
    const double left = trial->probe.span_of(0).to;
    if (const double time = outline.first_notice(response); time < left) outline.notice.add(time);
    if (response.first_on(outline.strongest()) >= left) continue;
    outline.detect.add(response.first_on(outline.strongest()));
    const auto add = [&](Readings& times, Signal signal) {
      // Only the first is watched for long enough to say "never".
      const double time = response.time_to_end(signal, left);
      if (time < endless || trial == trials[0]) times.add(time);
    };
    add(outline.unsee, outline.steadiest());
    add(outline.lose, outline.strongest());
    add(outline.calm, Signal::aware);
  }
}

}  // namespace

const std::vector<double>& scouted_distances() {
  static const std::vector<double> all{0.61, 0.93, 1.37, 2.1, 3.1, 4.7, 6.9, 10.6, 15.7,
                                       23.4, 35.3, 52.7, 79,  118, 178, 267, 403,  604};
  return all;
}

FirstLook::FirstLook(Prober& prober, FrameRate rate) : rate_(rate) {
  int number = 0;
  for (const double distance : scouted_distances()) {
    const double length = distance > 2 && distance < 11 ? 60 : 20;
    const Probe probe{.lead = {{far_behind, 1}}, .stays = {{{distance}, length}}};
    by_distance_.push_back(prober.add(probe.take(++number), rate));
  }
  for (const double angle : {0, 90, 180, -90}) {
    by_facing_.push_back(prober.add(approach(angle, 0), rate));
    if (angle != 0) by_bearing_.push_back(prober.add(approach(0, angle), rate));
  }
}

std::optional<Outline> FirstLook::outline(std::optional<double> wanted_distance) const {
  Outline outline{.rate = rate_};
  for (const Trial* trial : by_distance_) {
    const Response& response = *trial->response;
    if (response.first_on(Signal::sees) < endless) outline.tells_sight = true;
    if (response.first_on(Signal::detected) < endless) outline.tells_detection = true;
  }
  Trials noticed;
  std::vector<double> good;
  for (const Trial* trial : by_distance_) {
    if (outline.first_notice(*trial->response) == endless) continue;
    noticed.push_back(trial);
    const double time = trial->response->first_on(outline.strongest());
    if (time == endless) continue;
    good.push_back(distance_of(trial));
    const double late = trial->probe.stays[0].length - 3;
    if (trial->response->first_on(outline.steadiest(), late) < endless)
      outline.sees_the_still = true;
    outline.detect_far = std::max(outline.detect_far, std::min(time, 20.0));
  }
  if (good.empty()) return std::nullopt;
  outline.nearest = distance_of(noticed.front());
  outline.farthest = distance_of(noticed.back());
  const auto next = std::ranges::upper_bound(scouted_distances(), outline.farthest);
  if (next != scouted_distances().end()) outline.beyond = *next;
  outline.needs_pen = outline.beyond == endless;
  const double behind = noticed_from(by_bearing_[1]);
  outline.distance = choose_distance(good, behind, outline.beyond == endless);
  // An edge that comes and goes by chance must not move the place of every other figure.
  if (wanted_distance && *wanted_distance >= std::max(good.front(), outline.distance / 1.6) &&
      *wanted_distance <= std::min(good.back(), outline.distance * 1.6)) {
    outline.distance = *wanted_distance;
  }
  const double beside = std::max(noticed_from(by_bearing_[0]), noticed_from(by_bearing_[2]));
  if (behind >= outline.distance && beside < outline.distance / 2) outline.widest = 90;
  for (const Trial* trial : noticed) {
    const double time = outline.first_notice(*trial->response);
    outline.notice_far = std::max(outline.notice_far, time);
    if (distance_of(trial) > outline.distance * 1.1) continue;
    outline.notice.add(time);
    outline.detect.add(trial->response->first_on(outline.strongest()));
  }
  return outline;
}

FirstTimings::FirstTimings(Prober& prober, const Outline& outline) {
  const auto add = [&](Trials& trials, bool has_pen, int count) {
    Outline tried = outline;
    tried.needs_pen = has_pen;
    for (int number = 0; number < count; ++number) {
      const Probe probe = tried.probe({{outline.home(), outline.hold(outline.rate, true)},
                                       {outline.away(), number == 0 ? longest_watch : 50}});
      trials.push_back(prober.add(probe.take(number), outline.rate));
      if (number > 0 && number < 3)
        twins_.emplace_back(trials.back(), prober.add(trials.back()->probe, outline.rate));
    }
  };
  if (!outline.needs_pen) add(open_, false, 6);
  add(penned_, true, outline.needs_pen ? 6 : 1);
}

void FirstTimings::complete(Outline& outline) const {
  for (const auto& [one, twin] : twins_) {
    if (one->response != twin->response) outline.is_random = true;
  }
  const Outline before = outline;
  read_timings(penned_, outline);
  if (!open_.empty()) {
    Outline open = before;
    read_timings(open_, open);
    const auto ends_only_in_pen = [&](Readings Outline::* times) {
      return (open.*times).low() == endless && (outline.*times).high() < endless;
    };
    outline.needs_pen = ends_only_in_pen(&Outline::unsee) || ends_only_in_pen(&Outline::lose);
    if (!outline.needs_pen) outline = open;
  }
  if (outline.detect.empty()) outline.detect = before.detect;
}

}  // namespace sightline::inline cmd_measure
