#include "harness/scenario/file/scenario_reader.hpp"

#include <utility>

#include "harness/level/meshes/mesh_placement.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/actor_reader.hpp"
#include "harness/scenario/file/expectation_reader.hpp"
#include "harness/scenario/file/floor_positions.hpp"
#include "harness/scenario/file/golden_path.hpp"
#include "harness/scenario/file/keyframe_loop.hpp"
#include "harness/scenario/file/patrol_check.hpp"
#include "harness/scenario/file/project_file.hpp"
#include "harness/scenario/file/route_reader.hpp"
#include "harness/scenario/file/script_reader.hpp"
#include "harness/scenario/file/stimulus_reader.hpp"
#include "loader/policy/policy_reader.hpp"

namespace sightline::inline scenario {
namespace {

std::shared_ptr<const Policy> read_or_load_policy(const Field& field, LevelCache& cache) {
  if (!field.is_scalar()) return std::make_shared<Policy>(read_policy(field));
  return blaming(field.place(), "policy", [&] { return cache.policy(read_path(field)); });
}

std::optional<Nanoseconds> read_tolerance(const Field& field) {
  if (field.is("auto")) return std::nullopt;
  return field.number<Nanoseconds>(any_span.or_word("auto"));
}

void read_loop(const Field& field, Loop& loop) {
  field.allow_keys({"poses", "fps", "tolerance"});
  if (const auto poses = field.find("poses")) loop.poses = poses->choice<PoseMode>();
  if (const auto fps = field.find("fps")) loop.rates = read_frame_rates(*fps);
  const auto tolerance = field.find("tolerance");
  if (tolerance && tolerance->is_map()) {
    tolerance->allow_keys(std::span(all_words<State>).subspan(1));  // Unknown is never entered.
    for (const Field& entry : tolerance->entries()) {
      loop.tolerances[static_cast<std::size_t>(*from_word<State>(entry.key()))] =
          read_tolerance(entry);
    }
  } else if (tolerance) {
    loop.tolerances.fill(read_tolerance(*tolerance));
  }
}

std::set<std::string> kinds_named(const Field& actors) {
  std::set<std::string> kinds;
  for (const Field& actor : actors.entries()) {
    if (const auto kind = actor.find("archetype")) kinds.insert(kind->name());
  }
  if (kinds.empty()) actors.fail("nobody observes; give an actor an 'archetype' of the game");
  return kinds;
}

std::string read_scene(const Field& level, bool has_policy) {
  const std::optional<Field> scene = level.find("scene");
  if (!scene) return {};
  if (has_policy) scene->fail("only the game knows this level, so leave out 'policy'");
  if (scene->text().empty()) scene->fail("the name is empty");
  return std::string(scene->text());
}

void check_navmesh(const Field& top, const LevelSource& source, const Scenario& scenario) {
  if (!std::holds_alternative<std::monostate>(source.recipe.navmesh)) return;
  for (const Actor& actor : scenario.actors) {
    const auto& archetype = actor.spec.archetype;
    if (!archetype || !scenario.policy->archetypes[*archetype].needs_navmesh()) continue;
    top.require("actors")
        .require(actor.spec.name)
        .require("archetype")
        .fail(
            "one of its senses needs a navmesh, and the level has none; add 'navmesh: {}' to "
            "'level'");
  }
}

}  // namespace

Scenario read_scenario(const Field& top, const std::string& case_name, LevelCache& levels,
                       Workers& workers, const std::shared_ptr<const Policy>& stand_in) {
  const std::optional<Field> policy = top.find("policy");
  Scenario scenario =
      stand_in || policy ? Scenario{} : scenario_without_policy(kinds_named(top.require("actors")));
  scenario.file = top.place().file;
  scenario.space = top.checked_space();
  const auto description = top.find("description");
  if (description && description->node().kind != YamlNode::Kind::null) {
    scenario.description = description->text();
  }
  if (scenario.has_policy)
    scenario.policy = stand_in ? stand_in : read_or_load_policy(*policy, levels);
  scenario.duration = top.require("duration").number<Nanoseconds>(any_span);
  if (const auto seed = top.find("seed"))
    scenario.seed = static_cast<std::uint32_t>(seed->number<std::int64_t>({0, UINT32_MAX}));
  if (const auto stagger = top.find("stagger")) scenario.stagger = stagger->boolean();

  const std::optional<Field> level = top.find("level");
  LevelSource source = level ? read_level(*level) : LevelSource{};
  if (level) loop_object_paths(*level, scenario.duration, source);
  if (std::holds_alternative<BakeSettings>(source.recipe.navmesh) && read_golden_detail(top))
    source.recipe.kept_bake = kept_bake_path(golden_path(path_from_utf8(scenario.file), case_name));
  if (level) scenario.scene = read_scene(*level, scenario.has_policy);
  scenario.recipe = std::make_shared<LevelRecipe>(source.recipe);
  bool is_loaded = false;
  const auto load_level = [&]() -> const Level& {
    if (std::exchange(is_loaded, true)) return scenario.level;
    scenario.level = levels.load(source, workers);
    scenario.doors = levels.doors(source, scenario.level, workers);
    return scenario.level;
  };
  const Field::FindMarker marker_named = [&](const Field& name) -> std::optional<Point> {
    if (source.recipe.meshes.empty()) return std::nullopt;
    const std::string_view text = name.text();
    const Mesh& mesh = load_level().collision->mesh();
    return blaming(name.place(), std::string(name.key()),
                   [&] { return find_marker(mesh.markers, text); });
  };
  FloorPositions floors(scenario, load_level);
  const Field marked = floors.apply_to(top.with_markers(marker_named));
  LogTables logs;
  read_actors(marked.require("actors"), load_level, logs, scenario);
  read_stimuli(marked, logs, scenario);
  scenario.behavior = read_script(marked, scenario);
  if (const auto loop = top.find("loop")) read_loop(*loop, scenario.loop);
  scenario.golden = read_golden_detail(top);
  for (const Field& field : items_of(marked, "expect")) {
    if (is_route_expectation(field)) {
      scenario.routes.push_back(read_route_expectation(field, scenario));
      continue;
    }
    for (Expectation& wanted : read_expectation(field, scenario))
      scenario.expectations.push_back(std::move(wanted));
  }
  check_navmesh(top, source, scenario);
  // Last unless a walk or a marker needed it, so that a typo in the text is reported before a long
  // bake.
  load_level();
  if (level) scenario.volumes = read_volumes(*level, scenario);
  check_patrols(marked.require("actors"), scenario);
  return scenario;
}

std::optional<Detail> read_golden_detail(const Field& top) {
  const std::optional<Field> golden = top.find("golden");
  if (!golden) return Detail::events;
  std::vector<std::string_view> words(all_words<Detail>.begin(), all_words<Detail>.end());
  words.emplace_back("none");
  return from_word<Detail>(words[golden->choice("value", words)]);
}

}  // namespace sightline::inline scenario
