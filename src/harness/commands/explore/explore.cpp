#include "harness/commands/explore/explore.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "harness/commands/explore/problems.hpp"
#include "harness/commands/explore/shrink.hpp"
#include "harness/commands/explore/variation.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "harness/suite/rate_check.hpp"

namespace sightline::inline cmd_explore {
namespace {

namespace fs = std::filesystem;

struct Find {
  Scenario run;
  Problem problem;
};

std::vector<Requirement> requirements_of(const Field& top, const Policy& policy,
                                         const ExploreOptions& options) {
  if (options.requirements) return load_requirements(*options.requirements, policy);
  const Field field = top.require("policy");
  if (!field.is_scalar()) return {};
  return requirements_beside(read_path(field), policy);
}

// Long enough after the last move for every promise of time to fall due.
Nanoseconds tail_for(std::span<const Requirement> requirements) {
  Nanoseconds longest;
  for (const Requirement& requirement : requirements) longest = std::max(longest, requirement.time);
  return longest + seconds(2);
}

// A navmesh would change, or no longer fit, if a box went.
std::size_t count_loose_boxes(const Field& top) {
  const std::optional<Field> level = top.find("level");
  if (!level) return 0;
  const LevelRecipe recipe = read_level(*level).recipe;
  return std::holds_alternative<std::monostate>(recipe.navmesh) ? recipe.boxes.size() : 0;
}

std::string expectation_row(const Problem& problem, const Scenario& run) {
  // Whole milliseconds that name the same ticks, since ticks are at least one apart.
  const TickRate rate = run.tick_rate();
  const Nanoseconds from = milliseconds(rate.time(problem.first).count / million);
  const Nanoseconds to =
      std::min(run.duration, milliseconds(divide_up(rate.time_up(problem.last).count, million)));
  const std::string when = problem.first == problem.last
                               ? "t: " + yaml_time(to)
                               : fmt::format("during: [{}, {}]", yaml_time(from), yaml_time(to));
  return fmt::format("  - {{observer: {}, target: {}, {}, {}}}\n", yaml_scalar(problem.observer),
                     yaml_scalar(problem.target), when, problem.check);
}

bool gets_stuck(const Scenario& run, ActorId actor) {
  for (Replay replay(run); replay.next_tick();) {
    if (replay.stuck_watch().find(actor) != nullptr) return true;
  }
  return false;
}

std::string find_yaml(Find find, const Field& top, const fs::path& folder) {
  const Problem& problem = find.problem;
  find.run.description = problem.what;
  // Drift from the reference is not what this file is about.
  if (find.run.loop.poses == PoseMode::frame) find.run.loop.tolerances.fill(find.run.duration);

  std::string rows = problem.check.empty() ? "" : expectation_row(problem, find.run);
  for (const Expectation& wanted : std::exchange(find.run.expectations, {})) {
    if (!gets_stuck(find.run, wanted.observer)) continue;
    rows += fmt::format("  - {{actor: {}, stuck: true}}\n",
                        yaml_scalar(find.run.name_of(wanted.observer)));
  }
  // `test` refuses a scenario that expects nothing.
  if (rows.empty())
    rows = fmt::format("  - {{actor: {}, stuck: false}}\n", yaml_scalar(problem.observer));
  return scenario_yaml(find.run, top, folder) + "expect:\n" + rows;
}

// Names come from the user's files, and may hold anything.
std::string file_name(std::string name) {
  constexpr std::size_t longest = 120;
  name.resize(std::min(name.size(), longest));
  for (char& letter : name) {
    const bool is_safe = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                         (letter >= '0' && letter <= '9') || letter == '-';
    if (!is_safe) letter = '_';
  }
  return name;
}

// A name that is free, or whose file already holds this very text.
fs::path save(const fs::path& folder, const std::string& name, const std::string& text) {
  for (int number = 1;; ++number) {
    fs::path path = folder / (name + (number == 1 ? "" : fmt::format("-{}", number)) + ".yaml");
    std::error_code absent;
    if (!fs::exists(fs::symlink_status(path, absent))) {
      write_file(path, text);
      return path;
    }
    if (fs::file_size(path, absent) == text.size() && read_file(path, text.size()) == text) {
      return path;
    }
  }
}

void confirm_it_fails(const fs::path& path, LevelCache& levels, Workers& workers) {
  const Scenario scenario = ScenarioFile::load(path).read(0, levels, workers);
  if (check_rates(scenario, {.rates = scenario.loop.rates}).failures.empty()) {
    throw std::logic_error(path_text(path) + " does not show what was found");
  }
}

}  // namespace

Exploration explore(const ScenarioFile& file, std::size_t case_index, const ExploreOptions& options,
                    Workers& workers) {
  LevelCache levels;
  Scenario original = file.read(case_index, levels, workers);
  // One that is expected to be stuck may be so at any time.
  std::erase_if(original.expectations, [](const Expectation& wanted) {
    return !wanted.behavior || wanted.behavior->stuck != true;
  });
  for (Expectation& wanted : original.expectations) {
    wanted = {.observer = wanted.observer,
              .last = never_ticks,
              .behavior = BehaviorChecks{.stuck = true}};
  }
  original.golden.reset();
  original.loop = {};
  const Field top = file.root(case_index);
  const std::vector<Requirement> requirements = requirements_of(top, *original.policy, options);

  const Variations variations(original, tail_for(requirements));
  std::vector<std::uint64_t> seeds(options.runs);
  std::generate(seeds.begin(), seeds.end(),
                [random = Random(options.seed)]() mutable { return random.next(); });
  const auto run_number = [&](std::size_t index) {
    return index == 0 ? original : variations.vary(seeds[index]);
  };
  std::vector<std::vector<Problem>> problems(options.runs);
  workers.run(options.runs, [&](std::size_t index) {
    problems[index] = find_problems(run_number(index), requirements);
    if (options.on_run) options.on_run();
  });

  std::map<std::string, std::size_t> counts;
  std::vector<Find> finds;
  for (std::size_t index = 0; index < options.runs; ++index) {
    for (const Problem& problem : problems[index]) {
      if (counts[problem.kind]++ == 0) finds.push_back({run_number(index), problem});
    }
  }
  std::sort(finds.begin(), finds.end(),
            [](const Find& a, const Find& b) { return a.problem.kind < b.problem.kind; });
  // NPCs need their floor.
  const std::size_t loose_boxes = original.behavior ? 0 : count_loose_boxes(top);
  workers.run(finds.size(), [&](std::size_t index) {
    Find& find = finds[index];
    const auto shows = [&](const Scenario& run) -> std::optional<Ticks> {
      for (Problem& problem : find_problems(run, requirements)) {
        if (problem.kind == find.problem.kind) return (find.problem = std::move(problem)).last;
      }
      return std::nullopt;
    };
    find.run = shrink(find.run, find.problem.last, loose_boxes, shows);
  });

  Exploration result{requirements.size()};
  const std::string stem = path_text(path_from_utf8(file.file()).stem());
  for (const Find& find : finds) {
    const std::string& kind = find.problem.kind;
    const fs::path path = save(options.folder, file_name(fmt::format("{}-{}", stem, kind)),
                               find_yaml(find, top, options.folder));
    confirm_it_fails(path, levels, workers);
    result.finds.push_back({kind, find.problem.what, counts[kind], path});
  }
  return result;
}

}  // namespace sightline::inline cmd_explore
