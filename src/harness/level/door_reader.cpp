#include "harness/level/door_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "harness/level/meshes/mesh_placement.hpp"
#include "loader/text/numbers.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline level {
namespace {

constexpr std::size_t most_named_objects = 10'000;

template <class Value>
void add_object_keyframe(std::vector<Keyframe<Value>>& channel, const Keyframe<Value>& keyframe,
                         const Field& field) {
  if (channel.empty() && keyframe.time.count > 0) channel.emplace_back();
  if (!channel.empty() && keyframe.time <= channel.back().time) {
    field.fail(fmt::format("keyframe times must increase, but {} follows {}",
                           time_text(keyframe.time), time_text(channel.back().time)));
  }
  channel.push_back(keyframe);
}

// A `loop` is left to the scenario, which knows for how long.
ObjectPath read_object_path(const Field& stated, const StatedRest& rest) {
  const bool is_wrapped = stated.is_map() && (stated.find("keyframes") || stated.find("loop"));
  if (is_wrapped) stated.allow_keys({"keyframes", "loop"});
  const Field field = is_wrapped ? stated.require("keyframes") : stated;
  if (!field.is_list()) field.fail("write a list of keyframes, as in [{t: 2s, turn: 90}]");
  ObjectPath path;
  for (const Field& keyframe : field.items()) {
    keyframe.allow_keys({"t", "at", "turn", "jump"});
    const auto time = keyframe.require("t").number<Nanoseconds>(any_span);
    const std::optional<Field> jump = keyframe.find("jump");
    const bool jumps = jump && jump->boolean();
    const std::optional<Field> at = keyframe.find("at");
    const std::optional<Field> turn = keyframe.find("turn");
    if (!at && !turn) keyframe.fail("a keyframe needs 'at' or 'turn'");
    if (at) {
      const Point offset = at->position() - rest.at;
      if (!in_bounds(offset)) at->fail("this is more than 100 km from where it starts");
      add_object_keyframe(path.offset, {time, offset, jumps}, *at);
    }
    if (turn) {
      const Millidegrees angle = turn->turn() - rest.turn;
      if (angle.count < any_heading.min || angle.count > any_heading.max)
        turn->fail("this is more than 100 million degrees from how it starts");
      add_object_keyframe(path.turn, {time, angle, jumps}, *turn);
    }
  }
  return path;
}

std::optional<Door> read_mesh_door(const Field& entry, const StatedRest& rest) {
  std::optional<Door> door = read_door(entry, rest);
  if (const auto muffle = entry.find("muffle")) {
    if (!door)
      muffle->fail("of meshes only a door muffles; give it 'present', 'path' or 'npcs_open'");
    door->muffle = muffle->number<Billionths>({0, billion});
  }
  return door;
}

std::uint32_t add_mesh_door(Door door, LevelSource& level) {
  level.mesh_doors.push_back(std::move(door));
  return static_cast<std::uint32_t>(level.mesh_doors.size() - 1);
}

Hinge read_hinge(const Field& field) {
  if (field.is_scalar() && unpack_vector(field.text()).empty()) return field.name();
  return field.position();
}

NamedObject read_named_object(const Field& field, LevelSource& level) {
  field.allow_keys(with_object_keys({}));
  NamedObject object{.pattern = std::string(field.key())};
  if (const auto turn = field.find("turn")) object.turn = turn->turn();
  std::optional<Door> door = read_mesh_door(field, {.turn = object.turn});
  if (const auto hinge = field.find("hinge")) {
    object.hinge = read_hinge(*hinge);
  } else if (object.turn.count != 0 || (door && !door->path.turn.empty())) {
    field.fail_at_key(fmt::format(
        "'{}' turns, so it needs a 'hinge': a position in the level, or a marker of this mesh",
        object.pattern));
  }
  if (door) object.door_entry = add_mesh_door(std::move(*door), level);
  return object;
}

}  // namespace

std::vector<std::string_view> with_object_keys(std::initializer_list<std::string_view> keys) {
  std::vector<std::string_view> all(keys);
  all.insert(all.end(), {"turn", "hinge"});
  all.insert(all.end(), door_keys.begin(), door_keys.end());
  return all;
}

std::optional<Door> read_door(const Field& entry, const StatedRest& rest) {
  const std::optional<Field> present = entry.find("present");
  Door door{.present = present ? read_spans(*present) : TimeSpans{always}};
  if (const auto path = entry.find("path")) door.path = read_object_path(*path, rest);
  if (const auto opening = entry.find("npcs_open"); opening && opening->is_map()) {
    read_keys(*opening, door.npcs_open.emplace());
  } else if (opening && opening->boolean()) {
    door.npcs_open.emplace();
  }
  if (!present && !door.moves() && !entry.find("npcs_open")) return std::nullopt;
  return door;
}

void read_level_mesh(const Field& field, std::string name, LevelSource& level) {
  MeshRecipe& mesh = level.recipe.meshes.emplace_back(
      read_mesh_recipe(field, std::move(name), with_object_keys({"objects"})));
  level.mesh_places.push_back(field.place());
  if (!field.is_map()) return;
  const std::optional<Field> hinge = field.find("hinge");
  mesh.hinge = hinge ? read_hinge(*hinge) : mesh.at;
  if (auto door = read_mesh_door(field, {mesh.at, mesh.turn}))
    mesh.door_entry = add_mesh_door(std::move(*door), level);
  const std::optional<Field> objects = field.find("objects");
  if (!objects) return;
  if (mesh.door_entry) {
    objects->fail(
        "this mesh comes, goes or moves as a whole; for a part that does otherwise, name the file "
        "twice under 'meshes', with 'only' and 'leave_out'");
  }
  for (const Field& object : objects->named_entries(most_named_objects))
    mesh.objects.push_back(read_named_object(object, level));
}

std::vector<Door> doors_of(const LevelSource& source, const Mesh& mesh) {
  std::vector<Door> entries = source.mesh_doors;
  for (const MeshRecipe& recipe : source.recipe.meshes) {
    const auto set_hinge = [&](const auto& stated) {
      if (stated.door_entry)
        entries[*stated.door_entry].path.hinge = hinge_point(stated.hinge, recipe, mesh.markers);
    };
    set_hinge(recipe);
    for (const NamedObject& object : recipe.objects) set_hinge(object);
  }
  std::vector<Door> doors;
  const auto first_box =
      static_cast<std::uint32_t>(mesh.objects.size() - source.recipe.boxes.size());
  for (std::uint32_t object = 0; object < first_box && !entries.empty(); ++object) {
    if (const auto entry = mesh.objects[object].door_entry)
      doors.emplace_back(entries[*entry]).object = object;
  }
  for (const Door& door : source.doors) doors.emplace_back(door).object += first_box;
  return doors;
}

}  // namespace sightline::inline level
