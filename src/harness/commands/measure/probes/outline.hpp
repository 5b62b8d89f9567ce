// What the first two rounds learn of a game, so that later probes can stay clear of its edges and
// outlast its timers.
#pragma once

#include <algorithm>
#include <vector>

#include "harness/commands/measure/probes/prober.hpp"

namespace sightline::inline cmd_measure {

// How long a guard is watched for calming down.
inline constexpr double longest_watch = 330;

// From the least to the greatest of some readings.
struct Readings {
  std::vector<double> values;  // In order.

  void add(double value) { values.insert(std::ranges::upper_bound(values, value), value); }
  bool empty() const { return values.empty(); }
  double low() const { return empty() ? 0 : values.front(); }
  double high() const { return empty() ? 0 : values.back(); }
  double median() const { return empty() ? 0 : values[(values.size() - 1) / 2]; }
  // These leave out what is endless.
  double finite_high() const;
  double spread() const { return low() == endless ? 0 : finite_high() - low(); }
};

struct Outline {
  FrameRate rate;  // At which all is learnt, and the relations are tried.
  bool tells_sight = false;
  bool tells_detection = false;
  bool is_random = false;       // Chance has a part in its times, or one job gave two traces.
  bool sees_the_still = false;  // He keeps a target who does not move.

  // Of the first round's distances: those noticed, and the next one out.
  double nearest = 0;
  double farthest = 0;
  double beyond = endless;
  double distance = 0;     // Well within the view. Angles and times are measured there.
  double widest = 180;     // The view's sides lie within this, though he may also see behind.
  bool needs_pen = false;  // Distance alone does not hide the target, so walls stand round him.

  Readings notice;        // Up to `distance`.
  double notice_far = 0;  // The slowest at any distance.
  Readings detect;        // At `distance`, as are the rest.
  double detect_far = 0;
  Readings unsee;  // Of `steadiest()`.
  Readings lose;
  Readings calm;

  double period = 0;  // Between looks, if the third round finds them regular.

  // The signal that stands for detection, and the one that follows the view most closely.
  Signal strongest() const;
  Signal steadiest() const { return tells_sight ? Signal::sees : strongest(); }
  // By sight alone, if the game tells of it.
  double first_notice(const Response& response) const {
    return tells_sight ? response.first_on(Signal::sees) : response.first_notice();
  }

  // How long to stand to be noticed, and to be detected; to be gone until lost, and until calm.
  double glance() const;
  double hold(FrameRate played, bool is_far = false) const;
  double until_lost(FrameRate played) const;
  double until_calm(FrameRate played) const;

  Spot home() const { return {distance}; }
  Spot away() const;
  // Spread evenly over the guard's period, or else scattered and each with its own seed.
  std::vector<Probe> takes(const Probe& probe, int count) const;
  // After a second out of sight.
  Probe probe(std::vector<Stay> stays) const;
  // The guard sees the target at `home`, and the allies have a wall before it.
  Probe probe_with_allies(std::vector<double> allies, double wait) const;
};

// Across the view, from `ahead` on, and far larger than a target `reach` away.
ProbeWall wall_across(double ahead, double thickness, double reach);

// Frames so long that a game may cap them, and so run its timers slowly.
bool has_long_frames(FrameRate rate);

}  // namespace sightline::inline cmd_measure
