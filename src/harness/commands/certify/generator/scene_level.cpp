#include "harness/commands/certify/generator/scene_level.hpp"

#include <algorithm>
#include <cstdlib>

#include "harness/commands/certify/generator/scenario_edits.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr Micrometres widest_floor = metres(1536);  // From the middle; a wider one bakes slowly.

std::int64_t extent(Point point) {
  return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
}

std::int64_t extent(const Actor& actor) {
  std::int64_t most = 0;
  for (const auto& keyframe : actor.motion.position) most = std::max(most, extent(keyframe.value));
  return most;
}

// No coordinate of an actor or a noise is larger.
std::int64_t extent(const Scenario& scenario) {
  std::int64_t most = 0;
  for (const Actor& actor : scenario.actors) most = std::max(most, extent(actor));
  for (const RepeatedNoise& noise : scenario.noises) {
    most = std::max(most, extent(noise.first.at.value_or(Point{})));
  }
  return most;
}

// Past this, no sense reaches that needs the navmesh, so it does not matter what is on it.
std::int64_t navmesh_reach(const Scenario& scenario) {
  std::int64_t reach = 0;
  std::int64_t girth = 0;
  for (const Actor& actor : scenario.actors) {
    if (!actor.spec.archetype) continue;
    for (const BodyPoint& point : actor.spec.body.points) {
      girth = std::max(girth, std::abs(point.forward.count) + std::abs(point.right.count));
    }
    const Archetype& archetype = scenario.policy->archetypes[*actor.spec.archetype];
    if (!archetype.needs_navmesh()) continue;
    Micrometres own;
    for (const SightPolicy& sight : archetype.sights) {
      if (sight.los == LineOfSight::navmesh) own = std::max(own, sight.lose_reach());
    }
    if (archetype.hearing && archetype.hearing->propagation == Propagation::navmesh) {
      own = std::max(own, archetype.hearing->rings.back().range * 2);  // For loud noises.
    }
    reach = std::max(reach, own.count + extent(actor));
  }
  return reach + girth;
}

bool add_floor(Scenario& scenario, Micrometres height) {
  // Few sizes, so that scenarios share their bakes.
  Micrometres half = metres(96);
  const std::int64_t needed = std::min(extent(scenario), navmesh_reach(scenario));
  while (half.count < needed + needed / 8) half = half * 4;
  LevelRecipe& recipe = edit_recipe(scenario);
  // A bake leaves out doors, so the navmesh stays one open floor.
  for (std::uint32_t index = 0; index < recipe.boxes.size(); ++index) {
    if (!std::exchange(recipe.boxes[index].is_door, true)) {
      scenario.doors.push_back({index, {always}});
    }
  }
  recipe.boxes.push_back({.name = "floor",
                          .min = {-half.count, height.count - million, -half.count},
                          .max = {half.count, height.count, half.count}});
  if (!recipe.links.empty()) {
    const std::int64_t top = (height + deck_height).count;
    recipe.boxes.push_back({.name = "floor_above",
                            .min = {-half.count, top - million / 5, -half.count},
                            .max = {half.count, top, half.count}});
  }
  const Micrometres cell = std::min(Micrometres{half.count / 32}, metres(10));
  recipe.navmesh = BakeSettings{.cell_size = cell,
                                .agent_radius = {},
                                .edge_max_length = {},
                                .detail_sample_distance = {},
                                .tile_size = cell * 64};
  return half <= widest_floor;
}

bool fits_a_file(Scenario& scenario) {
  bool fits = scenario.duration <= max_time && extent(scenario) <= max_coordinate.count;
  for_each_time(scenario, [&](Nanoseconds& time) { fits = fits && time <= max_time; });
  for (const Actor& actor : scenario.actors) {
    for (const BodyPoint& point : actor.spec.body.points) {
      fits = fits && std::abs(point.up.count) <= metres(1000).count;
    }
  }
  for (const Box& box : scenario.recipe->boxes) {
    fits = fits && in_bounds(box.min) && in_bounds(box.max);
  }
  for (const Sheet& sheet : scenario.recipe->sheets) {
    fits = fits && std::ranges::all_of(sheet.corners, in_bounds);
  }
  for (const PlacedVolume& placed : scenario.volumes) {
    fits = fits && in_bounds(placed.volume.min) && in_bounds(placed.volume.max);
  }
  return fits;
}

}  // namespace

bool needs_navmesh(const Scenario& scenario) {
  // Any of them may come by a swap.
  if (scenario.behavior)
    return std::ranges::any_of(scenario.policy->archetypes, &Archetype::needs_navmesh);
  return std::ranges::any_of(scenario.actors, [&](const Actor& actor) {
    return actor.spec.archetype &&
           scenario.policy->archetypes[*actor.spec.archetype].needs_navmesh();
  });
}

std::optional<Scenario> completed(Scenario scenario, Micrometres floor_height) {
  if (!fits_a_file(scenario)) return std::nullopt;
  if (needs_navmesh(scenario) && !add_floor(scenario, floor_height)) return std::nullopt;
  return scenario;
}

void load_level(Scenario& scenario, LevelCache& levels) {
  Workers alone;
  scenario.level = levels.load({*scenario.recipe}, alone);
  // The sheets come before the boxes among the objects.
  const auto first_box = static_cast<std::uint32_t>(scenario.recipe->sheets.size());
  for (Door& door : scenario.doors) door.object += first_box;
  for (PlacedVolume& volume : scenario.volumes) {
    if (volume.object) *volume.object += first_box;
  }
}

}  // namespace sightline::inline cmd_certify
