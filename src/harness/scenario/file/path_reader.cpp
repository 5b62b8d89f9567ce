#include "harness/scenario/file/path_reader.hpp"

#include <fmt/format.h>

#include "runtime/behavior/body/terrain.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline scenario {
namespace {

constexpr Limits walking_speed{thousand, metres(1000).count};

struct Waypoint {
  Field field;
  Point at;
  MicrometresPerSecond speed;  // On the way to it.
  Nanoseconds wait;
  std::optional<Millidegrees> facing;
  std::optional<Field> stance;  // Taken on setting out for it, and kept.
};

Waypoint read_waypoint(const Field& field, MicrometresPerSecond speed, Micrometres pivot) {
  const Field at = field.is_map() ? field.require("at") : field;
  Waypoint stop{at, at.feet(pivot), speed};
  if (!field.is_map()) return stop;
  field.allow_keys({"at", "speed", "wait", "facing", "stance"});
  stop.stance = field.find("stance");
  if (const auto own = field.find("speed"))
    stop.speed = own->number<MicrometresPerSecond>(walking_speed);
  if (const auto wait = field.find("wait")) stop.wait = wait->number<Nanoseconds>(any_span);
  if (const auto facing = field.find("facing")) stop.facing = facing->facing();
  return stop;
}

std::int64_t length_between(Point a, Point b) {
  return square_root(squared_length(b - a));
}

std::vector<std::int64_t> lengths_along(const std::vector<Point>& points) {
  std::vector<std::int64_t> along{0};
  for (std::size_t index = 1; index < points.size(); ++index)
    along.push_back(along.back() + length_between(points[index - 1], points[index]));
  return along;
}

// Raises the points by an amount that changes evenly from the first to the last.
void lift(std::vector<Point>& points, std::int64_t first, std::int64_t last) {
  const std::vector<std::int64_t> along = lengths_along(points);
  for (std::size_t index = 0; index < points.size(); ++index) {
    points[index].y +=
        first + static_cast<std::int64_t>(divide_nearest<Int128>(
                    Int128{last - first} * along[index], std::max<std::int64_t>(1, along.back())));
  }
}

// The navmesh only sketches the ground: on hills it may lie a metre off, and bury a walker.
class Ground {
 public:
  static constexpr std::int64_t stride = 250'000;

  explicit Ground(const WalkSetting& setting) : collision_(setting.level.collision.get()) {
    if (setting.doors.empty()) return;
    doors_.resize(collision_->mesh().objects.size());
    for (const Door& door : setting.doors) doors_[door.object] = 1;
  }

  // The same route on the floor, and as far above it as its two ends are. Absent if the floor
  // cannot be followed from one end to the other.
  std::optional<std::vector<Point>> settle(Point from, const std::vector<Point>& route) const {
    const std::optional<std::int64_t> first = height_near(from);
    const std::optional<std::int64_t> last = height_near(route.back());
    if (!first || !last) return std::nullopt;
    std::vector<Point> points{{from.x, *first, from.z}};
    for (const Point corner : route) follow(corner, points);
    if (points.back().y != *last) return std::nullopt;
    lift(points, from.y - *first, route.back().y - *last);
    return points;
  }

 private:
  std::optional<std::int64_t> height_near(Point at) const {
    constexpr Micrometres most_step{900'000};
    if (collision_ == nullptr) return std::nullopt;
    const Point top = raised(at, most_step);
    const Point bottom = raised(at, -most_step);
    if (!in_bounds(top) || !in_bounds(bottom)) return std::nullopt;
    const std::optional<LineHit> hit = collision_->first_hit(top, bottom, doors_);
    return hit ? std::optional(hit->at.y) : std::nullopt;
  }

  // Keeps only the strides at which the slope changes. A crack in the floor is stepped over.
  void follow(Point corner, std::vector<Point>& points) const {
    const Point from = points.back();
    const Point way{corner.x - from.x, 0, corner.z - from.z};
    if (way == Point{}) return;
    const std::int64_t strides = length_between({}, way) / stride + 1;
    std::int64_t rise = 0;
    for (std::int64_t step = 1; step <= strides; ++step) {
      const std::int64_t before = points.back().y;
      Point at{from.x + way.x * step / strides, before, from.z + way.z * step / strides};
      at.y = height_near(at).value_or(before);
      constexpr std::int64_t rounding = 10;
      if (step > 1 && std::abs(at.y - before - rise) <= rounding) {
        points.pop_back();
      } else {
        rise = at.y - before;
      }
      points.push_back(at);
    }
  }

  const Collision* collision_;
  std::vector<std::uint8_t> doors_;
};

class Walker {
 public:
  Walker(const Field& path, const WalkSetting& setting, Motion& motion)
      : path_(path), setting_(setting), motion_(motion), ground_(setting) {}

