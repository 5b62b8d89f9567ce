#include "harness/commands/mutate/mutate_report.hpp"

#include <fmt/format.h>

#include "harness/commands/test/test_report.hpp"
#include "harness/platform/shell_word.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_mutate {

std::string mutation_report(const std::vector<MutantResult>& results) {
  std::string left_out;
  std::string survivors;
  std::string not_varied;
  std::int64_t mutants = 0;
  for (const auto& [mutation, fate, note, certified_by] : results) {
    if (fate == Fate::not_varied) {
      not_varied += fmt::format("  {}\n", to_string(mutation.place));
      continue;
    }
    ++mutants;
    const std::string heading =
        fmt::format("  {}: {}\n", to_string(mutation.place), mutation.text());
    if (fate == Fate::left_out) left_out += fmt::format("{}    {}\n", heading, note);
    if (fate != Fate::survived) continue;
    survivors += fmt::format("{}    add {}\n", heading, note);
    if (certified_by.empty()) continue;
    survivors += fmt::format("    or take {} from: sightline certify {} --emit DIR\n", certified_by,
                             shell_word(mutation.place.file));
  }
  std::string text;
  if (!left_out.empty())
    text += "Left out, as no scenario could tell them apart:\n" + left_out + '\n';
  if (!survivors.empty()) text += "Survivors:\n" + survivors + '\n';
  if (!not_varied.empty()) {
    text += "Keys under `behavior` are not varied, so the score is for perception only, in:\n" +
            not_varied + '\n';
  }
  const Score score = score_of(results);
  return text + fmt::format("{}: {} noticed, {} survived, {} left out\n",
                            counted(mutants, "mutant"), score.noticed, score.survived,
                            mutants - score.noticed - score.survived);
}

}  // namespace sightline::inline cmd_mutate
