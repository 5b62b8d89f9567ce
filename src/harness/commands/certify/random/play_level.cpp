#include "harness/commands/certify/random/play_level.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/core/decimal.hpp"

namespace sightline::inline cmd_certify {
namespace {

template <class... Change>
void erase_cues(Scenario& scenario) {
  std::erase_if(scenario.cues,
                [](const Cue& cue) { return (std::holds_alternative<Change>(cue.change) || ...); });
}

void keep_one_height(std::vector<BodyPoint>& points) {
  if (!points.empty()) points = {{.up = points.front().up}};
}

void leave_out_of(Actor& actor, Feature feature) {
  if (feature == Feature::pitch) actor.motion.pitch = {{}};
  if (feature == Feature::head) actor.motion.head.clear();
  if (feature == Feature::clues) actor.spec.kind = ActorKind::character;
  if (feature == Feature::presence) {
    actor.present = {always};
    actor.disabled.clear();
  }
  if (feature == Feature::body_points) {
    keep_one_height(actor.spec.body.points);
    for (Stance& stance : actor.spec.body.stances) keep_one_height(stance.points);
  }
}

}  // namespace

void rebuild_level(Scenario& scenario, LevelCache& levels) {
  const Mesh& old = scenario.level.collision->mesh();
  const std::vector<Box>& boxes = scenario.recipe->boxes;
  const std::size_t first_box = old.objects.size() - boxes.size();
  LevelRecipe recipe{.navmesh = scenario.recipe->navmesh};
  Mesh mesh{.vertices = old.vertices};
  std::vector<std::uint32_t> renumbered(old.objects.size(), no_index);
  for (std::uint32_t object = 0; object < old.objects.size(); ++object) {
    const auto door = std::ranges::find(scenario.doors, object, &Door::object);
    if (door != scenario.doors.end() && door->present.empty()) continue;
    renumbered[object] = static_cast<std::uint32_t>(mesh.objects.size());
    mesh.objects.push_back(old.objects[object]);
    if (object < first_box) continue;
    recipe.boxes.push_back(boxes[object - first_box]);
    recipe.boxes.back().is_door = door != scenario.doors.end();
  }
  for (const Face& face : old.faces) {
    if (renumbered[face.object] != no_index)
      mesh.faces.push_back({face.corners, renumbered[face.object]});
  }
  for (Door& door : scenario.doors) door.object = renumbered[door.object];
  for (PlacedVolume& volume : scenario.volumes) {
    if (volume.object) volume.object = renumbered[*volume.object];
  }
  std::erase_if(scenario.doors, [](const Door& door) { return door.object == no_index; });
  std::erase_if(scenario.volumes, [](const PlacedVolume& one) { return one.object == no_index; });

  Workers alone;
  scenario.level = {std::make_shared<Collision>(std::move(mesh), alone),
                    levels.load({recipe}, alone).navmesh};
  scenario.recipe = std::make_shared<LevelRecipe>(std::move(recipe));
}

std::string sheets_obj(const Scenario& scenario) {
  const Mesh& mesh = scenario.level.collision->mesh();
  std::string text;
  for (const Face& face : mesh.faces) {
    if (face.object >= mesh.objects.size() - scenario.recipe->boxes.size()) continue;
    for (const std::uint32_t corner : face.corners) {
      const Point at = mesh.vertices[corner];
      text += fmt::format("v {} {} {}\n", decimal_text(at.x, 6), decimal_text(at.y, 6),
                          decimal_text(at.z, 6));
    }
    text += "f -3 -2 -1\n";
  }
  return text;
}

void leave_out(Scenario& scenario, Feature feature) {
  for (Actor& actor : scenario.actors) leave_out_of(actor, feature);
  if (feature == Feature::doors) scenario.doors.clear();
  if (feature == Feature::hearing) scenario.noises.clear();
  if (feature == Feature::stances) erase_cues<SetStance>(scenario);
  if (feature == Feature::gain_factors) erase_cues<SetLight>(scenario);
  if (feature == Feature::forgetting) erase_cues<Forget>(scenario);
  if (feature == Feature::sides) erase_cues<SetTeam, AttitudeRule>(scenario);
  std::erase_if(scenario.damage, [&](const Damage& hit) {
    return feature == Feature::damage || (feature == Feature::hidden_damage && hit.hidden);
  });
  std::erase_if(scenario.volumes, [&](const PlacedVolume& placed) {
    return feature == (placed.object ? Feature::muffling_doors : Feature::volumes) ||
           has_option(placed.volume, feature);
  });
}

}  // namespace sightline::inline cmd_certify
