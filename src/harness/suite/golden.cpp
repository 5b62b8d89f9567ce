#include "harness/suite/golden.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/trace/headlines.hpp"
#include "harness/trace/phrases.hpp"
#include "harness/trace/trace_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_differences_shown = 8;

// How a stored golden differs from a trace.
struct GoldenMismatch {
  Failure failure;
  std::string movement;
};

GoldenMismatch explain(const std::string& file, const std::string& stored, const std::string& text,
                       Space space) {
  const auto differing =
      std::mismatch(stored.begin(), stored.end(), text.begin(), text.end()).first;
  const Place place{file, static_cast<int>(std::count(stored.begin(), differing, '\n') + 1)};
  const auto simply = [&](const std::string& cause) {
    return GoldenMismatch{Failure{place, cause}, cause};
  };

  const Trace golden = parse_trace(stored, file);
  const Trace trace = parse_trace(text, "the trace");
  std::vector<std::string> settings;
  if (golden.detail != trace.detail) {
    settings.push_back(
        fmt::format("the detail is {}, not {}", word(trace.detail), word(golden.detail)));
  }
  if (golden.rate != trace.rate) {
    settings.push_back(
        fmt::format("the tick rate is {}, not {}", trace.rate.per_second, golden.rate.per_second));
  }
  if (golden.end != trace.end) {
    settings.push_back(
        fmt::format("the run ends at {}, not {}", time_text(trace.end), time_text(golden.end)));
  }
  const std::vector<Difference> differences = exact_differences(golden, trace);
  if (differences.empty() && settings.empty()) {
    return simply("the golden holds the same events, but not in the same bytes");
  }
  if (differences.empty()) {
    return simply("the events are the golden's, but now " + join_words(settings, " and "));
  }

  const Difference& first = differences.front();
  const TickRate rate = &first.first() == first.before ? golden.rate : trace.rate;
  GoldenMismatch mismatch{
      {place, "the trace first differs from the golden at " + tick_text(first.first().tick, rate),
       describe_first(differences, most_differences_shown, space)},
      summarise(differences)};
  mismatch.failure.headlines = headlines_of(differences, space);
  for (const std::string& setting : settings) {
    mismatch.failure.details.push_back(setting);
    mismatch.movement += "; " + setting;
  }
  return mismatch;
}

std::optional<GoldenMismatch> compare(const fs::path& golden, const std::string& text, Space space,
                                      ReadAs role) {
  const std::string file = path_text(golden);
  std::error_code unreadable;
  if (!fs::exists(golden, unreadable) && !unreadable) {
    return GoldenMismatch{{{file}, "the golden is missing; --update writes it"}, "new"};
  }
  try {
    const std::string stored = read_trace_text(golden, role);
    if (stored == text) return std::nullopt;
    return explain(file, stored, text, space);
  } catch (const InputError& damage) {
    return GoldenMismatch{{damage.place(), "the golden cannot be read: " + damage.cause()},
                          "the old one could not be read"};
  }
}

}  // namespace

std::optional<Failure> check_golden(const fs::path& golden, const std::string& trace, Space space) {
  const std::optional<GoldenMismatch> mismatch = compare(golden, trace, space, ReadAs::input);
  return mismatch ? std::optional(mismatch->failure) : std::nullopt;
}

std::optional<std::string> update_golden(const fs::path& golden, const std::string& trace,
                                         OutputSet& updates) {
  const std::optional<GoldenMismatch> mismatch =
      compare(golden, trace, Space::sightline, ReadAs::old_output);
  if (!mismatch) return std::nullopt;
  updates.write(golden, trace);
  return mismatch->movement;
}

}  // namespace sightline::inline suite
