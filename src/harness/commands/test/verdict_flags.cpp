#include "harness/commands/test/verdict_flags.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/game/game_check.hpp"
#include "harness/platform/files.hpp"
#include "loader/text/suggestion.hpp"

namespace sightline::inline cmd_test {
namespace {

std::set<GameVerdict> parse_verdicts(const std::string& text) {
  std::set<GameVerdict> verdicts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    start = std::min(end, text.find_first_not_of(' ', start));
    const std::string name = text.substr(start, end - start);
    const std::optional<GameVerdict> verdict = from_word<GameVerdict>(name);
    if (!verdict) throw InputError(unknown_name("verdict", name, all_words<GameVerdict>));
    verdicts.insert(*verdict);
    start = end + 1;
  }
  return verdicts;
}

}  // namespace

std::vector<Option> with_verdict_options(std::vector<Option> options) {
  options = with_game_options(std::move(options));
  options.insert(
      options.end(),
      {{"--verdicts", "LIST", "Of rates, golden, promises and model (default: all that apply)"},
       {"--requirements", "FILE", "The promises that the game must keep"}});
  return options;
}

SuiteOptions verdict_flags(const Arguments& arguments) {
  const Project project = project_flag(arguments);
  SuiteOptions options{.game = game_flags(arguments, project)};
  options.rates = game_rates_flag(arguments, project, options.game);
  const std::optional<std::string> flagged = arguments.find("--requirements");
  options.requirements_file = flagged ? path_from_utf8(*flagged) : project.requirements;
  if (!options.game) {
    for (const std::string flag : {"--verdicts", "--requirements"}) {
      if (arguments.has(flag)) throw InputError(flag + ": this needs --game");
    }
    return options;
  }
  GameOptions& game = *options.game;
  game.verdicts = parse_flag(arguments, "--verdicts", parse_verdicts).value_or(project.verdicts);
  game.verdicts_are_named = !game.verdicts.empty();
  if (game.verdicts.empty()) {
    game.verdicts = {GameVerdict::rates, GameVerdict::golden, GameVerdict::promises,
                     GameVerdict::model};
  }
  game.may_be_random = project.findings.contains(std::string(not_repeatable_finding));
  if (options.requirements_file && game.verdicts.contains(GameVerdict::promises))
    options.requirements = load_requirements(*options.requirements_file, project.conventions.space);
  return options;
}

}  // namespace sightline::inline cmd_test
