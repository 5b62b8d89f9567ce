#include "harness/game/game_launch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/child_process.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/temp_folder.hpp"
#include "loader/text/text_encoding.hpp"

namespace sightline::inline game {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view job_mark = "{job}";
constexpr std::string_view trace_mark = "{trace}";

std::string with_paths(std::string_view word, const fs::path& job, const fs::path& trace) {
  std::string filled;
  while (!word.empty()) {
    const bool is_job = word.starts_with(job_mark);
    if (is_job || word.starts_with(trace_mark)) {
      filled += path_text(is_job ? job : trace);
      word.remove_prefix((is_job ? job_mark : trace_mark).size());
    } else {
      filled += word.front();
      word.remove_prefix(1);
    }
  }
  return filled;
}

void refuse_shell_operator(std::string_view rest) {
  const std::string_view word = rest.substr(0, rest.find(' '));
  if (word.find_first_of("<>|&;") > (word.starts_with('2') ? 1U : 0U)) return;
  throw InputError(fmt::format(
      "no shell reads the command, so '{}' would not work; put it in a script, or quote it", word));
}

GameTrace read_trace(const fs::path& path, const Scenario& scenario, Nanoseconds latest) {
  const std::string name(trace_mark);  // The path is gone by the time that anyone reads of it.
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) throw InputError({name}, "there is no such file");
  return parse_game_trace(decode_text(read_file(path, 2048 * mebibyte), name), name, scenario,
                          latest);
}

}  // namespace

std::vector<std::string> split_game_command(const std::string& command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t index = 0; index < command.size(); ++index) {
    const char letter = command[index];
    if (quote == 0 && (letter == ' ' || letter == '\t' || letter == '\n')) {
      in_word = false;
      continue;
    }
    if (!in_word) {
      refuse_shell_operator(std::string_view(command).substr(index));
      words.emplace_back();
      in_word = true;
    }
    if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw InputError(fmt::format("a quote ({}) is not closed", quote));
  for (const std::string_view mark : {job_mark, trace_mark}) {
    const auto has_mark = [&](const std::string& word) {
      return word.find(mark) != std::string::npos;
    };
    if (!words.empty() && std::any_of(words.begin() + 1, words.end(), has_mark)) continue;
    throw InputError(
        fmt::format("the command's arguments need {}, as in 'my-game {{job}} {{trace}}'", mark));
  }
  return words;
}

std::variant<GameTrace, GameFault> launch_game(const GameOptions& game, const Scenario& scenario,
                                               const JobWriter& job, FrameRate rate) {
  const TempFolder folder;  // New, so that no trace can be left over from another launch.
  const fs::path job_path = folder.path() / "job.json";
  const fs::path trace_path = folder.path() / "trace.jsonl";

  AtomicFile job_file(job_path);
  const Nanoseconds last_frame =
      job.write(rate, [&](std::string_view text) { job_file.write(text); });
  job_file.commit();

  std::vector<std::string> words = split_game_command(game.command);
  for (std::string& word : words) word = with_paths(word, job_path, trace_path);
  const std::int64_t shares =
      std::max<std::int64_t>(1, divide_up(scenario.duration.count, seconds(600).count));
  const ChildResult child = run_child(words, std::chrono::nanoseconds(game.timeout.count * shares));
  if (!child.fault.empty()) return GameFault{rate, "the game " + child.fault, child.output};
  try {
    return read_trace(trace_path, scenario, last_frame + game.tolerance);
  } catch (const InputError& error) {
    return GameFault{rate, std::string("the game left no valid trace: ") + error.what(),
                     child.output};
  }
}

}  // namespace sightline::inline game
