#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "harness/cli/output_paths.hpp"
#include "harness/cli/pair_flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/map/map_report.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/scenario/play/judge_behavior.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

// The target that is left out of --target: the only character, or a plain player if there is none.
ActorId mapped_target(const Arguments& arguments, const Scenario& scenario) {
  const ActorId named = actor_flag(arguments, "--target", scenario);
  auto pairs = pairs_flag(arguments, scenario);
  std::erase_if(pairs, [&](auto pair) {
    return scenario.actors[pair.second].spec.kind != ActorKind::character;
  });
  if (named != nobody && scenario.actors[named].spec.kind == ActorKind::sound) {
    throw InputError("--target: that is only a source of noise, and is never seen");
  }
  if (named != nobody || pairs.empty()) return named;
  std::vector<ActorId> targets(pairs.size());
  std::transform(pairs.begin(), pairs.end(), targets.begin(),
                 [](auto pair) { return pair.second; });
  if (std::count(targets.begin(), targets.end(), targets[0]) == std::ssize(targets))
    return targets[0];
  throw InputError({scenario.file},
                   "there are several targets; " + choose_among("--target", targets, scenario));
}

MapQuestion survey_of(const Arguments& arguments, const Scenario& scenario, ActorId target) {
  return {target, actor_flag(arguments, "--observer", scenario), tick_flag(arguments, scenario)};
}

bool is_png(const std::filesystem::path& path) {
  const std::filesystem::path ending = path.extension();
  if (ending == ".png" || ending == ".PNG") return true;
  if (ending == ".svg" || ending == ".SVG") return false;
  throw InputError({path_text(path)}, "the name must end in .svg or .png");
}

void keep_storey(const Arguments& arguments, Floorplan& plan) {
  const auto storey =
      number_flag<std::int64_t>(arguments, "--storey", {1, std::ssize(plan.storeys)});
  if (!storey) return;
  std::erase_if(plan.spots, [&](const MapSpot& spot) {
    return static_cast<std::int64_t>(spot.storey) + 1 != *storey;
  });
}

std::vector<std::string> captions_of(const Arguments& arguments, const Scenario& scenario,
                                     const MapQuestion& question, const Floorplan& plan,
                                     const std::vector<MapObserver>& patrols) {
  const std::string who =
      question.target == nobody ? "a player" : scenario.name_of(question.target);
  const std::string by =
      question.observer == nobody ? "" : " by " + scenario.name_of(question.observer);
  std::vector<std::string> captions{fmt::format(
      "{}{}: where {} would be seen{}", path_text(path_from_utf8(scenario.file).filename()),
      scenario.case_name.empty() ? "" : " (" + scenario.case_name + ")", who, by)};
  if (const auto old = arguments.find("--against")) captions[0] += ", compared with " + *old;
  captions.push_back(
      question.at
          ? fmt::format("The world stops at {}; the target then stands still and silent for {}.",
                        time_text(*question.at, scenario.tick_rate()), time_text(stopped_watch))
          : fmt::format("The target stands still and silent from the start to the end at {}.",
                        time_text(scenario.duration)));
  constexpr std::array<std::string_view, 3> grounds{
      "the level's navmesh", "a navmesh baked for this map",
      "flat ground, as no floor lies under the actors"};
  captions.push_back(fmt::format("Cells of {} on {}{}.", margin_text(plan.cell, scenario.space),
                                 grounds[static_cast<std::size_t>(plan.ground)],
                                 plan.is_cropped ? ", near the observers only" : ""));
  for (const std::string& caveat : map_caveats(scenario, question, patrols))
    captions.push_back(caveat);
  return captions;
}

void print_summary(const CoverageMap& map, Terminal& terminal) {
  for (const std::string& caption : map.captions) terminal.print(caption + '\n');
  for (std::size_t storey = 0; map.plan.storeys.size() > 1 && storey < map.plan.storeys.size();
       ++storey) {
    terminal.print("  " + storey_text(map, storey) + '\n');
  }
  for (const std::string& line : legend_lines(map)) {
    if (!line.empty()) terminal.print("  " + line + '\n');
  }
}

ExitStatus map_level(const Arguments& arguments, Terminal& terminal) {
  const std::string& input = arguments.get("FILE");
  const std::filesystem::path out = output_path(
      arguments.find("-o,--output").value_or(path_text(path_from_utf8(input).stem()) + "-map.svg"));
  const auto encode = is_png(out) ? png_bytes : svg_bytes;
  ThreadPool jobs(jobs_flag(arguments));
  const ScenarioFile file = load_without_expectations(arguments, "FILE");
  const std::size_t index = case_flag(arguments, file);
  LevelCache levels;
  const Scenario scenario = file.read(index, levels, jobs);
  const auto cell =
      number_flag<Micrometres>(arguments, "--cell", {10'000, max_coordinate.count}, scenario.space);
  std::optional<Scenario> old;
  if (const auto path = arguments.find("--against")) {
    old = file.read(index, levels, jobs, levels.policy(path_from_utf8(*path)));
  }
  AtomicFile picture(out);

  const MapQuestion question = survey_of(arguments, scenario, mapped_target(arguments, scenario));
  const std::vector<MapObserver> patrols = find_patrols(scenario, question);
  if (patrols.empty()) throw InputError({input}, "no observer watches for that target");
  FloorplanOptions options = floorplan_options(
      scenario, old ? *old : scenario, question, patrols,
      old ? find_patrols(*old, survey_of(arguments, *old, question.target)) : patrols);
  options.cell = cell;
  Floorplan plan = lay_out(scenario, options);
  keep_storey(arguments, plan);

  std::atomic<std::size_t> done = 0;
  const auto expose = [&](const Scenario& world) {
    const auto on_progress = [&](std::size_t more) {
      const std::size_t count = done += more;
      if (!terminal.progress_is_due()) return;
      terminal.show_progress(
          fmt::format("place {} of {}", count, plan.spots.size() * (old ? 2 : 1)));
    };
    return find_exposures(world, survey_of(arguments, world, question.target), plan.spots, jobs,
                          on_progress);
  };
  const std::vector<Exposure> exposures = expose(scenario);
  const CoverageMap map{
      scenario, plan, patrols,
      old ? shade_by_change(expose(*old), old->tick_rate(), exposures, scenario.tick_rate())
          : shade_by_time(exposures, scenario.tick_rate()),
      captions_of(arguments, scenario, question, plan, patrols)};
  picture.write(encode(draw(map)));
  picture.commit();
  print_summary(map, terminal);
  terminal.print(fmt::format("Wrote {}\n", path_text(out)));
  return ExitStatus::passed;
}

}  // namespace

Command map_command() {
  return {"map",
          "Draw where on the level a target would be seen, and how soon",
          "sightline map scenarios/keep/break_in.yaml -o keep.png",
          {{"FILE", "", "The scenario whose level and observers are used", Option::Count::required},
           {"-o,--output", "OUT", "An .svg or .png file (default: FILE's name with -map.svg)"},
           {"--case", "NAME", "One of its cases"},
           {"--target", "NAME", "The actor whose body and team are tried; needed if several fit"},
           {"--observer", "NAME", "Only what this observer sees counts"},
           {"--at", "TIME", "Stop the world at this time; without it, the whole run"},
           {"--against", "OLD", "Draw what has changed from this policy"},
           {"--storey", "N", "Only this storey, counted from 1 at the bottom"},
           {"--cell", "LENGTH", "The side of a cell (default: up to 200 cells across)"},
           set_option(),
           jobs_option()},
          map_level};
}

}  // namespace sightline
