// The swept file is written out again with `$value` in the place of what was varied.
#include <fmt/format.h>

#include <set>

#include "harness/commands/sweep/sweep.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/level_writer.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "harness/scenario/play/judge.hpp"
#include "harness/scenario/play/replay.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_sweep {
namespace {

namespace fs = std::filesystem;
using Layout = YamlWriter::Layout;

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
    overrides.push_back(parse_override(key, yaml_scalar(path_from_folder(path, folder))));
  }
}

void write_swept_policy(YamlWriter& out, const ScenarioFile& file, std::size_t index,
                        const fs::path& folder) {
  out.text("policy");
  const std::shared_ptr<const YamlTree> edited = file.edited_policy(index);
  const Field policy = edited ? Field(*edited) : file.policy_field(index);
  if (policy.is_scalar()) {
    out.text(path_from_folder(read_path(policy), folder));
    return;
  }
  out.map(Layout::lines, [&] {
    // Inside a scenario, a policy from a file would take the scenario's space.
    if (edited && !policy.find("space") && file.root(index).find("space")) {
      out.entry("space", word(Space::sightline));
    }
    for (const Field& entry : policy.entries()) out.text(entry.key()).copy(entry);
  });
}

// The entries that decide what happens.
void write_setup(YamlWriter& out, const Sweep& sweep, const fs::path& folder) {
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
  write_swept_policy(out, file, index, folder);
  for (const Field& entry : file.root(index).entries()) {
    if (!is_rewritten(entry.key())) out.text(entry.key()).copy(entry);
  }
}

void write_check(YamlWriter& out, const Sweep& sweep, const NamedPair& pair,
                 const std::string& outcome) {
  const std::string_view kind = word(sweep.outcome);
  out.entry(sweep.outcome == Swept::states ? "observer" : "actor", pair.observer);
  if (!pair.target.empty()) out.entry("target", pair.target);
  if (!sweep.at) {
    out.entry(sweep.outcome == Swept::states ? "sequence" : kind, outcome);
  } else if (sweep.outcome == Swept::hits) {
    out.text("during").list_of(std::array{Nanoseconds{}, *sweep.at}, yaml_time);
    out.entry(kind, outcome);
  } else {
    out.entry("t", yaml_time(*sweep.at)).entry(kind.substr(0, kind.size() - 1), outcome);
  }
}

// The two sides of the edge ask for different checks, so each case holds its whole list.
void write_detection_checks(YamlWriter& out, const Sweep& sweep,
                            const std::optional<Detection>& detection) {
  std::set<std::string> targets;
  for (const NamedPair& pair : sweep.pairs) targets.insert(pair.target);
  if (detection) targets = {detection->pair.target};
  const std::string anyone = detection ? "any" : "every";
  out.text("outcome").list(Layout::one_line, [&] {
    for (const std::string& target : targets) {
      out.map(Layout::one_line, [&] {
        out.entry("observer", sweep.observer.empty() ? anyone : sweep.observer);
        out.entry("target", target);
        if (sweep.at) out.entry("t", yaml_time(*sweep.at));
        out.entry(!detection ? "never" : sweep.at ? "state" : "becomes", word(State::detected));
      });
    }
  });
}

void write_cases(YamlWriter& out, const Sweep& sweep, const SweepResult& result) {
  const std::vector<std::size_t> pairs = result.changing_pairs();
  const auto variable = [&](std::size_t place) {
    return pairs.size() == 1 ? std::string("outcome") : fmt::format("outcome_{}", place + 1);
  };
  const auto add_case = [&](const std::string& name, std::int64_t value,
                            const SweepOutcome& outcome,
                            const std::optional<Detection>& detection) {
    out.text(name).map(Layout::one_line, [&] {
      out.entry("value", result.text_of(value, sweep.range));
      if (sweep.outcome == Swept::detected) return write_detection_checks(out, sweep, detection);
      for (std::size_t place = 0; place < pairs.size(); ++place) {
        const std::vector<std::string>& names = outcome[pairs[place]];
        if (sweep.at || sweep.outcome == Swept::hits) {
          out.entry(variable(place), join_words(names));
        } else {
          out.text(variable(place)).list_of(names, std::identity{});
        }
      }
    });
  };
  out.text("cases").map(Layout::lines, [&] {
    for (std::size_t edge = 1; edge < result.spans.size(); ++edge) {
      const std::string name = result.spans.size() == 2 ? "edge" : fmt::format("edge_{}", edge);
      const OutcomeSpan& below = result.spans[edge - 1];
      const OutcomeSpan& above = result.spans[edge];
      add_case("below_" + name, below.last, below.outcome, below.last_detection);
      add_case("above_" + name, above.first, above.outcome, above.first_detection);
    }
  });
  if (sweep.outcome == Swept::detected) {
    out.entry("expect", "$outcome");
    return;
  }
  out.text("expect").list(Layout::lines, [&] {
    for (std::size_t place = 0; place < pairs.size(); ++place) {
      out.map(Layout::one_line,
              [&] { write_check(out, sweep, sweep.pairs[pairs[place]], '$' + variable(place)); });
    }
  });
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
  YamlWriter out;
  out.map(Layout::lines, [&] { write_setup(out, sweep, fs::current_path()); });
  return out.str().find(stand_in) != std::string::npos;
}

std::string edge_scenario(const Sweep& sweep, const SweepResult& result, const fs::path& path,
                          LevelCache& levels) {
  const fs::path folder = fs::absolute(path).parent_path();
  YamlWriter out;
  out.map(Layout::lines, [&] {
    out.entry(
        "description",
        fmt::format("Both sides of each value of {} at which the outcome flips.", sweep.range.key));
    write_setup(out, sweep, folder);
    out.entry("golden", "none");
    write_cases(out, sweep, result);
  });
  std::string text = fmt::format("{}\n{}\n", edge_file_opening, out.str());
  for (std::size_t at = 0; (at = text.find(stand_in, at)) != std::string::npos;) {
    text.replace(at, stand_in.size(), "$value");
  }
  check_passes(ScenarioFile(parse_yaml(text, path_text(path))), levels);
  return text;
}

}  // namespace sightline::inline cmd_sweep
