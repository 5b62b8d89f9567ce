#include "harness/commands/report/recording/sight_outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/senses/sight_result.hpp"

namespace sightline::inline cmd_report {
namespace {

constexpr double half_turn = std::numbers::pi;

// In micrometres and radians.
struct Polar {
  double radius;
  double bearing;

  double forward() const { return radius * std::cos(bearing); }
  double right() const { return radius * std::sin(bearing); }
};

// The last value on the way from `inside` to `outside` for which `holds` is true.
template <class Holds>
double edge_between(double inside, double outside, const Holds& holds) {
  if (holds(outside)) return outside;
  for (int halving = 0; halving < 18; ++halving) {
    const double middle = (inside + outside) / 2;
    (holds(middle) ? inside : outside) = middle;
  }
  return inside;
}

// Seen from `centre`, a sight is the same on both sides, and at each radius covers one arc about
// its front.
class OutlineTracer {
 public:
  OutlineTracer(const SightQuery& query, Point centre)
      : query_(query),
        centre_(centre),
        origin_(range_origin(query)),
        sight_range_(static_cast<double>(locate_in_cone(query, {}).range.count)),
        range_(sight_range_ - static_cast<double>(centre.x - origin_.x)),
        slope_(std::tan(
            std::clamp(static_cast<double>(query.view.pitch().count) / 180'000, -0.49999, 0.49999) *
            half_turn)) {}

  // From the near end of the front to its far end.
  std::vector<Polar> right_half() {
    constexpr int steps = 64;
    const auto covers_front = [&](double radius) { return covers({radius, 0}); };
    std::vector<double> covered;
    for (int step = 1; step <= steps; ++step) {
      if (covers_front(range_ * step / steps)) covered.push_back(range_ * step / steps);
    }
    if (covered.empty()) return {};
    // At the centre itself every bearing is inside.
    const double innermost = range_ / 1000;
    const Polar first = side_at(edge_between(covered.front(), innermost, covers_front));
    const Polar last = side_at(edge_between(covered.back(), range_, covers_front));
    if (first.radius > innermost) add_arc(first.radius, 0, first.bearing);
    add_side(first, last, 0);
    // Where it covers the whole turn, its side is no edge.
    const auto is_edge = [](Polar point) { return point.bearing < half_turn; };
    auto edge = std::ranges::find_if(points_, is_edge);
    if (edge != points_.begin() && (edge != points_.end() || is_edge(last))) --edge;
    points_.erase(points_.begin(), edge);
    add_arc(last.radius, last.bearing, 0);
    return points_;
  }

 private:
  // Tries the heights at which the point comes nearest to the line of view.
  bool covers(Polar at) const {
    const double forward = at.forward() + static_cast<double>(centre_.x);
    const double along = forward - static_cast<double>(origin_.x);
    const auto level = static_cast<double>(origin_.y);
    const double highest = std::sqrt(
        std::max(0.0, sight_range_ * sight_range_ - along * along - at.right() * at.right()));
    const double ahead = std::max(1e-9, std::cos(at.bearing));
    const auto holds_at_slope = [&](double slope) {
      const double height = std::clamp(static_cast<double>(centre_.y) + at.radius * slope,
                                       level - highest, level + highest);
      const Point point{std::llround(forward), std::llround(height), std::llround(at.right())};
      return !locate_in_cone(query_, point).failure;
    };
    return holds_at_slope(0) ||
           (slope_ != 0 && (holds_at_slope(slope_) || holds_at_slope(slope_ / ahead)));
  }

  Polar side_at(double radius) const {
    return {radius,
            edge_between(0, half_turn, [&](double bearing) { return covers({radius, bearing}); })};
  }

  // Adds `from`, and what lies before `to`.
  void add_side(Polar from, Polar to, int depth) {
    const Polar middle = side_at((from.radius + to.radius) / 2);
    const double bulge = std::hypot(middle.forward() - (from.forward() + to.forward()) / 2,
                                    middle.right() - (from.right() + to.right()) / 2);
    if (depth >= 3 && bulge < range_ / 1000) {
      points_.push_back(from);
    } else if (depth >= 10) {
      add_arc(from.radius, from.bearing, to.bearing);  // The sight narrows or widens in a step.
    } else {
      add_side(from, middle, depth + 1);
      add_side(middle, to, depth + 1);
    }
  }

  void add_arc(double radius, double from, double to) {
    const int steps = 1 + static_cast<int>(std::abs(to - from) / half_turn * 90);
    for (int step = 0; step <= steps; ++step) {
      points_.push_back({radius, from + (to - from) * step / steps});
    }
  }

  const SightQuery& query_;
  Point centre_;
  Point origin_;  // Of the ranges.
  double sight_range_;
  double range_;  // From the centre.
  double slope_;
  std::vector<Polar> points_;
};

}  // namespace

Json sight_outline(const Sight& sight, bool widened, Millidegrees pitch) {
  // A blind zone that leaves the apex outside it would be a hole, which one outline cannot show.
  SightPolicy policy = *sight.policy;
  const bool is_about_apex = policy.range_from == RangeFrom::apex;
  const bool has_hole = !is_about_apex && policy.min_range < policy.apex_behind;
  if (has_hole) policy.min_range = {};
  Sight traced = sight;
  traced.policy = &policy;

  const Shape eye_at_feet(Body{.eye = {}});
  const Pose pose{.pitch = pitch};
  View view;
  view.follow(pose);
  const SightQuery query{traced, view, {&eye_at_feet, &pose, nullptr}, {}, widened};
  const Point centre = is_about_apex || has_hole ? apex_of(query) : Point{};

  std::vector<Polar> points = OutlineTracer(query, centre).right_half();
  for (std::size_t index = points.size(); index-- > 0;) {
    points.push_back({points[index].radius, -points[index].bearing});
  }
  Json outline = Json::array();
  for (const Polar point : points) {
    outline.push_back(millimetres_of({centre.x + std::llround(point.forward())}));
    outline.push_back(millimetres_of({std::llround(point.right())}));
  }
  return outline;
}

}  // namespace sightline::inline cmd_report
