#include "harness/commands/certify/variants/space_changes.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "harness/commands/certify/generator/scenario_edits.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::array axes{&Point::x, &Point::y, &Point::z};

void grow(Extent& extent, Point point) {
  for (const auto axis : axes) {
    extent.min.*axis = std::min(extent.min.*axis, point.*axis);
    extent.max.*axis = std::max(extent.max.*axis, point.*axis);
  }
}

template <class Map>
void map_actors_and_noises(Scenario& scenario, const Map& map) {
  for (Actor& actor : scenario.actors) {
    for (Keyframe<Point>& keyframe : actor.motion.position) keyframe.value = map(keyframe.value);
  }
  for (RepeatedNoise& noise : scenario.noises) {
    if (noise.first.at) noise.first.at = map(*noise.first.at);
  }
}

template <class Map>
void map_all_points(Scenario& scenario, const Map& map) {
  const auto map_box = [&](auto& box) {
    Extent extent{map(box.min), map(box.min)};
    grow(extent, map(box.max));
    box.min = extent.min;
    box.max = extent.max;
  };
  map_actors_and_noises(scenario, map);
  LevelRecipe& recipe = edit_recipe(scenario);
  for (Box& box : recipe.boxes) map_box(box);
  for (Door& door : scenario.doors) {
    door.path.hinge = map(door.path.hinge);
    for (Keyframe<Point>& keyframe : door.path.offset)
      keyframe.value = map(keyframe.value) - map({});
  }
  for (NavLink& link : recipe.links) {
    link.from = map(link.from);
    link.to = map(link.to);
  }
  for (PlacedVolume& placed : scenario.volumes) map_box(placed.volume);
  for (Sheet& sheet : recipe.sheets)
    std::ranges::transform(sheet.corners, sheet.corners.begin(), map);
}

// The box's section at `place` on an axis, whose front looks along that axis or against it.
std::vector<Point> section_of(const Extent& box, std::size_t axis, std::int64_t place, bool along) {
  std::vector<Point> corners(4, box.min);
  const auto first = axes[(axis + 1) % 3];
  const auto second = axes[(axis + 2) % 3];
  corners[1].*first = corners[2].*first = box.max.*first;
  corners[2].*second = corners[3].*second = box.max.*second;
  for (Point& corner : corners) corner.*axes[axis] = place;
  if (!along) std::ranges::reverse(corners);
  return corners;
}

