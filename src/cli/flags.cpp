#include "cli/flags.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/files.hpp"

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
