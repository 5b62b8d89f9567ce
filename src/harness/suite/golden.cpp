#include "harness/suite/golden.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/trace/phrases.hpp"
#include "harness/trace/trace_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_differences_shown = 8;

fs::path absolute_folder(const fs::path& folder) {
  // POSIX keeps a separator at the end, and Windows drops it.
  const fs::path whole = fs::absolute(folder / ".").lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

std::optional<fs::path> nearest_scenarios(fs::path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() == "scenarios") return folder;
  }
  return std::nullopt;
}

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

fs::path golden_folder(const fs::path& folder) {
  const fs::path whole = absolute_folder(folder);
  const std::optional<fs::path> scenarios = nearest_scenarios(whole);
  const fs::path golden = scenarios ? absolute_folder(scenarios->parent_path() / "golden" /
                                                      whole.lexically_relative(*scenarios))
                                    : whole / "golden";
  return folder.is_absolute() ? golden : golden.lexically_proximate(fs::current_path());
}

bool is_under_scenarios(const fs::path& folder) {
  return nearest_scenarios(absolute_folder(folder)).has_value();
}

fs::path golden_path(const fs::path& scenario, const std::string& case_name) {
  const std::string name =
      path_text(scenario.stem()) + (case_name.empty() ? "" : ".") + case_name + ".jsonl";
  return golden_folder(scenario.parent_path()) / path_from_utf8(name);
}

fs::path game_golden_path(fs::path golden) {
  return golden.replace_extension(".game.jsonl");
}

bool lies_among_goldens(const fs::path& file) {
  if (file.extension() != ".jsonl") return false;
  const fs::path own_folder = absolute_folder(fs::absolute(file).parent_path());
  std::error_code absent;
  for (fs::path folder = own_folder; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() != "golden") continue;
    // Outside `scenarios`, a golden is named after a file beside its folder.
    const fs::path beside = folder.parent_path();
    if (fs::is_directory(beside / "scenarios", absent)) return true;
    if (folder != own_folder) continue;
    for (fs::path stem = file.filename(); stem.has_extension();) {
      stem = stem.stem();
      for (const char* ending : {".yaml", ".yml"}) {
        if (fs::exists((beside / stem).concat(ending), absent)) return true;
      }
    }
  }
  return false;
}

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
