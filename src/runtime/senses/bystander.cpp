#include "runtime/senses/bystander.hpp"

namespace sightline::inline senses {
namespace {

// Most bodies are far to one side. The margin is far more than any rounding.
bool is_far_aside(Point line, Point offset, Micrometres radius) {
  const auto x = static_cast<double>(line.x);
  const auto z = static_cast<double>(line.z);
  const double aside = x * static_cast<double>(offset.z) - z * static_cast<double>(offset.x);
  const auto reach = static_cast<double>(radius.count + 2 * thousand);
  return aside * aside > reach * reach * (x * x + z * z);
}

}  // namespace

std::optional<Point> Bystander::blocks(Point eye, Point at) const {
  const Point line = at - eye;
  const Point offset = feet - eye;
  if (radius.count == 0 || is_far_aside(line, offset, radius)) return std::nullopt;

  const Int128 along = Int128{line.x} * offset.x + Int128{line.z} * offset.z;
  const Int128 whole = squared_length({line.x, 0, line.z});
  if (along <= 0 || along >= whole) return std::nullopt;
  const auto part = [&](std::int64_t of) {
    return static_cast<std::int64_t>(divide_nearest(along * of, whole));
  };
  const Point nearest = eye + Point{part(line.x), part(line.y), part(line.z)};
  const auto is_near_axis = [&](Point point) {
    return within({point.x, feet.y, point.z}, feet, radius);
  };
  const bool is_hit = nearest.y >= feet.y && nearest.y <= feet.y + height.count &&
                      is_near_axis(nearest) && !is_near_axis(eye) && !is_near_axis(at);
  return is_hit ? std::optional(nearest) : std::nullopt;
}

}  // namespace sightline::inline senses
