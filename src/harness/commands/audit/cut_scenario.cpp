#include "harness/commands/audit/cut_scenario.hpp"
#include "runtime/core/decimal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <utility>

#include "harness/level/extent.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/door_writer.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline::inline cmd_audit {
namespace {

using Layout = YamlWriter::Layout;

constexpr Nanoseconds cut_lead = seconds(5);
constexpr Nanoseconds cut_tail = seconds(2);
constexpr Nanoseconds longest_cut_sighting = seconds(20);

Box box_round(const Mesh& mesh, const std::string& name) {
  Extent extent;
  std::string layer;
  for (const Face& face : mesh.faces) {
    if (mesh.objects[face.object].name != name) continue;
    layer = mesh.objects[face.object].layer;
    for (const Point corner : triangle_of(mesh, face)) extent.add(corner);
  }
  return {name, layer, extent.min, extent.max, true};
}

// The spans in the log of the meshes' own doors, by MeshObject::door_entry.
using MeshDoorSpans = std::map<std::uint32_t, TimeSpans>;

// Leaves the level unloaded, so that doors count the recipe's boxes. Returns the new boxes' names.
std::set<std::string> make_doors_boxes(Scenario& scenario, MeshDoorSpans& mesh_doors) {
  const Level level = std::exchange(scenario.level, {});
  const Mesh& mesh = level.collision->mesh();
  LevelRecipe recipe = *scenario.recipe;
  const auto first_box = static_cast<std::uint32_t>(mesh.objects.size() - recipe.boxes.size());
  std::set<std::string> replaced;
  for (Door& door : std::exchange(scenario.doors, {})) {
    const std::string& name = mesh.objects[door.object].name;
    if (const auto entry = mesh.objects[door.object].door_entry) {
      if (mesh_doors[*entry].empty()) mesh_doors[*entry] = door.present;
      continue;
    }
    if (is_always(door.present)) continue;
    if (door.object >= first_box) {
      scenario.doors.push_back({door.object - first_box, door.present});
    } else if (replaced.insert(name).second) {
      std::erase_if(recipe.sheets, [&](const Sheet& sheet) { return sheet.name == name; });
      scenario.doors.push_back({static_cast<std::uint32_t>(recipe.boxes.size()), door.present});
      recipe.boxes.push_back(box_round(mesh, name));
    }
  }
  scenario.recipe = std::make_shared<LevelRecipe>(std::move(recipe));
  return replaced;
}

// The keys of a mesh or of one of its `objects`, with the log's spans for its own and for its path.
void copy_object_keys(YamlWriter& out, const Field& source, std::optional<std::uint32_t> door_entry,
                      const MeshDoorSpans& spans) {
  for (const Field& entry : source.is_map() ? source.entries() : std::vector<Field>{}) {
    const std::string_view key = entry.key();
    if (key != "leave_out" && key != "file" && key != "objects" &&
        std::ranges::count(door_keys, key) == 0)
      out.text(key).copy(entry);
  }
  if (door_entry) write_door(out, {.present = spans.at(*door_entry)}, {}, source.space());
}

void copy_mesh(YamlWriter& out, const Field& mesh, const MeshRecipe& recipe,
               const std::vector<std::string>& doors, const MeshDoorSpans& spans) {
  const std::size_t prefix = recipe.name.empty() ? 0 : recipe.name.size() + 1;
  out.text(mesh.key()).map(Layout::one_line, [&] {
    out.entry("file", path_text(read_path(mesh.is_map() ? mesh.require("file") : mesh)));
    copy_object_keys(out, mesh, recipe.door_entry, spans);
    if (!recipe.objects.empty()) {
      out.text("objects").map(Layout::one_line, [&] {
        for (const NamedObject& object : recipe.objects) {
          out.text(object.pattern).map(Layout::one_line, [&] {
            copy_object_keys(out, mesh.require("objects").require(object.pattern),
                             object.door_entry, spans);
          });
        }
      });
    }
    std::vector<Field> left_out;
    if (const auto entry = mesh.is_map() ? mesh.find("leave_out") : std::nullopt)
      left_out = entry->is_list() ? entry->items() : std::vector{*entry};
    if (left_out.empty() && doors.empty()) return;
    out.text("leave_out").list(Layout::one_line, [&] {
      for (const Field& pattern : left_out) out.copy(pattern);
      for (const std::string& door : doors)
        out.map(Layout::one_line, [&] { out.entry("object", door.substr(prefix)); });
    });
  });
}

void copy_meshes(YamlWriter& out, const Field& level, const LevelRecipe& recipe,
                 std::set<std::string> doors, const MeshDoorSpans& spans) {
  const auto named = [&](std::string_view name) -> const MeshRecipe& {
    return *std::ranges::find(recipe.meshes, name, &MeshRecipe::name);
  };
  if (const auto meshes = level.find("meshes")) {
    out.text("meshes").map(Layout::lines, [&] {
      for (const Field& mesh : meshes->entries()) {
        const std::string prefix = std::string(mesh.key()) + '/';
        std::vector<std::string> own;
        std::ranges::copy_if(doors, std::back_inserter(own),
                             [&](const std::string& door) { return door.starts_with(prefix); });
        for (const std::string& door : own) doors.erase(door);
        copy_mesh(out, mesh, named(mesh.key()), own, spans);
      }
    });
  }
  if (const auto mesh = level.find("mesh"))
    copy_mesh(out, *mesh, named(""), {doors.begin(), doors.end()}, spans);
}

}  // namespace

