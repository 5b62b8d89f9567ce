#include "fuzz/parsers.hpp"

#include <stdexcept>

#include "harness/commands/audit/audit_report.hpp"
#include "harness/commands/audit/cut_scenario.hpp"
#include "harness/commands/audit/playtest/playtest_reader.hpp"
#include "harness/commands/measure/datasheet/datasheet_changes.hpp"
#include "harness/commands/measure/datasheet/datasheet_file.hpp"
#include "harness/game/game_command.hpp"
#include "harness/level/bake/fit.hpp"
#include "harness/level/meshes/gltf.hpp"
#include "harness/level/meshes/obj.hpp"
#include "harness/platform/extended_files.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/scenario/file/project_file.hpp"
#include "harness/scenario/file/scenario_file.hpp"
#include "harness/scenario/play/replay.hpp"
#include "harness/trace/game_trace_writer.hpp"
#include "harness/trace/requirements/requirements.hpp"
#include "harness/trace/trace_reader.hpp"
#include "loader/navmesh/mset.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/snapshot/fingerprint.hpp"
#include "runtime/snapshot/snapshot.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::fuzz {
namespace {

// Enough to put what was read to use, where an extreme value would overflow.
constexpr int ticks_played = 6;

Scenario read_first_case(const ScenarioFile& file) {
  LevelCache levels;
  Workers this_thread;
  return file.read_any(0, levels, this_thread);
}

const Scenario& world() {
  static const Scenario scenario = [] {
    try {
      return read_first_case(ScenarioFile::load("seeds/world.yaml"));
    } catch (const InputError& error) {
      throw std::logic_error(error.what());  // Or every input would count as refused.
    }
  }();
  return scenario;
}

void play(const Scenario& scenario) {
  Replay replay(scenario);
  for (int tick = 0; tick < ticks_played && replay.next_tick();) ++tick;
}

void scenario(std::string_view bytes) {
  const ScenarioFile file(with_inherited(parse_yaml(std::string(bytes), "seeds/fuzzed.yaml")));
  // A bake's cost follows the level's area and not the file's size, and has limits of its own.
  if (std::holds_alternative<BakeSettings>(file.read_level_source(0).recipe.navmesh)) return;
  play(read_first_case(file));
}

void policy(std::string_view bytes) {
  read_policy(Field(*parse_yaml(std::string(bytes), "fuzzed.yaml")));
}

void yaml(std::string_view bytes) {
  parse_yaml(std::string(bytes), "fuzzed.yaml");
}

void requirements(std::string_view bytes) {
  read_requirements(Field(*parse_yaml(std::string(bytes), "fuzzed.yaml")), *world().policy);
}

void project(std::string_view bytes) {
  const Project project = read_project(Field(*parse_yaml(std::string(bytes), "sightline.yaml")));
  GameCommand(project.game).words_with({{jobs_mark, "jobs.jsonl"}});
}

void set_flag(std::string_view bytes) {
  ScenarioFile::load("seeds/world.yaml", {parse_override(bytes)});
}

void play_log(std::string_view bytes) {
  write_file("seeds/fuzzed.log", bytes);
  static const ScenarioFile file = ScenarioFile::load("seeds/recorded.yaml");
  play(read_first_case(file));
}

void playtest_log(std::string_view bytes) {
  write_file("seeds/fuzzed.log", bytes);
  const Playtest playtest = read_playtest("seeds/fuzzed.log", Space::sightline, {});
  static const LevelSource source{.recipe = {.boxes = {{"door",
                                                        "default",
                                                        {4 * million, 0, -million},
                                                        {5 * million, 3 * million, million}}}}};
  static const AuditOptions options{
      .requirements = load_requirements("seeds/world.requirements.yaml", Space::sightline)};
  Workers this_thread;
  const PlaytestLevel level = load_playtest_level("level", source, playtest, this_thread);
  // The checks take time in step with the play's length, and not with the log's.
  if (playtest.last - playtest.first > seconds(5)) return;
  const PlaytestScene scene(playtest, level);
  Acceptance acceptance({"fit"});
  const Audit audit = audit_playtest(scene, options, acceptance, this_thread);
  audit_text(scene, audit, 1);
  if (!audit.findings.empty())
    play(cut_finding(scene, audit.findings[0], nullptr, options.grace).scenario);
}

void datasheet(std::string_view bytes) {
  const Datasheet sheet = read_datasheet(Field(*parse_yaml(std::string(bytes), "fuzzed.json")));
  datasheet_table(sheet);
  if (!datasheet_changes(sheet, sheet).empty()) throw std::logic_error("it differs from itself");
  datasheet_json(sheet);
}

void obj(std::string_view bytes) {
  read_obj(bytes, "fuzzed.obj");
}

void gltf(std::string_view bytes) {
  const auto buffer = [&](const std::string&) { return std::string(bytes); };
  read_gltf(bytes, "fuzzed.gltf", buffer, Suffixes::godot);
}

void navmesh(std::string_view bytes) {
  const Navmesh read = read_mset(bytes, "fuzzed.navmesh");
  if (!bytes.starts_with("TESM")) return;
  Mesh floor;
  add_box(floor, {}, {-5 * million, -million, -5 * million}, {5 * million, 0, 5 * million});
  Workers this_thread;
  find_fit(read, bytes, floor, 0, Collision(floor, this_thread), this_thread);
}

void trace(std::string_view bytes) {
  parse_trace(bytes, "fuzzed.jsonl");
}

void game_trace(std::string_view bytes) {
  parse_game_trace(bytes, "fuzzed.jsonl", world(), world().duration);
  game_trace_text(parse_game_trace(bytes, "fuzzed.jsonl", {}), {.fps = 60}, Detail::full, {},
                  Space::unreal);
}

// The input is laid over a sound snapshot, and the checksum mended, or none would get past it.
void snapshot(std::string_view bytes) {
  constexpr std::size_t checksum_size = 8;
  static const std::string sound = [] {
    Replay replay(world());
    while (replay.next_tick()) continue;
    std::string saved;
    // Writing changes nothing.
    write_snapshot(replay.simulation(), 0, saved,
                   {const_cast<BehaviorSystem*>(replay.behavior_system())});
    return saved.substr(0, saved.size() - checksum_size);
  }();
  std::string damaged = sound;
  for (; bytes.size() >= 3; bytes.remove_prefix(3)) {
    damaged[(std::uint8_t(bytes[0]) * 256U + std::uint8_t(bytes[1])) % damaged.size()] = bytes[2];
  }
  const std::uint64_t sum = checksum(damaged);
  for (std::size_t byte = 0; byte < checksum_size; ++byte) damaged += char(sum >> (8 * byte));

  Simulation simulation(world().policy, world().level);
  BehaviorSystem behavior_system(simulation, world().behavior->registry);
  read_snapshot(damaged, 0, simulation, {&behavior_system});
  Workers this_thread;
  simulation.advance_to(world().duration + seconds(1));
  for (int tick = 0; tick < ticks_played && simulation.tick_is_due(); ++tick) {
    simulation.step(TickRate::instant(simulation.next_tick()), this_thread);
    behavior_system.step();
  }
}

}  // namespace

const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> all{
      {"scenario", scenario},   {"policy", policy},
      {"yaml", yaml},           {"requirements", requirements},
      {"project", project},     {"set", set_flag},
      {"log", play_log},        {"playtest", playtest_log},
      {"datasheet", datasheet}, {"obj", obj},
      {"gltf", gltf},           {"navmesh", navmesh},
      {"trace", trace},         {"game_trace", game_trace},
      {"snapshot", snapshot}};
  return all;
}

}  // namespace sightline::fuzz
