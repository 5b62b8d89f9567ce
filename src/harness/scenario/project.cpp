#include "harness/scenario/project.hpp"

#include <fmt/format.h>

#include "loader/text/suggestion.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline scenario {

State GameConventions::state_of(const std::string& name) const {
  if (const auto own = states.find(name); own != states.end()) return own->second;
  std::vector<std::string_view> known(all_words<State>.begin(), all_words<State>.end());
  for (const auto& [own, state] : states) {
    if (lower_case(own) == lower_case(name)) return state;
    known.emplace_back(own);
  }
  if (const auto ours = from_word<State>(lower_case(name))) return *ours;
  throw InputError(fmt::format(
      "{} (sightline.yaml names a game's own states, as in 'states: {{detected: [{:.60}]}}')",
      unknown_name("state", name, known), name));
}

}  // namespace sightline::inline scenario
