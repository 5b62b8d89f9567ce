#include "runtime/senses/scene_query.hpp"

#include <algorithm>
#include <utility>

namespace sightline::inline senses {

SceneQuery::SceneQuery(Level level) : level_(std::move(level)) {
  const std::size_t objects = level_.collision ? level_.collision->mesh().objects.size() : 0;
  filters_.assign(for_npc_steps + 1, {{}, std::vector<std::uint8_t>(objects)});
}

LayerFilter SceneQuery::filter_ignoring(const std::vector<std::string>& layers) {
  for (LayerFilter known = 0; known < filters_.size(); ++known) {
    if (filters_[known].ignores == layers) return known;
  }
  Filter filter = filters_[every_layer];
  filter.ignores = layers;
  for (std::uint32_t object = 0; object < filter.passable.size(); ++object) {
    if (ignores(filter, object)) filter.set_bit(object, lets_lines_pass, true);
  }
  filters_.push_back(std::move(filter));
  return static_cast<LayerFilter>(filters_.size() - 1);
}

void SceneQuery::set_present(std::uint32_t object, bool present) {
  for (Filter& filter : filters_) {
    filter.set_bit(object, lets_lines_pass, !present || ignores(filter, object));
  }
  if (const DoorState* door = doors_.find(object); door != nullptr && door->settings.npcs_open)
    filters_[for_npc_steps].set_bit(object, lets_lines_pass, true);
}

void SceneQuery::set_door(const DoorState& door) {
  doors_.set(door);
  set_present(door.object, is_present(door.object));
}

void SceneQuery::list_npc_walls(std::vector<const Obstacle*>& walls) const {
  walls.clear();
  for (const DoorSet::Entry& door : doors_.all()) {
    if (!door.settings.is_baked && !door.settings.npcs_open && is_present(door.object) &&
        !door.placed.footprint.empty()) {
      walls.push_back(&door.placed);
    }
  }
}

ObjectPose SceneQuery::object_pose(std::uint32_t object) const {
  const MovedObjects::Entry* moved = moved_.find(object);
  return moved != nullptr ? moved->transform.pose() : ObjectPose{};
}

void SceneQuery::set_object_pose(std::uint32_t object, const ObjectPose& pose) {
  moved_.set(*level_.collision, object, pose);
  for (Filter& filter : filters_) filter.set_bit(object, has_moved, !pose.is_rest());
}

const Aabb& SceneQuery::bounds(std::uint32_t object) const {
  const MovedObjects::Entry* moved = moved_.find(object);
  return moved != nullptr ? moved->bounds : level_.collision->bounds(object);
}

bool SceneQuery::blocked(Point from, Point to, LayerFilter filter) const {
  return (level_.collision && moved_.blocked(*level_.collision, from, to, passable(filter))) ||
         (level_.ray_is_blocked && level_.ray_is_blocked(from, to, filters_[filter].ignores));
}

LineVerdict SceneQuery::probe(Point from, Point to, LayerFilter filter, LineCache& cache) const {
  LineProbe found{false, most_line_slack};
  if (level_.collision) found = cache.probe(*level_.collision, from, to, passable(filter));
  if (!moved_.all().empty())
    found = moved_.probe(*level_.collision, from, to, passable(filter), found);
  // A game's own level may change at any time.
  if (!found.blocked && level_.ray_is_blocked) {
    return {level_.ray_is_blocked(from, to, filters_[filter].ignores), Slack::none};
  }
  return {found.blocked, static_cast<double>(std::min(found.slack, most_line_slack).count)};
}

std::optional<LineHit> SceneQuery::first_hit(Point from, Point to, LayerFilter filter) const {
  if (!level_.collision) return std::nullopt;
  return moved_.first_hit(*level_.collision, from, to, passable(filter));
}

void SceneQuery::Filter::set_bit(std::uint32_t object, std::uint8_t bit, bool is_set) {
  passable_count -= passable[object];
  passable[object] = static_cast<std::uint8_t>((passable[object] & ~bit) | (is_set ? bit : 0));
  passable_count += passable[object];
}

bool SceneQuery::ignores(const Filter& filter, std::uint32_t object) const {
  const std::string& layer = level_.collision->mesh().objects[object].layer;
  return std::find(filter.ignores.begin(), filter.ignores.end(), layer) != filter.ignores.end();
}

}  // namespace sightline::inline senses
