#include "harness/game/game_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/core/error.hpp"

namespace sightline::inline game {
namespace {

void refuse_shell_operator(std::string_view rest) {
  const std::string_view word = rest.substr(0, rest.find(' '));
  if (word.find_first_of("<>|&;") > (word.starts_with('2') ? 1U : 0U)) return;
  throw InputError(fmt::format(
      "no shell reads the command, so '{}' would not work; put it in a script, or quote it", word));
}

std::vector<std::string> split_command(const std::string& command) {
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
  return words;
}

}  // namespace

GameCommand::GameCommand(const std::string& text) : words_(split_command(text)) {
  if (takes_many_jobs() && (has(job_mark) || has(trace_mark)))
    throw InputError("{jobs} lists every job and trace, so leave out {job} and {trace}");
  for (const std::string_view mark : {job_mark, trace_mark}) {
    if (takes_many_jobs() || has(mark)) continue;
    throw InputError(fmt::format(
        "the command's arguments need {}, as in 'my-game {{job}} {{trace}}'; or else {{jobs}}",
        mark));
  }
}

bool GameCommand::has(std::string_view mark) const {
  return !words_.empty() && std::any_of(words_.begin() + 1, words_.end(), [&](const auto& word) {
    return word.find(mark) != std::string::npos;
  });
}

std::vector<std::string> GameCommand::words_with(
    const std::map<std::string_view, std::string>& marks) const {
  std::vector<std::string> words;
  for (std::string_view rest : words_) {
    std::string& word = words.emplace_back();
    while (!rest.empty()) {
      const auto mark =
          std::ranges::find_if(marks, [&](const auto& one) { return rest.starts_with(one.first); });
      word += mark == marks.end() ? rest.substr(0, 1) : mark->second;
      rest.remove_prefix(mark == marks.end() ? 1 : mark->first.size());
    }
  }
  return words;
}

}  // namespace sightline::inline game