Extent room_round(const Scenario& scenario) {
  const Extent extent = extent_of(scenario);
  return {extent.min - Point{500'000, 50'000, 500'000},
          extent.max + Point{500'000, 400'000, 600'000}};
}

std::set<std::string> ignored_layers(const Archetype& archetype, bool by_hearing) {
  if (by_hearing && archetype.hearing) {
    return {archetype.hearing->ignores.begin(), archetype.hearing->ignores.end()};
  }
  std::set<std::string> layers;
  for (const SightPolicy& sight : archetype.sights) {
    layers.insert(sight.ignores.begin(), sight.ignores.end());
  }
  return layers;
}

}  // namespace

Micrometres Extent::radius() const {
  return {square_root(squared_length({std::max(-min.x, max.x), 0, std::max(-min.z, max.z)})) + 1};
}

Extent extent_of(const Scenario& scenario) {
  Extent extent;
  for (const Actor& actor : scenario.actors) {
    const Body& body = actor.spec.body;
    Extent own;
    const auto add = [&](Micrometres eye, const std::vector<BodyPoint>& points) {
      grow(own, raised({}, eye));
      for (const BodyPoint& point : points) {
        const std::int64_t out = std::abs(point.forward.count) + std::abs(point.right.count);
        for (const std::int64_t side : {-out, out}) grow(own, {side, point.up.count, side});
      }
    };
    add(body.eye, body.points);
    for (const Stance& stance : body.stances) {
      add(stance.eye, stance.points);
      add(stance.eye, {stance.eye_point()});
    }
    for (const Keyframe<Point>& keyframe : actor.motion.position) {
      grow(extent, keyframe.value + own.min);
      grow(extent, keyframe.value + own.max);
    }
  }
  for (const RepeatedNoise& noise : scenario.noises) grow(extent, noise.first.at.value_or(Point{}));
  return extent;
}

Scenario moved(Scenario scenario, Point shift) {
  map_all_points(scenario, [&](Point point) { return point + shift; });
  return scenario;
}

Scenario turned(Scenario scenario, Millidegrees angle) {
  if (!scenario.recipe->boxes.empty() || !scenario.volumes.empty()) {
    angle = Millidegrees{90'000} * divide_nearest<std::int64_t>(angle.count, 90'000);
  }
  const Rotation by = rotation(to_nanodegrees(angle));
  map_all_points(scenario,
                 [&](Point point) { return raised(turn(by, {point.x}, {point.z}), {point.y}); });
  for (Actor& actor : scenario.actors) {
    for (Keyframe<Millidegrees>& keyframe : actor.motion.facing) keyframe.value += angle;
  }
  return scenario;
}

Scenario sloped(Scenario scenario, Millidegrees angle, Micrometres eye) {
  const auto tilt = [by = rotation(to_nanodegrees(angle))](Point point) {
    const Point in_plane = turn(by, {point.x}, {point.y});
    return Point{in_plane.x, in_plane.z, point.z};
  };
  scenario = with_sheets_for_walls(std::move(scenario), Side::front);
  map_actors_and_noises(scenario, tilt);
  for (Sheet& sheet : edit_recipe(scenario).sheets) {
    for (Point& corner : sheet.corners) corner = raised(tilt(raised(corner, -eye)), eye);
  }
  return scenario;
}

Scenario with_sheets_for_walls(Scenario scenario, Side towards_origin) {
  // Doors and volumes know their boxes by number.
  const auto is_a_box = [](const PlacedVolume& placed) { return placed.object.has_value(); };
  if (!scenario.doors.empty() || std::ranges::any_of(scenario.volumes, is_a_box)) return scenario;
  LevelRecipe& recipe = edit_recipe(scenario);
  for (Box& box : std::exchange(recipe.boxes, {})) {
    // Walls stand across the X axis. A box that reaches round the origin is none.
    if (box.min.x <= 0 && box.max.x >= 0) {
      recipe.boxes.push_back(std::move(box));
      continue;
    }
    const bool along = (box.min.x < 0) == (towards_origin == Side::front);
    recipe.sheets.push_back(
        {box.name, box.layer,
         section_of({box.min, box.max}, 0, (box.min.x + box.max.x) / 2, along)});
  }
  return scenario;
}

Scenario indoors(Scenario scenario) {
  constexpr std::array<const char*, 6> names{"room_back",    "room_front", "room_floor",
                                             "room_ceiling", "room_left",  "room_right"};
  const Extent room = room_round(scenario);
  std::vector<Sheet>& sheets = edit_recipe(scenario).sheets;
  for (std::size_t side = 0; side < names.size(); ++side) {
    const bool is_low = side % 2 == 0;
    const std::int64_t place = (is_low ? room.min : room.max).*axes[side / 2];
    sheets.push_back({.name = names[side], .corners = section_of(room, side / 2, place, is_low)});
  }
  for (ActorId id = 0; id < scenario.actors.size(); ++id) {
    if (!scenario.actors[id].spec.archetype) continue;
    std::int64_t place = scenario.actors[id].motion.position.front().value.x + 100'000;
    for (const std::string& layer :
         ignored_layers(scenario.archetype_of(id), !scenario.noises.empty())) {
      sheets.push_back({"pane_" + std::to_string(sheets.size()), layer,
                        section_of(room, 0, place += 10'000, false)});
    }
  }
  return scenario;
}

Scenario with_floor_at(Scenario scenario, Micrometres height) {
  const std::vector<Point> corners = section_of(room_round(scenario), 1, height.count, true);
  edit_recipe(scenario).sheets.push_back({.name = "storey", .corners = corners});
  return scenario;
}

}  // namespace sightline::inline cmd_certify
