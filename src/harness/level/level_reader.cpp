#include "harness/level/level_reader.hpp"

#include <algorithm>
#include <array>

#include "harness/level/bake/keys.hpp"
#include "harness/level/door_reader.hpp"
#include "harness/level/link_reader.hpp"
#include "harness/platform/yaml_file.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/geometry/object_pose.hpp"

namespace sightline::inline level {
namespace {

constexpr std::size_t most_boxes = 1'000'000;
constexpr std::size_t most_meshes = 10'000;

void read_box(const Field& field, LevelSource& level) {
  field.allow_keys(with_object_keys({"min", "max", "layer"}));
  const auto [min, max] = field.corners();
  if (std::ranges::count(std::array{max.x - min.x, max.y - min.y, max.z - min.z}, 0) > 1)
    field.fail("this is a line or a point, and blocks nothing; give it a height and a width");
  Box box{.name = std::string(field.key()), .min = min, .max = max};
  if (const auto layer = field.find("layer")) box.layer = layer->name();
  const std::optional<Field> stated_hinge = field.find("hinge");
  const Point hinge = stated_hinge ? stated_hinge->position() : box.centre();
  if (const auto turn = field.find("turn"); turn && turn->turn().count != 0) {
    box.turn = turn->turn();
    box.hinge = hinge;
    const Aabb turned = ObjectTransform({hinge, {}, box.turn}).to_world(Aabb{min, max});
    if (!in_bounds(turned.min) || !in_bounds(turned.max))
      turn->fail("so turned, the box reaches more than 100 km from the origin");
  }
  if (std::optional<Door> door = read_door(field, {.turn = box.turn})) {
    box.is_door = true;
    door->object = static_cast<std::uint32_t>(level.recipe.boxes.size());
    door->path.hinge = hinge;
    level.doors.push_back(std::move(*door));
  }
  level.recipe.boxes.push_back(std::move(box));
}

Sheet read_sheet(const Field& field) {
  constexpr std::size_t most_corners = 64;
  field.allow_keys({"corners", "layer"});
  Sheet sheet{.name = std::string(field.key())};
  if (const auto layer = field.find("layer")) sheet.layer = layer->name();
  const Field corners = field.require("corners");
  const std::vector<Field> items = corners.items(most_corners);
  if (counts_pixels(field.space()) && items.size() == 2 && items[0].lacks_height() &&
      items[1].lacks_height()) {
    const Point from = items[0].position();
    const Point to = items[1].position();
    if (from == to) corners.fail("a wall's ends must differ");
    sheet.corners = {from, to, raised(to, top_down_wall_height),
                     raised(from, top_down_wall_height)};
    return sheet;
  }
  for (const Field& corner : items) {
    // Without its height, a wall would lie on the ground and block nothing.
    if (corner.lacks_height())
      corner.fail(counts_pixels(field.space())
                      ? "a wall has two ends, and any other sheet's corner needs three numbers"
                      : "a corner needs three numbers");
    sheet.corners.push_back(corner.position());
  }
  if (sheet.corners.size() < 3) corners.fail("a sheet needs at least three corners");
  return sheet;
}

// A top-down game has ground everywhere, but a bake would find only the tops of its walls.
void check_ground(const Field& navmesh, const LevelRecipe& recipe) {
  const auto is_ground = [](const Box& box) { return box.max.y < top_down_wall_height.count; };
  if (!counts_pixels(navmesh.space()) || !recipe.meshes.empty() ||
      std::ranges::any_of(recipe.boxes, is_ground))
    return;
  navmesh.fail(
      "there is no ground to bake; add a flat box, as in 'ground: {min: [0, 0, 0], max: [1280, "
      "720, 0]}'");
}

}  // namespace

LevelSource read_level(const Field& field) {
  field.allow_keys({"mesh", "meshes", "boxes", "sheets", "navmesh", "check_navmesh", "volumes",
                    "scene", "floor", "links", "stored_links"});
  LevelSource level;
  level.space = field.space();
  if (const auto mesh = field.find("mesh")) read_level_mesh(*mesh, "", level);
  if (const auto meshes = field.find("meshes")) {
    for (const Field& mesh : meshes->named_entries(most_meshes)) {
      read_level_mesh(mesh, std::string(mesh.key()), level);
    }
  }
  if (const auto boxes = field.find("boxes")) {
    for (const Field& box : boxes->named_entries(most_boxes)) read_box(box, level);
  }
  if (const auto sheets = field.find("sheets")) {
    for (const Field& sheet : sheets->named_entries(most_boxes)) {
      level.recipe.sheets.push_back(read_sheet(sheet));
    }
  }
  if (const auto check = field.find("check_navmesh"))
    level.recipe.checks_navmesh = check->boolean();
  if (const auto navmesh = field.find("navmesh")) {
    // An inherited navmesh must fit the level as the extending file leaves it.
    const bool is_inherited = navmesh->place().file != field.place().file;
    level.navmesh_place = is_inherited ? field.place() : navmesh->place();
    if (navmesh->is_map()) {
      read_keys(*navmesh, level.recipe.navmesh.emplace<BakeSettings>());
      check_ground(*navmesh, level.recipe);
    } else {
      navmesh->text("a path, or {} to bake one");
      level.recipe.navmesh = read_path(*navmesh);
    }
  }
  read_links(field, level);
  return level;
}

TimeSpans read_spans(const Field& field) {
  TimeSpans spans;
  for (const Field& item : field.items()) {
    if (!item.is_list() || item.items().size() != 2)
      item.fail("write a list of spans, as in [[2s, 5s]]");
    const std::vector<Field> ends = item.items();
    spans.push_back({ends[0].number<Nanoseconds>(any_span),
                     ends[1].number<Nanoseconds>(any_span.or_word("never"))});
    if (spans.back().to < spans.back().from) item.fail("a span cannot end before it starts");
  }
  return spans;
}

}  // namespace sightline::inline level
