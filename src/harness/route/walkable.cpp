#include "harness/route/walkable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "harness/coverage/floors.hpp"
#include "harness/level/level_reader.hpp"
#include "harness/route/timed_path.hpp"

namespace sightline::inline route {
namespace {

bool is_off_navmesh(const Spot& spot) {
  const Point on = spot.on_navmesh.at;
  return !within(spot.feet, {on.x, spot.feet.y, on.z}, {10'000});
}

// The level's own navmesh knows no sheet. They come just before the boxes among the objects.
std::vector<std::uint8_t> all_but_unbaked_sheets(const Scenario& scenario) {
  if (!scenario.level.navmesh || !scenario.recipe || scenario.recipe->sheets.empty()) return {};
  std::vector<std::uint8_t> passable(scenario.level.collision->mesh().objects.size(), 1);
  std::fill_n(passable.rbegin() + std::ssize(scenario.recipe->boxes),
              scenario.recipe->sheets.size(), std::uint8_t{0});
  return passable;
}

}  // namespace

Walkable::Walkable(const Scenario& scenario, const RouteQuestion& question, const RegionXZ& region)
    : scenario_(scenario),
      region_(region),
      body_(scenario.actors[question.actor].spec.body),
      open_doors_(doors_as_passable(scenario)),
      all_but_sheets_(all_but_unbaked_sheets(scenario)),
      start_{scenario.actors[question.actor].motion.position.front().value} {
  // So that it is baked only once.
  if (navmesh() == nullptr) scenario_.level.navmesh = ground(region, metres(1)).navmesh;
  start_.on_navmesh = end_at(start_.feet, "start").on_navmesh;
  goal_ = end_at(question.to, "goal");
  // Otherwise a goal that is typed a little too low would hide the actor under the floor.
  const Point above{goal_.feet.x, navmesh() != nullptr ? goal_.on_navmesh.at.y : start_.feet.y,
                    goal_.feet.z};
  if (navmesh() == nullptr) goal_.feet = above;
  const std::optional<Point> floor = floor_near(scenario_.level, above, open_doors_);
  if (floor && !within(*floor, goal_.feet, {10'000})) goal_.feet = *floor;
}

Spot Walkable::end_at(Point feet, const char* name) const {
  const auto refuse = [&](const char* cause) {
    return InputError(fmt::format("the {} {} {}", name, point_text(feet, scenario_.space), cause));
  };
  const std::optional<Spot> spot = spot_at(feet);
  if (!spot && navmesh() != nullptr) throw refuse("is more than 1 m from the navmesh");
  if (!spot) throw refuse("is not at the height of the start, and the level has no floor");
  if (is_inside_box(feet)) throw refuse("is inside a box");
  return *spot;
}

bool Walkable::is_inside_box(Point feet) const {
  const Collision* collision = scenario_.level.collision.get();
  if (collision == nullptr || !scenario_.recipe) return false;
  const Point from = raised(feet, waist);
  const std::size_t objects = collision->mesh().objects.size();
  for (std::size_t box = objects - scenario_.recipe->boxes.size(); box < objects; ++box) {
    const Aabb& bounds = collision->bounds(static_cast<std::uint32_t>(box));
    if (!bounds.meets({from, from}) || (!open_doors_.empty() && open_doors_[box] != 0)) continue;
    // It may be turned, and so fill only part of its bounds.
    std::vector<std::uint8_t> others(objects, 1);
    others[box] = 0;
    if (collision->blocked(from, {bounds.min.x - 1, from.y, from.z}, others) &&
        collision->blocked(from, {bounds.max.x + 1, from.y, from.z}, others)) {
      return true;
    }
  }
  return false;
}

std::optional<Spot> Walkable::spot_at(Point feet) const {
  if (navmesh() == nullptr) {
    if (std::abs(feet.y - start_.feet.y) > metres(1).count) return std::nullopt;
    return Spot{feet};
  }
  const std::optional<NavLocation> location = navmesh()->locate(feet);
  return location ? std::optional(Spot{feet, *location}) : std::nullopt;
}

bool Walkable::is_straight_walk(const Spot& from, const Spot& to) const {
  if (navmesh() == nullptr) return body_fits(from.feet, to.feet, open_doors_);
  if (!navmesh()->line_is_clear(from.on_navmesh, to.on_navmesh, scratch_)) return false;
  if ((is_off_navmesh(from) || is_off_navmesh(to)) && is_blocked(from.feet, to.feet, waist))
    return false;
  if (!all_but_sheets_.empty() && !body_fits(from.feet, to.feet, all_but_sheets_)) return false;
  return follows_floor(from.feet, to.feet);
}

// No navmesh keeps the body off these walls, so its two sides are tested too.
bool Walkable::body_fits(Point from, Point to, PassableObjects passable) const {
  const Point way = to - from;
  const std::int64_t length = walk_length(from, to).count + 1;
  const auto across = [&](std::int64_t part) {
    return static_cast<std::int64_t>(Int128{part} * body_.radius.count / length);
  };
  const Point side{across(way.z), 0, across(-way.x)};
  // A line that only ends on a sheet is not blocked, so two of them would lead through it.
  const Point further{way.x * thousand / length, 0, way.z * thousand / length};
  const auto beyond = [&](Point end, Point more) {
    return end == start_.feet || end == goal_.feet ? end : end + more;
  };
  for (const Micrometres height : {knee, waist}) {
    if (is_blocked(beyond(from, Point{} - further), beyond(to, further), height, passable))
      return false;
  }
  return std::ranges::none_of(std::array{side, Point{} - side}, [&](Point shift) {
    return is_blocked(from + shift, to + shift, knee, passable) ||
           is_blocked(from + shift, to + shift, waist, passable) ||
           is_blocked(to, to + shift, knee, passable);
  });
}

bool Walkable::is_blocked(Point from, Point to, Micrometres height,
                          PassableObjects passable) const {
  const Collision* collision = scenario_.level.collision.get();
  return collision != nullptr && from != to && in_bounds(from) && in_bounds(to) &&
         collision->blocked(raised(from, height), raised(to, height), passable);
}

// A line that cut through the top of a stair would hide the actor's legs.
bool Walkable::follows_floor(Point from, Point to) const {
  constexpr std::int64_t stride = 750'000;
  const std::int64_t strides = walk_length({from.x, 0, from.z}, {to.x, 0, to.z}).count / stride + 1;
  for (std::int64_t step = 1; step < strides; ++step) {
    const Point at = value_between<Point>({{}, from}, {{strides}, to}, {step});
    if (is_blocked(raised(at, knee), raised(at, -knee), {})) continue;
    if (floor_near(scenario_.level, at, open_doors_)) return false;
    const bool has_floor = floor_near(scenario_.level, from, open_doors_).has_value();
    if (!navmesh()->floor_at(at, has_floor ? Micrometres{500'000} : knee)) return false;
  }
  return strides == 1 || !goes_under_floor(from, to);
}

// A floor may go on under a dais or a stair that stands on it.
bool Walkable::goes_under_floor(Point from, Point to) const {
  if (!is_blocked(from, to, knee)) return false;
  const std::int64_t samples = walk_length(from, to).count / 100'000 + 1;
  for (std::int64_t sample = 1; sample < samples; ++sample) {
    const Point at = value_between<Point>({{}, from}, {{samples}, to}, {sample});
    if (is_blocked(raised(at, metres(1)), raised(at, knee), {})) return true;
  }
  return false;
}

}  // namespace sightline::inline route
