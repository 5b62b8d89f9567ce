#include "harness/commands/measure/probes/outline.hpp"

#include <utility>

namespace sightline::inline cmd_measure {
namespace {

double stretched(double time, FrameRate rate) {
  return has_long_frames(rate) ? 2.5 * time + 4 * frame_length(rate) : time;
}

double outlasting(const Readings& times) {
  return 1.4 * times.finite_high() + 2 * times.spread() + 1;
}

}  // namespace

double Readings::finite_high() const {
  const auto end = std::ranges::lower_bound(values, endless);
  return end == values.begin() ? 0 : *(end - 1);
}

Signal Outline::strongest() const {
  if (tells_detection) return Signal::detected;
  return tells_sight ? Signal::sees : Signal::aware;
}

double Outline::glance() const {
  return 2 * notice_far + 2 * notice.spread() + 4 * frame_length(rate) + 0.6;
}

double Outline::hold(FrameRate played, bool is_far) const {
  const double usual = outlasting(detect) + 4 * frame_length(rate);
  return stretched(is_far ? std::max(usual, 1.4 * detect_far + 1) : usual, played);
}

double Outline::until_lost(FrameRate played) const {
  return stretched(std::max(outlasting(lose), outlasting(unsee)), played);
}

double Outline::until_calm(FrameRate played) const {
  return std::max(until_lost(played), stretched(outlasting(calm), played));
}

Spot Outline::away() const {
  return {beyond == endless ? 40 : std::min(3 * beyond + 10, 900.0), 180};
}

std::vector<Probe> Outline::takes(const Probe& probe, int count) const {
  const bool is_even = period > 0 && !is_random;
  std::vector<Probe> all;
  for (int number = 0; number < count; ++number) {
    Probe& added = all.emplace_back(probe.take(is_even ? 0 : number));
    if (is_even) added.lead[0].length += period * number / count;
    if (!is_even) added.stays[0].length += 0.5 * scattered(3 * number);
  }
  return all;
}

Probe Outline::probe(std::vector<Stay> stays) const {
  Probe made{.lead = {{away(), 1}}, .stays = std::move(stays)};
  if (!needs_pen) return made;
  const double x = -away().distance;
  made.walls = {{"pen_back", {x - 2.5, x - 2}, {-3, 3}, {-2, 20}},
                {"pen_front", {x + 2, x + 2.5}, {-3, 3}, {-2, 20}},
                {"pen_left", {x - 3, x + 3}, {-2.5, -2}, {-2, 20}},
                {"pen_right", {x - 3, x + 3}, {2, 2.5}, {-2, 20}}};
  return made;
}

Probe Outline::probe_with_allies(std::vector<double> allies, double wait) const {
  Probe made = probe({{home(), hold(rate) + wait}});
  made.allies = std::move(allies);
  made.walls.push_back({"screen", {0.25 * distance, distance + 1}, {0.55, 0.7}, {-2, 12}});
  return made;
}

ProbeWall wall_across(double ahead, double thickness, double reach) {
  // Uneven, so that no line of sight meets the edge between its triangles.
  const double size = std::max(4.0, static_cast<double>(static_cast<int>(reach / 2)));
  return {"wall", {ahead, ahead + thickness}, {-size, size + 1}, {-2, 3 * size + 3}};
}

bool has_long_frames(FrameRate rate) {
  return frame_length(rate) > 0.1;
}

}  // namespace sightline::inline cmd_measure
