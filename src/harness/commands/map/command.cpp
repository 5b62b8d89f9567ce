#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "harness/cli/output_paths.hpp"
#include "harness/cli/pair_flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/map/coverage_map.hpp"
#include "harness/commands/map/older_scenario.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/scenario/file/actor_reader.hpp"
#include "harness/scenario/play/judge_behavior.hpp"
#include "loader/text/suggestion.hpp"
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

MapQuestion question_of(const Arguments& arguments, const Scenario& scenario, ActorId target) {
  MapQuestion question{target, arguments.find("--observer"), tick_flag(arguments, scenario)};
  const Body body = target == nobody ? Body{} : scenario.actors[target].spec.body;
  question.stance = parse_flag(arguments, "--stance", [&](const std::string& name) {
    if (const auto stance = body.find_stance(name)) return *stance;
    throw InputError(unknown_name("stance", name, stance_names(body)));
  });
  const auto speed = number_flag<MicrometresPerSecond>(arguments, "--speed",
                                                       {0, metres(1000).count}, scenario.space);
  if (speed) question.speed = {divide_nearest(speed->count, thousand)};
  return question;
}

ActorId target_in_older(const Scenario& old, const Scenario& scenario, ActorId target) {
  if (target == nobody) return nobody;
  if (const auto same = old.find_actor(scenario.name_of(target))) return *same;
  throw InputError({old.file},
                   fmt::format("--against: it has no actor '{}'", scenario.name_of(target)));
}

bool is_png(const std::filesystem::path& path) {
  const std::filesystem::path ending = path.extension();
  if (ending == ".png" || ending == ".PNG") return true;
  if (ending == ".svg" || ending == ".SVG") return false;
  throw InputError({path_text(path)}, "the name must end in .svg or .png");
}

// Those of the storey that --storey names.
std::vector<GroundCell> chosen_cells(const Arguments& arguments, const std::vector<Storey>& storeys,
                                     std::vector<GroundCell> cells) {
  const auto storey = number_flag<std::int64_t>(arguments, "--storey", {1, std::ssize(storeys)});
  std::erase_if(cells, [&](const GroundCell& cell) {
    return storey && static_cast<std::int64_t>(storey_of(storeys, cell.feet)) + 1 != *storey;
  });
  return cells;
}

std::vector<std::string> captions_of(const Arguments& arguments, const Survey& survey,
                                     const GroundGrid& ground) {
  const Scenario& scenario = survey.scenario;
  const MapQuestion& question = survey.question;
  std::vector<std::string> captions{fmt::format(
      "{}{}: where {} would be seen{}", path_text(path_from_utf8(scenario.file).filename()),
      scenario.case_name.empty() ? "" : " (" + scenario.case_name + ")",
      question.target == nobody ? "a player" : scenario.name_of(question.target),
      question.only ? " by " + *question.only : "")};
  if (const auto old = arguments.find("--against")) captions[0] += ", compared with " + *old;
  if (arguments.has("--set")) captions.push_back("With" + set_flags_text(arguments));
  const std::string stays =
      question.speed.count == 0
          ? "stands still and silent"
          : fmt::format("stays silent in its place, as if moving at {},",
                        speed_text({question.speed.count * thousand}, scenario.space));
  captions.push_back(question.at ? fmt::format("The world stops at {}; the target then {} for {}.",
                                               time_text(*question.at, scenario.tick_rate()), stays,
                                               time_text(RecordingOptions{}.stopped_for))
                                 : fmt::format("The target {} from the start to the end at {}.",
                                               stays, time_text(scenario.duration)));
  constexpr std::array<std::string_view, 3> grounds{
      "the level's navmesh", "a navmesh baked for this map",
      "flat ground, as no floor lies under the actors"};
  captions.push_back(
      fmt::format("Cells of {} on {}{}{}.", margin_text(ground.cell, scenario.space),
                  grounds[static_cast<std::size_t>(ground.source)],
                  arguments.has("--everywhere") ? "" : ", wherever an actor can walk",
                  ground.is_cropped ? ", near the observers only" : ""));
  for (const std::string& caveat : map_caveats(survey)) captions.push_back(caveat);
  return captions;
}