FindingCut cut_finding(const PlaytestScene& scene, const AuditFinding& finding,
                       const std::shared_ptr<const Policy>& policy, Nanoseconds grace) {
  const Playtest& playtest = scene.playtest();
  const PlaytestPair& pair = *finding.pair;
  const bool is_of_sight =
      finding.kind == AuditKind::seen_through || finding.kind == AuditKind::not_seen;
  const Nanoseconds to = finding.kind == AuditKind::requirement
                             ? finding.to
                             : std::min(finding.to, finding.from + grace + longest_cut_sighting);
  const Nanoseconds lead = seconds((finding.from - cut_lead).count / billion);
  const LoggedSpan span{std::max(playtest.first, lead), std::min(playtest.last, to + cut_tail)};
  const auto archetype =
      policy ? archetype_in(*policy, playtest.actors[pair.observer]) : std::nullopt;
  const bool is_modelled =
      archetype && (!policy->archetypes[*archetype].needs_navmesh() || scene.level().level.navmesh);
  Scenario scenario =
      playtest_scenario(scene, std::array{&pair}, span, is_modelled ? policy : nullptr);
  // With a policy, a scenario needs an expectation or a golden.
  if (is_of_sight || !is_modelled) scenario.golden.reset();
  scenario.description =
      fmt::format("{}. Time 0 is {} of {}.", finding.summary, play_clock_text(span.from),
                  path_text(path_from_utf8(playtest.file).filename()));
  const TickRate rate = scenario.tick_rate();
  const Ticks first = rate.ticks_up(finding.from + grace - span.from);
  const Ticks last = rate.ticks_up(to - span.from) - Ticks{1};
  if (is_of_sight) {
    scenario.expectations.push_back(
        {.observer = *scenario.find_actor(playtest.name_of(pair.observer)),
         .target = *scenario.find_actor(playtest.name_of(pair.target)),
         .first = std::min(first, last),
         .last = last,
         .visible = finding.kind == AuditKind::not_seen});
  }
  return {std::move(scenario), span.from};
}

std::string cut_file_name(const Playtest& playtest, const AuditFinding& finding) {
  const bool is_requirement = finding.kind == AuditKind::requirement;
  std::string name = fmt::format(
      "{:.40}.{:.40}.{:.40}.{}.yaml", is_requirement ? finding.subject : word(finding.kind),
      playtest.name_of(finding.pair->observer), playtest.name_of(finding.pair->target),
      decimal_text(finding.from.count / (100 * million), 1));
  constexpr std::string_view barred = R"(/\:*?"<>| )";
  std::ranges::replace_if(
      name, [&](char letter) { return barred.find(letter) != std::string_view::npos; }, '_');
  return name;
}

std::string cut_yaml(Scenario scenario, const Field& level, const std::string& policy_file,
                     const std::filesystem::path& folder) {
  MeshDoorSpans spans;
  const std::set<std::string> doors = make_doors_boxes(scenario, spans);
  YamlWriter source;
  source.map(Layout::lines, [&] {
    if (scenario.has_policy) source.entry("policy", policy_file);
    source.text("level").map(Layout::lines,
                             [&] { copy_meshes(source, level, *scenario.recipe, doors, spans); });
  });
  // A mesh's `at`, `turn` and `scale` are copied as they were written.
  if (!scenario.recipe->meshes.empty()) scenario.space = level.space();
  return scenario_yaml(scenario, Field(*parse_yaml(source.str(), "")), folder);
}

}  // namespace sightline::inline cmd_audit
