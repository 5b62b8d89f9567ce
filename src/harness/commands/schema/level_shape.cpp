#include "harness/commands/schema/values.hpp"
#include "harness/level/floor_finder.hpp"
#include "harness/level/meshes/mesh_recipe.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline cmd_schema::schema {
namespace {

Properties with_motion_keys(Properties properties, const Shape& hinge) {
  const Shape keyframe = record({
      {"t", a_time(), "When it is reached.", needed},
      {"at", named("position"), "A mesh's `at`; for a box or an object in a mesh, its offset."},
      {"turn", a_heading(), "Its `turn`."},
      {"jump", any_switch(), "Whether the old values hold until then."},
  });
  const Shape looped = record({
      {"keyframes", list_of(keyframe), "A round lasts until the last of them.", needed},
      {"loop", any_switch(), "Whether to repeat them until the run ends."},
  });
  properties.insert(
      properties.end(),
      {
          {"turn", a_heading(), "About the vertical, in the sense of `facing`."},
          {"hinge", hinge, "Where in the level it turns. Default: a box's centre, a mesh's `at`."},
          {"present", time_spans(), "The spans [from, to] in which it is there. Default: always."},
          {"path", any_of({list_of(keyframe), looped}),
           "Keyframes along which it moves and turns."},
          {"npcs_open", any_of({any_switch(), named("opening")}), "Whether NPCs open it to pass."},
          {"muffle", a_factor(), "What is left of a noise that passes through it."},
      });
  return properties;
}

Shape mesh_shape() {
  const Shape hinge = any_of({named("position"), any_text()});
  constexpr std::array<std::string_view, 6> axes{"x", "y", "z", "-x", "-y", "-z"};
  const Shape factor = amount(measure_of(Billionths{}), {-million * billion, million * billion});
  const Shape patterns = one_or_list_of(
      any_of({any_text(),
              record({
                  {"object", any_text(), "A pattern for an object's or a node's name."},
                  {"group", any_text(), "A pattern for a group's name, or that of a node above."},
                  {"material", any_text(), "A pattern for a material's name."},
              })}));
  return any_of(
      {any_text(),
       record(with_motion_keys(
           {
               {"file", any_text(), "A glTF, GLB or OBJ file.", needed},
               {"unit", word_of<MeshUnit>(), "The file's unit. Default: m."},
               {"axes", list_of(one_word_of(axes), 3, 3),
                "The file's axes that become X, Y (up) and Z."},
               {"scale", any_of({factor, list_of(factor, 3, 3)}),
                "One factor, or three; a negative one mirrors."},
               {"at", named("position"), "Where the file's origin goes."},
               {"only", patterns, "Names of the triangles that count; `*` stands for any text."},
               {"leave_out", patterns, "Names of those that do not."},
               {"suffixes", word_of<Suffixes>(),
                "Whose suffixes, such as -col, count in glTF names."},
               {"layers", map_of(patterns), "For each layer, the names of its triangles."},
               {"layer", any_text(), "The layer of the rest."},
               {"objects", map_of(record(with_motion_keys({}, hinge))),
                "Parts that turn, come and go, or move, by a pattern for their names."},
           },
           hinge))});
}

Properties with_box_keys(Properties properties) {
  properties.insert(properties.end(),
                    {
                        {"min", named("position"), "One corner.", needed},
                        {"max", named("position"), "The opposite corner.", needed},
                        {"layer", any_text(), "What a sense's `ignores` may name."},
                    });
  return properties;
}

}  // namespace

Shape level_shape() {
  constexpr std::array<std::string_view, 3> volume_kinds{"light", "smoke", "hiding"};
  const Shape box = record(with_motion_keys(with_box_keys({}), named("position")));
  const Shape sheet = record({
      {"corners", list_of(named("position"), 3, 64), "Those of a convex polygon, in order.",
       needed},
      {"layer", any_text(), "What a sense's `ignores` may name."},
  });
  const Shape volume = record(with_box_keys({
      {"kind", one_word_of(volume_kinds), "What it does to sight.", needed},
      {"light", a_factor(), "The light in it."},
      {"reveal", a_length(), "It conceals only from further away than this."},
      {"density", amount(measure_of(Billionths{}), any_density),
       "Makes smoke thin: the share of a sight's gain that each metre of it takes."},
      {"see_out", any_switch(), "It hides nothing from an eye that is in it."},
      {"stops_touch", any_switch(), "Nobody touches one whose eye is in this hiding place."},
      {"present", time_spans(), "The spans [from, to] in which it is there. Default: always."},
  }));
  const Shape link = record({
      {"from", named("position"), "One end, within 1 m of the navmesh.", needed},
      {"to", named("position"), "The other.", needed},
      {"one_way", any_switch(), "Whether walkers cross it only from `from`."},
      {"sound", any_switch(), "Whether noises cross it, both ways. Default: true."},
  });
  return record({
      {"links", map_of(link), "Off-mesh links, such as jumps and ladders, by name."},
      {"stored_links", any_switch(), "Whether those in the navmesh's file count. Default: true."},
      {"mesh", mesh_shape(), "The level's triangles."},
      {"meshes", map_of(mesh_shape()), "More meshes, by name."},
      {"boxes", map_of(box), "Boxes, by name."},
      {"sheets", map_of(sheet), "Walls with one face, at any angle, by name."},
      {"volumes", map_of(volume), "Light, smoke and hiding places, by name."},
      {"floor", word_of<FloorChoice>(), "The floor on which a position without a height stands."},
      {"scene", any_text(), "One of the game's own levels, in a scenario without a policy."},
      {"check_navmesh", any_switch(),
       "False for a stored navmesh that differs from the level on purpose."},
      {"navmesh", any_of({any_text(), named("bake")}),
       "A stored navmesh, or the settings to bake one; `{}` takes the defaults."},
  });
}

}  // namespace sightline::inline cmd_schema::schema
