#include "harness/game/game_golden.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "harness/trace/headlines.hpp"
#include "harness/trace/phrases.hpp"
#include "harness/trace/trace_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline game {
namespace {

constexpr std::size_t most_recorded_differences = 8;

bool differ_in_particulars(const TraceEvent& before, TraceEvent after) {
  if (before.at && after.at && within(*before.at, *after.at, {2 * thousand})) after.at = before.at;
  return !changed_particulars(before, after).empty();
}

}  // namespace

std::vector<std::string> recorded_differences(const std::string& first, const std::string& second,
                                              const GameConventions& conventions,
                                              Nanoseconds allowance,
                                              std::vector<Headline>* headlines) {
  if (first == second) return {};
  const GameTrace old_game = parse_game_trace(first, "the golden", conventions);
  const GameTrace new_game = parse_game_trace(second, "the trace", conventions);
  if (old_game.reports != new_game.reports) {
    return {fmt::format("it reports {}, and not {}", join_words(new_game.reports, " and "),
                        join_words(old_game.reports, " and "))};
  }
  const Trace before = whole_trace(old_game);
  const Trace after = whole_trace(new_game);
  const Nanoseconds allowed = allowance + milliseconds(1);
  std::vector<Difference> differences =
      line_up_all(before, after, [&](const TraceEvent& /*event*/) { return allowed; });
  std::erase_if(differences, [&](const Difference& pair) {
    if (!pair.is_matched())
      return allowance.count > 0 && pair.event().time > before.end - allowance;
    return std::abs(pair.shift().count) <= allowed.count &&
           (allowance.count > 0 || !differ_in_particulars(*pair.before, *pair.after));
  });
  if (headlines != nullptr) *headlines = headlines_of(differences, conventions.space);
  return describe_first(differences, most_recorded_differences, conventions.space);
}

GameGolden::GameGolden(const std::filesystem::path& path, GameConventions conventions, ReadAs role)
    : file_(path_text(path)), conventions_(std::move(conventions)) {
  std::error_code unreadable;
  exists_ = std::filesystem::exists(path, unreadable) || unreadable;
  if (!exists_) return;
  bool is_ours = false;
  try {
    text_ = read_trace_text(path, role);
    rate_ = parse_game_trace(text_, file_, conventions_).rate;
    is_ours = !is_game_trace(text_, file_);
    if (!rate_) throw InputError({file_, 1}, "it does not say at which 'fps' it was recorded");
  } catch (const InputError& error) {
    damage_ = error;
  }
  if (is_ours) {
    throw InputError(
        {file_}, "a golden of the model's is where the game's belongs; rename a file or a case");
  }
}

std::optional<Failure> GameGolden::check(const std::string& text) const {
  if (!exists_) return Failure{{file_}, "the game's golden is missing; --update writes it"};
  if (damage_)
    return Failure{damage_->place(), "the game's golden cannot be read: " + damage_->cause()};
  std::vector<Headline> headlines;
  std::vector<std::string> lines = recorded_differences(text_, text, conventions_, {}, &headlines);
  if (lines.empty()) return std::nullopt;
  const auto differing = std::ranges::mismatch(text_, text).in1;
  return Failure{.place = {file_, static_cast<int>(std::count(text_.begin(), differing, '\n') + 1)},
                 .summary = "the game differs from its golden; --update records it anew",
                 .details = std::move(lines),
                 .rates = {*rate_},
                 .headlines = std::move(headlines)};
}

}  // namespace sightline::inline game
