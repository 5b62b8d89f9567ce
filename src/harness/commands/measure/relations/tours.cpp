#include "harness/commands/measure/relations/tours.hpp"

#include <algorithm>

namespace sightline::inline cmd_measure {

namespace {

// An edge says nothing of a hole in the view, or of an island outside it.
Probe survey_probe(const Outline& outline, const Landmarks& marks) {
  const BothSides& left = marks.sides.at(EdgeKind::left);
  const BothSides& right = marks.sides.at(EdgeKind::right);
  Probe probe = outline.probe({});
  const auto add_arc = [&](double distance, Interval bearings, double length) {
    const int steps = std::clamp(static_cast<int>(15 / length), 3, 14);
    for (int step = 0; step < steps; ++step) {
      const double bearing = bearings.from + bearings.length() * (step + 0.4) / steps;
      probe.stays.push_back({{distance, bearing > 180 ? bearing - 360 : bearing}, length});
    }
  };
  add_arc(outline.distance, {right.outside.bearing, 360 + left.outside.bearing}, outline.glance());
  const double length = outline.glance() + std::min(outline.unsee.finite_high(), 2.0);
  add_arc(outline.distance, {left.inside.bearing, right.inside.bearing}, length);
  return probe;
}

}  // namespace

Tours::Tours(const Outline& outline, const Landmarks& marks, FrameRate rate) {
  using enum EdgeKind;
  const double frames = has_long_frames(rate) ? 4 * frame_length(rate) : 0;
  const double glance = outline.glance() + frames;
  const double hold = outline.hold(rate, true);
  const Stay home{outline.home(), hold};
  const Stay lost{outline.away(), std::min(outline.until_lost(rate), 30.0)};
  const Stay calm{outline.away(), std::min(outline.until_calm(rate), 90.0)};
  const auto noise = [&](Spot spot) { return Stay{outline.away(), 2.5 + frames, spot}; };

  encounter = tour_of(outline.probe({home, calm}));
  std::vector<Stay> outside{{marks.behind, glance}};
  for (const auto& [kind, side] : marks.sides) {
    if (kind == hearing) {
      all.push_back(tour_of(outline.probe({noise(side.outside), noise(side.inside)})));
      for (const double length : {20, 2, 2}) {
        const Probe once =
            outline.probe({{outline.away(), 0.3, side.inside}, {outline.away(), length + frames}});
        noises.push_back(tour_of(once));
        noises.back()->probe.lead[0].length += 0.137 * static_cast<double>(noises.size());
      }
    } else if (kind == alerts) {
      const double wait = 3 + hold - outline.hold(outline.rate);
      ally = tour_of(outline.probe_with_allies({side.inside.distance}, wait));
      all.push_back(ally);
      all.push_back(tour_of(outline.probe_with_allies({side.outside.distance}, wait)));
    } else {
      all.push_back(tour_of(outline.probe({{side.outside, glance}, {side.inside, hold}})));
      if (kind > right) continue;
      sight.push_back(all.back());
      outside.push_back({side.outside, glance});
    }
  }
  ahead = sight.front();
  ahead->probe.stays.push_back(lost);
  std::vector<Stay>& on_the_left = sight[1]->probe.stays;
  on_the_left.insert(on_the_left.begin(), outside.front());

  const double beyond = std::min(outline.until_lost(rate), 8.0);
  kept = tour_of(outline.probe({home, {outside[1].spot, beyond}, home, {outside[2].spot, beyond}}));
  all.push_back(kept);

  survey = tour_of(survey_probe(outline, marks));

  Probe long_way = outline.probe(outside);
  if (const auto side = marks.sides.find(hearing); side != marks.sides.end()) {
    long_way.stays.insert(long_way.stays.end(),
                          {noise(side->second.outside), noise(side->second.inside), calm});
    long_way.stays.back().length = std::max(calm.length, 15.0);
  }
  long_way.stays.insert(long_way.stays.end(), {home, calm, {marks.far, hold}, lost});
  whole = tour_of(long_way);

  if (marks.far.distance < room_for_a_wall) return;
  hidden = outline.probe({{marks.far, hold}});
  hidden.walls.push_back(wall_across(marks.far.distance / 2 - 0.1, 0.2, marks.far.distance));
}

}  // namespace sightline::inline cmd_measure
