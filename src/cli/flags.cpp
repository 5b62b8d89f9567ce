#include "cli/flags.hpp"

#include <fmt/core.h>

#include <thread>

#include "core/text.hpp"
#include "formats/files.hpp"
#include "report/test_report.hpp"

namespace sightline {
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
  return ScenarioFile::load(path_from_utf8(arguments.get(name)), overrides_flag(arguments));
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
  if (const auto name = arguments.find("--case")) return file.case_index(*name);
  if (file.case_names().size() == 1) return 0;
  throw InputError({file.file()},
                   "choose a case with --case: " + join_words(file.case_names(), " or "));
}

std::filesystem::path output_path(const std::string& output, const std::string& input) {
  std::error_code absent;
  if (std::filesystem::equivalent(path_from_utf8(output), path_from_utf8(input), absent)) {
    throw InputError({output}, "this is the input too; write to another file");
  }
  if (output.empty()) throw InputError("the name of the output file is empty");
  return path_from_utf8(output);
}

}  // namespace sightline
