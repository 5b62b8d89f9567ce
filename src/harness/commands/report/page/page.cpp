#include "harness/commands/report/page/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "harness/cli/output_paths.hpp"
#include "harness/platform/embedded_file.hpp"
#include "harness/platform/escaping.hpp"
#include "harness/platform/files.hpp"
#include "harness/trace/timeline.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
std::span<const EmbeddedFile> page_files();
}

namespace sightline::inline cmd_report {
namespace {

constexpr std::size_t most_page_bytes = 64 * mebibyte;

// Empty where its details give it, as those of an NPC that is stuck do.
std::string cause_of(const Failure& problem) {
  if (problem.headlines.empty() && problem.moment && problem.moment->target == nobody) return "";
  if (!problem.explanation.empty()) return problem.explanation.front();
  return problem.headlines.empty() ? "" : problem.headlines.front().text;
}

Json page_problem_json(const Failure& problem) {
  return Json{{"place", to_string(problem.place)},
              {"summary", failure_heading(problem)},
              {"cause", cause_of(problem)},
              {"details", problem.details},
              {"explanation", problem.explanation}};
}

}  // namespace

// Also keeps a typo such as `-o scenarios/*.yaml` from writing over a scenario.
std::filesystem::path page_path(const std::string& output) {
  const std::string extension = lower_case(path_text(path_from_utf8(output).extension()));
  if (extension != ".html" && extension != ".htm") {
    throw InputError("--output: '" + output + "' does not end in .html");
  }
  return output_path(output);
}

bool PageWriter::has_room(Outcome outcome) const {
  return bytes() - (outcome >= Outcome::failed ? passing_bytes_ : 0) <= most_page_bytes;
}

std::string PageWriter::no_room_notice() {
  return fmt::format(
      "The report had reached {} MiB, so this run has no replay. Report on it alone to get one.",
      most_page_bytes / mebibyte);
}

void PageWriter::add(const PageRun& run) {
  std::string outcome(run.is_bare_mesh ? "level" : word(run.outcome));
  std::ranges::replace(outcome, '_', ' ');
  runs_.add(json_text(Json{{"file", run.file},
                           {"case", run.case_name},
                           {"title", run_title(run.file, run.case_name)},
                           {"outcome", outcome},
                           {"description", run.recording.description},
                           {"problems", json_array(run.problems, page_problem_json)},
                           {"reproduce", run.reproduce},
                           {"notices", run.recording.notices},
                           {"replay", run.recording.replay}}));
  outcomes_.push_back(run.outcome);
  if (run.outcome < Outcome::failed) passing_bytes_ += bytes() - counted_bytes_;
  counted_bytes_ = bytes();
}

void PageWriter::commit(const std::vector<std::string>& notices) {
  std::vector<std::size_t> worst_first(outcomes_.size());
  std::iota(worst_first.begin(), worst_first.end(), 0);
  std::ranges::stable_sort(worst_first, std::greater(),
                           [&](std::size_t index) { return outcomes_[index]; });

  constexpr std::string_view slot = "@report@";
  const std::string_view blank = page_files().front().bytes;
  file_.write(blank.substr(0, blank.find(slot)));
  // Without a `<`, no text can end the element that holds it.
  JsonStream report([&](std::string_view block) {
    file_.write(escaped(std::string(block), {{"<", "\\u003c"}}));
  });
  report.begin_list("runs");
  for (const std::size_t index : worst_first) report.written_item(runs_.text(index));
  report.begin_list("chunks");
  Spool& chunks = recorder_.chunks().written();
  for (std::size_t index = 0; index < chunks.count(); ++index)
    report.written_item(chunks.text(index));
  report.add({{"notices", json_array(notices)}});
  report.finish();
  file_.write(blank.substr(blank.find(slot) + slot.size()));
  file_.commit();
}

}  // namespace sightline::inline cmd_report
