#include "harness/cli/flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "harness/platform/files.hpp"
#include "harness/platform/output_guard.hpp"
#include "harness/platform/shell_word.hpp"
#include "harness/suite/golden.hpp"
#include "harness/suite/suite.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cli {
namespace {

FrameRate parse_rate(const std::string& text) {
  const std::optional<FrameRate> rate = parse_frame_rate(text);
  if (!rate) throw InputError(fmt::format("'{}' is not {}", text, frame_rate_forms()));
  return *rate;
}

std::vector<FrameRate> parse_rates(const std::string& text) {
  std::vector<FrameRate> rates;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    start = std::min(end, text.find_first_not_of(' ', start));
    rates.push_back(parse_rate(text.substr(start, end - start)));
    start = end + 1;
  }
  return rates;
}

// Its goldens are not read, and a link may put them where no rule of names would find them.
ScenarioFile with_goldens_protected(ScenarioFile file) {
  for (const std::string& name : file.case_names()) {
    protect_file(golden_path(path_from_utf8(file.file()), name), "a golden of the scenario");
  }
  return file;
}

}  // namespace

std::size_t thread_count_flag(const Arguments& arguments, const std::string& flag,
                              std::size_t otherwise) {
  const auto count = number_flag<std::int64_t>(arguments, flag, {1, 256});
  return count ? static_cast<std::size_t>(*count) : otherwise;
}

Option jobs_option() {
  return {"--jobs", "N", "Runs side by side (default: one for each core)"};
}

std::size_t jobs_flag(const Arguments& arguments) {
  return thread_count_flag(arguments, "--jobs", std::max(1U, std::thread::hardware_concurrency()));
}

Option set_option() {
  return {"--set", "KEY=VALUE",
          "Try a value, as in archetypes.guard.sight.main.range=12; may be repeated",
          Option::Count::many};
}

Overrides overrides_flag(const Arguments& arguments) {
  Overrides overrides;
  for (const std::string& text : arguments.all("--set")) overrides.push_back(parse_override(text));
  return overrides;
}

std::string set_flags_text(const Arguments& arguments) {
  std::string flags;
  for (const std::string& text : arguments.all("--set")) flags += " --set " + shell_word(text);
  return flags;
}

ScenarioFile load_scenario(const Arguments& arguments, const std::string& name) {
  return with_goldens_protected(
      ScenarioFile::load(path_from_utf8(arguments.get(name)), overrides_flag(arguments)));
}

ScenarioFile load_without_expectations(const Arguments& arguments, const std::string& name) {
  Overrides overrides = overrides_flag(arguments);
  if (!overrides.empty()) overrides.push_back(parse_override("expect", "[]"));
  return with_goldens_protected(ScenarioFile::load(path_from_utf8(arguments.get(name)), overrides));
}

std::vector<std::filesystem::path> paths_argument(const Arguments& arguments) {
  std::vector<std::filesystem::path> paths;
  for (const std::string& path : arguments.all("PATH")) paths.push_back(path_from_utf8(path));
  if (paths.empty()) paths.emplace_back("scenarios");
  return paths;
}

void refuse_together(const Arguments& arguments, const std::string& flag, const std::string& other,
                     const std::string& reason) {
  if (!arguments.has(flag) || !arguments.has(other)) return;
  throw InputError(fmt::format("{}: {}; leave out {}", flag, reason, other));
}

std::optional<FrameRate> rate_flag(const Arguments& arguments) {
  return parse_flag(arguments, "--fps", parse_rate);
}

std::vector<FrameRate> rates_flag(const Arguments& arguments) {
  return parse_flag(arguments, "--fps", parse_rates).value_or(std::vector<FrameRate>{});
}

std::size_t case_flag(const Arguments& arguments, const ScenarioFile& file) {
  if (const auto name = arguments.find("--case")) {
    const std::size_t index = file.case_index(*name);
    check_cases_reached(overrides_flag(arguments), {*name});
    return index;
  }
  if (file.case_names().size() == 1) return 0;
  throw InputError({file.file()},
                   "choose a case with --case: " + join_words(file.case_names(), " or "));
}

}  // namespace sightline::inline cli