  Nanoseconds now() const { return motion_.position.back().time; }
  bool is_done() const { return is_out_of_time_ || now() > setting_.duration; }

  // The points after the first, by the shortest walk.
  std::vector<Point> route(Point from, const Waypoint& to) {
    if (from == to.at) return {};
    if (!setting_.level.navmesh) return {to.at};
    const NavLocation start = locate(from, path_);
    const NavLocation end = locate(to.at, to.field);
    std::vector<Point> points;
    if (!setting_.level.navmesh->path_points(start, end, {any_length.max}, scratch_, points)) {
      to.field.fail(fmt::format("no walk on the navmesh leads here from {}",
                                point_text(from, path_.space())));
    }
    // A navmesh floats over the floor. The two ends say by how much.
    lift(points, from.y - start.at.y, to.at.y - end.at.y);
    points.push_back(to.at);
    spend(lengths_along(points).back() / Ground::stride);
    points = ground_.settle(from, points).value_or(points);
    points.push_back(to.at);
    return points;
  }

  void follow(const std::vector<Point>& points, const Waypoint& stop) {
    if (stop.stance && !is_out_of_time_) setting_.take_stance(now(), *stop.stance);
    for (const Point point : points) {
      const Point from = motion_.position.back().value;
      const auto taking =
          divide_nearest<Int128>(Int128{length_between(from, point)} * billion, stop.speed.count);
      // A step of under a millimetre has no direction worth facing.
      if (!within(from, {point.x, from.y, point.z}, {})) face(bearing_to(from, point));
      move(point, {static_cast<std::int64_t>(taking)});
    }
    if (stop.facing) face(*stop.facing);
    move(stop.at, stop.wait);
  }

 private:
  NavLocation locate(Point at, const Field& blamed) const {
    const std::optional<NavLocation> location = setting_.level.navmesh->locate(at);
    if (!location)
      blamed.fail(
          fmt::format("{} is more than 1 m from the navmesh", point_text(at, path_.space())));
    return *location;
  }

  void spend(std::int64_t steps) const {
    setting_.keyframes_left -= steps;
    if (setting_.keyframes_left < 0) path_.fail("with their loops, the walks have too many steps");
  }

  void face(Millidegrees facing) {
    auto& channel = motion_.facing;
    if (is_out_of_time_) return;
    if (!channel.empty() && channel.back().time == now()) channel.pop_back();
    if (channel.empty() || channel.back().value != facing) channel.push_back({now(), facing, true});
  }

  void move(Point to, Nanoseconds taking) {
    if (taking.count == 0 || is_out_of_time_) return;
    spend(1);
    Keyframe<Point> arrival{now() + taking, to};
    is_out_of_time_ = arrival.time >= max_time;
    if (is_out_of_time_)
      arrival = {max_time, value_between(motion_.position.back(), arrival, max_time)};
    motion_.position.push_back(arrival);
  }

  const Field& path_;
  const WalkSetting& setting_;
  Motion& motion_;
  Ground ground_;
  NavScratch scratch_;
  bool is_out_of_time_ = false;
};

}  // namespace

void read_walk(const Field& path, const WalkSetting& setting, Motion& motion) {
  path.allow_keys({"walk", "speed", "loop"});
  const auto speed = path.require("speed").number<MicrometresPerSecond>(walking_speed);
  std::vector<Waypoint> stops;
  for (const Field& item : path.require("walk").items())
    stops.push_back(read_waypoint(item, speed, setting.pivot));
  if (stops.empty()) path.require("walk").fail("name at least one waypoint");
  if (!setting.level.navmesh && setting.level.collision) {
    path.require("walk").fail("a walk among walls needs a navmesh; add 'navmesh: {}' to 'level'");
  }

  if (motion.position.empty()) motion.position.push_back({{}, stops.front().at});
  Walker walker(path, setting, motion);
  std::vector<std::vector<Point>> routes;
  for (std::size_t index = 0; index < stops.size(); ++index) {
    routes.push_back(walker.route(index == 0 ? motion.position.front().value : stops[index - 1].at,
                                  stops[index]));
    walker.follow(routes.back(), stops[index]);
  }
  const std::optional<Field> loop = path.find("loop");
  if (!loop || !loop->boolean()) return;
  routes.front() = walker.route(stops.back().at, stops.front());
  while (!walker.is_done()) {
    const Nanoseconds start = walker.now();
    for (std::size_t index = 0; index < stops.size(); ++index)
      walker.follow(routes[index], stops[index]);
    if (walker.now() == start) loop->fail("a round takes no time; add a waypoint or a wait");
  }
}

}  // namespace sightline::inline scenario
