// The swept file is written out again with `$value` in the place of what was varied.
#include <fmt/format.h>

#include "harness/commands/sweep/sweep.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "harness/scenario/play/judge.hpp"
#include "harness/scenario/play/replay.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_sweep {
namespace {

namespace fs = std::filesystem;

// As long as the tree is written out, `$value` would be looked up among the old case's variables.
constexpr std::string_view stand_in = "__swept__";

// Levels and logs: whatever names a file must name it from the new folder.
void rebase_paths(const Field& field, const std::string& key, const fs::path& folder,
                  Overrides& overrides) {
  if (field.is_map()) {
    for (const Field& entry : field.entries()) {
      rebase_paths(entry, fmt::format("{}.{}", key, entry.key()), folder, overrides);
    }
  } else if (field.is_list()) {
    std::size_t index = 0;
    for (const Field& item : field.items()) {
      rebase_paths(item, fmt::format("{}.{}", key, index++), folder, overrides);
    }
  } else if (field.is_scalar() && field.text().find_first_of("./\\") != std::string_view::npos) {
    std::error_code absent;
    const fs::path path = read_path(field);
    if (!fs::is_regular_file(path, absent)) return;
    const fs::path rebased = fs::proximate(fs::absolute(path), fs::absolute(folder));
    overrides.push_back(parse_override(key, yaml_scalar(path_text(rebased))));
  }
}

std::string policy_text(const ScenarioFile& file, std::size_t index, const fs::path& folder) {
  const std::shared_ptr<const YamlTree> edited = file.edited_policy(index);
  if (!edited) return file_entry_text(file.policy_field(index), 0, folder);
  const Field policy(*edited);
  std::string text = "policy:\n";
  // Inside a scenario it would take the scenario's space.
  if (!policy.find("space") && file.root(index).find("space")) {
    text += fmt::format("  space: {}\n", word(Space::sightline));
  }
  for (const Field& entry : policy.entries()) text += entry_text(entry, 2);
  return text;
}

std::string stage_text(const Sweep& sweep, const fs::path& folder) {
  const auto is_rewritten = [](std::string_view key) {
    constexpr std::array<std::string_view, 6> keys{"description", "policy", "cases",
                                                   "expect",      "golden", "loop"};
    return std::find(keys.begin(), keys.end(), key) != keys.end();
  };
  const ScenarioFile in_place = sweep.file_with(std::string(stand_in));
  const std::size_t index = in_place.case_index(sweep.case_name);
  Overrides paths;
  for (const Field& entry : in_place.root(index).entries()) {
    if (!is_rewritten(entry.key())) rebase_paths(entry, std::string(entry.key()), folder, paths);
  }
  const ScenarioFile file = sweep.file_with(std::string(stand_in), paths);
  std::string text = policy_text(file, index, folder);
  for (const Field& entry : file.root(index).entries()) {
    if (!is_rewritten(entry.key())) text += entry_text(entry, 0);
  }
  for (std::size_t at = 0; (at = text.find(stand_in, at)) != std::string::npos;) {
    text.replace(at, stand_in.size(), "$value");
  }
  return text;
}

// The keys of an expectation, up to the one that takes the outcome.
std::string check_text(const Sweep& sweep, const NamedPair& pair) {
  const std::string kind(word(sweep.outcome));
  std::string text = fmt::format("{}: {}, ", sweep.outcome == Swept::states ? "observer" : "actor",
                                 yaml_scalar(pair.observer));
  if (!pair.target.empty()) text += fmt::format("target: {}, ", yaml_scalar(pair.target));
  if (!sweep.at) return text + (sweep.outcome == Swept::states ? "sequence" : kind);
  if (sweep.outcome == Swept::hits)
    return fmt::format("{}during: [0s, {}], hits", text, yaml_time(*sweep.at));
  return fmt::format("{}t: {}, {}", text, yaml_time(*sweep.at), kind.substr(0, kind.size() - 1));
}

std::string cases_text(const Sweep& sweep, const SweepResult& result) {
  const std::vector<std::size_t> pairs = result.changing_pairs();
  const auto variable = [&](std::size_t place) {
    return pairs.size() == 1 ? std::string("outcome") : fmt::format("outcome_{}", place + 1);
  };
  std::string text = "cases:\n";
  const auto add_case = [&](const std::string& name, std::int64_t value,
                            const SweepOutcome& outcome) {
    text += fmt::format("  {}: {{value: {}", name, result.text_of(value, sweep.range));
    for (std::size_t place = 0; place < pairs.size(); ++place) {
      std::vector<std::string> names = outcome[pairs[place]];
      const bool is_number = sweep.outcome == Swept::hits;
      for (std::string& one : names) one = is_number ? one : yaml_scalar(one);
      const std::string list = join_words(names);
      text +=
          fmt::format(", {}: {}", variable(place), sweep.at || is_number ? list : '[' + list + ']');
    }
    text += "}\n";
  };
  for (std::size_t edge = 1; edge < result.spans.size(); ++edge) {
    const std::string name = result.spans.size() == 2 ? "edge" : fmt::format("edge_{}", edge);
    add_case("below_" + name, result.spans[edge - 1].last, result.spans[edge - 1].outcome);
    add_case("above_" + name, result.spans[edge].first, result.spans[edge].outcome);
  }
  text += "expect:\n";
  for (std::size_t place = 0; place < pairs.size(); ++place) {
    text += fmt::format("  - {{{}: ${}}}\n", check_text(sweep, sweep.pairs[pairs[place]]),
                        variable(place));
  }
  return text;
}

void check_passes(const ScenarioFile& file, LevelCache& levels) {
  for (std::size_t index = 0; index < file.case_names().size(); ++index) {
    Workers this_thread;
    const Scenario scenario = file.read(index, levels, this_thread);
    Replay replay(scenario);
    Judge judge(scenario, replay);
    while (replay.next_tick()) judge.observe(replay.tick());
    if (judge.unmet().empty()) continue;
    throw std::logic_error("the written case " + scenario.case_name + " does not pass");
  }
}

}  // namespace

bool reaches_the_run(const Sweep& sweep) {
  return stage_text(sweep, fs::current_path()).find("$value") != std::string::npos;
}

std::string edge_scenario(const Sweep& sweep, const SweepResult& result, const fs::path& path,
                          LevelCache& levels) {
  const fs::path folder = fs::absolute(path).parent_path();
  std::string text = fmt::format(
      "{}\ndescription: {}\n{}golden: none\n{}", edge_file_opening,
      yaml_scalar(fmt::format("Both sides of each value of {} at which the outcome flips.",
                              sweep.range.key)),
      stage_text(sweep, folder), cases_text(sweep, result));
  check_passes(ScenarioFile(parse_yaml(text, path_text(path))), levels);
  return text;
}

}  // namespace sightline::inline cmd_sweep