// Both surveys get their cells on one grid. Returns the new one's ground.
GroundGrid survey_ground(const Arguments& arguments, Survey& survey, std::optional<Survey>& old,
                         Workers& jobs, Terminal& terminal) {
  const auto options_of = [&](const Survey& one) {
    GroundOptions options = one.ground_options();
    options.cell = number_flag<Micrometres>(arguments, "--cell", {10'000, max_coordinate.count},
                                            survey.scenario.space);
    options.cells_across = survey.scenario.behavior && !survey.question.at ? 150 : 200;
    options.keeps_unreachable = arguments.has("--everywhere");
    options.near = survey.ground_options().near;
    if (old) options.near.include(old->ground_options().near);
    return options;
  };
  GroundGrid ground = find_ground(survey.scenario, options_of(survey));
  std::vector<GroundCell> old_cells;
  if (old) {
    GroundOptions options = options_of(*old);
    options.cell = ground.cell;
    old_cells = find_ground(old->scenario, options).cells;
    share_grid(ground, old_cells);
  }
  const std::vector<Storey> storeys = find_storeys(survey.scenario);
  std::vector<GroundCell> cells = chosen_cells(arguments, storeys, ground.cells);
  old_cells = chosen_cells(arguments, storeys, std::move(old_cells));
  if (cells.empty())
    throw InputError("--storey: no actor can walk to that storey; add --everywhere");
  const std::size_t total = cells.size() + old_cells.size();
  std::atomic<std::size_t> done = 0;
  const auto on_progress = [&](std::size_t more) {
    const std::size_t count = done += more;
    if (terminal.progress_is_due())
      terminal.show_progress(fmt::format("place {} of {}", count, total));
  };
  survey.measure(std::move(cells), jobs, on_progress);
  if (old) old->measure(std::move(old_cells), jobs, on_progress);
  return ground;
}

std::optional<MapLayer> layer_flag(const Arguments& arguments) {
  return parse_flag(arguments, "--show", [](const std::string& name) {
    if (const auto layer = from_word<MapLayer>(name)) return *layer;
    throw InputError(unknown_name("measure", name, all_words<MapLayer>));
  });
}

ExitStatus map_level(const Arguments& arguments, Terminal& terminal) {
  const std::string& input = arguments.get("FILE");
  const std::filesystem::path out = output_path(
      arguments.find("-o,--output").value_or(path_text(path_from_utf8(input).stem()) + "-map.svg"));
  const auto encode = is_png(out) ? png_bytes : svg_bytes;
  const std::optional<MapLayer> shown = layer_flag(arguments);
  ThreadPool jobs(jobs_flag(arguments));
  const ScenarioFile file = load_without_expectations(arguments, "FILE");
  const std::size_t index = case_flag(arguments, file);
  LevelCache levels;
  const Scenario scenario = file.read(index, levels, jobs);
  std::optional<Scenario> older;
  if (const auto path = arguments.find("--against"))
    older = read_older(path_from_utf8(*path), file, index, overrides_flag(arguments), levels, jobs);
  AtomicFile picture(out);

  const ActorId target = mapped_target(arguments, scenario);
  Survey survey(scenario, question_of(arguments, scenario, target));
  if (survey.observers.empty()) throw InputError({input}, "no observer watches for that target");
  std::optional<Survey> old;
  if (older)
    old.emplace(*older, question_of(arguments, *older, target_in_older(*older, scenario, target)));
  const GroundGrid ground = survey_ground(arguments, survey, old, jobs, terminal);

  CoverageMap map(ground, survey, old ? &*old : nullptr);
  map.captions = captions_of(arguments, survey, ground);
  const bool is_still = survey.is_still() && (!old || old->is_still());
  for (const MapLayer layer : {MapLayer::watched, MapLayer::gap, MapLayer::detection}) {
    if (shown ? layer == *shown : layer == MapLayer::detection || !is_still)
      map.shadings.push_back(old ? shade_change(map, layer) : shade_survey(map, layer));
  }
  picture.write(encode(draw(map)));
  picture.commit();
  terminal.print(arguments.has("--json")
                     ? map_json(map)
                     : fmt::format("{}Wrote {}\n", map_text(map), path_text(out)));
  return ExitStatus::passed;
}

}  // namespace

Command map_command() {
  return {"map",
          "Draw where on the level a target would be seen, how often and how soon",
          "sightline map scenarios/keep/break_in.yaml -o keep.png",
          {{"FILE", "", "The scenario whose level and observers are used", Option::Count::required},
           {"-o,--output", "OUT", "An .svg or .png file (default: FILE's name with -map.svg)"},
           {"--case", "NAME", "One of its cases"},
           {"--target", "NAME", "The actor whose body and team are tried; needed if several fit"},
           {"--observer", "NAME", "Only what this observer sees counts"},
           {"--at", "TIME", "Stop the world at this time; without it, the whole run"},
           {"--against", "OLD",
            "Draw what has changed from this policy, scenario, shared file or mesh"},
           {"--show", "MEASURE", "Only watched, gap or detection, and larger"},
           {"--stance", "NAME", "The target's stance (default: its own)"},
           {"--speed", "SPEED", "The speed at which sights take it to move (default: 0)"},
           {"--everywhere", "", "Also ground to which no actor can walk"},
           {"--json", "", "Print the figures, and those of each cell, as JSON"},
           {"--storey", "N", "Only this storey, counted from 1 at the bottom"},
           {"--cell", "LENGTH", "The side of a cell (default: up to 200 cells across)"},
           set_option(),
           jobs_option()},
          map_level};
}

}  // namespace sightline
