#include "harness/commands/measure/measure_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/cli/output_paths.hpp"
#include "harness/commands/measure/accepted_findings.hpp"
#include "harness/commands/measure/datasheet/datasheet_changes.hpp"
#include "harness/commands/measure/relations/finding_scenario.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/shell_word.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_measure {
namespace {

// The game's control codes must not reach our terminal.
std::vector<std::string> last_lines(const std::string& output) {
  constexpr std::ptrdiff_t most_lines = 20;
  std::vector<std::string> lines(1);
  for (const char letter : output) {
    if (letter == '\n' && !lines.back().empty()) lines.emplace_back();
    if (static_cast<unsigned char>(letter) >= ' ') lines.back() += letter;
  }
  if (lines.back().empty()) lines.pop_back();
  return {lines.end() - std::min(most_lines, std::ssize(lines)), lines.end()};
}

}  // namespace

std::string file_stem_of(const std::string& archetype) {
  constexpr std::string_view refused = "/\\:*?\"<>|%";
  std::string stem;
  for (const char letter : archetype) {
    const bool is_plain = refused.find(letter) == std::string_view::npos;
    stem += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", int{letter});
  }
  return stem;
}

void MeasureReport::add(CiResult result, const std::string& heading) const {
  if (result.fails()) {
    std::string text = terminal.palette().paint(Colour::red, heading) + ' ' + result.name + '\n';
    for (const Failure& problem : result.problems) text += failure_text(problem);
    if (!result.reproduce.empty()) text += "  reproduce: " + result.reproduce + '\n';
    terminal.print(text);
  }
  ci.results.push_back(std::move(result));
}

void MeasureReport::write_scenario(const std::string& yaml, CiResult& result) const {
  const std::string name = file_stem_of(result.name) + ".yaml";
  result.file = path_text((findings_folder / path_from_utf8(name)).lexically_normal());
  write_file(yaml_output_path(result.file, finding_opening), yaml);
  result.reproduce = "sightline test " + shell_word(result.file) + test_flags;
}

void MeasureReport::add_faults(const Prober& prober) const {
  const auto has_broken = [](const Trial& trial) {
    return trial.fault && trial.fault->was_started;
  };
  const auto first = std::ranges::find_if(prober.trials(), has_broken);
  if (first == prober.trials().end()) return;
  CiResult result{.name = "broke." + subject.archetype, .outcome = Outcome::broke};
  Failure problem{.summary = first->fault->cause,
                  .rates = {first->rate},
                  .explanation = last_lines(first->fault->output)};
  // A game that never worked needs no scenario to show it.
  if (std::ranges::any_of(prober.trials(), [](const Trial& one) { return !!one.response; })) {
    write_scenario(broken_trial_yaml(*first, subject), result);
    problem.details = {
        fmt::format("it broke on {}; this is the first",
                    counted(std::ranges::count_if(prober.trials(), has_broken), "probe"))};
  }
  result.problems = {problem};
  add(result, "BROKE");
}

void MeasureReport::add_silence(const Measurement& measurement) const {
  if (!measurement.sheet && !ci.results.empty() && measurement.why_no_sheet.empty()) return;
  if (!measurement.sheet) {
    const std::string& why = measurement.why_no_sheet;
    add({.name = subject.archetype,
         .outcome = Outcome::failed,
         .problems = {{.summary = why.empty() ? "the game could not play the probes" : why}}},
        "NOT MEASURED");
  }
  for (const Report report : measurement.silent) {
    const bool is_state = report == Report::state;
    ci.add_gap({{is_state ? "detection" : "sight"},
                {},
                is_state ? "the game reports states, but no target in view became detected"
                         : "the game reports sight, but no target in view became visible",
                is_state ? "name its word for that under 'states' in the project file"
                         : "write 'sight' events, or take 'sight' out of 'reports'"});
  }
}

void MeasureReport::add_relations(const std::vector<RelationResult>& relations,
                                  const Project& project) const {
  std::string notes;
  for (const RelationResult& one : relations) {
    const std::string name(word(one.relation));
    const AcceptedFinding* accepted = find_acceptance(project, one.relation, subject.archetype);
    CiResult result{.name = name + '.' + subject.archetype};
    std::string status = "holds";
    std::string reason = accepted ? accepted->reason : "";
    if (one.finding && accepted) {
      status = "accepted";
      notes += fmt::format("accepted: {}: {}\n", name, reason);
    } else if (one.finding) {
      status = "found";
      result.outcome = Outcome::failed;
      write_scenario(finding_yaml(*one.finding, subject), result);
      result.problems = {{.place = {result.file}, .summary = one.finding->text}};
    } else if (!one.why_not_tried.empty()) {
      status = "not_tried";
      reason = one.why_not_tried;
      result.outcome = Outcome::not_checked;
      result.problems = {{.summary = "not tried: " + reason}};
      notes += fmt::format("not tried: {}, as {}\n", name, reason);
    } else if (accepted) {
      status = "no_longer_found";
      notes += fmt::format("{}: '{}' is accepted, but was not found of '{}'\n",
                           to_string(accepted->place), name, subject.archetype);
    }
    result.finding = {{"kind", name}, {"status", status}, {"reason", reason}};
    add(result, "FINDING");
  }
  terminal.print(notes);
}

void MeasureReport::add_requirements(const std::vector<RequirementResult>& requirements) const {
  for (const RequirementResult& one : requirements) {
    const Requirement& wanted = one.requirement;
    CiResult result{.name = "requirement " + wanted.name, .file = wanted.place.file};
    const std::string promise = fmt::format("{} {}", word(wanted.promise),
                                            wanted.promise == Promise::alerts_stay_within
                                                ? length_text(wanted.reach, Space::sightline)
                                                : time_text(wanted.time));
    result.requirement = {{"name", wanted.name}, {"promise", promise}, {"worst", one.worst}};
    if (!one.why_not_checked.empty()) {
      ci.add_gap({{wanted.name}, wanted.place, wanted.name + ": " + one.why_not_checked}, result);
      ci.results.push_back(result);
      continue;
    }
    if (one.broken_at.empty()) {
      terminal.print(fmt::format("kept: {} ({}): it {}\n", wanted.name, promise, one.worst));
    } else {
      result.outcome = Outcome::failed;
      result.problems = {{wanted.place, promise + ", but it " + one.worst, {}, one.broken_at}};
    }
    add(result, "BROKEN");
  }
}

void MeasureReport::add_changes(const Datasheet& sheet, const Datasheet& stored,
                                const std::string& file) const {
  CiResult result{.name = "datasheet " + subject.archetype, .file = file};
  for (const FigureChange& change : datasheet_changes(sheet, stored))
    result.problems.push_back({.place = {file}, .summary = change.text, .rates = change.rates});
  std::vector<FrameRate> new_rates;
  for (const RateFigures& column : sheet.rates) {
    if (std::ranges::count(stored.rates, column.rate, &RateFigures::rate) == 0)
      new_rates.push_back(column.rate);
  }
  if (!new_rates.empty()) {
    result.problems.push_back(
        {.place = {file}, .summary = "no figures are stored", .rates = new_rates});
  }
  if (result.problems.empty()) {
    terminal.print(fmt::format("The figures are as in {}.\n", file));
  } else {
    result.outcome = Outcome::failed;
    result.problems.back().details = {"if that is meant, store the datasheet with --update"};
  }
  add(result, "CHANGED");
}

}  // namespace sightline::inline cmd_measure
