// Puts a game's events back together, in its own words.
#include <map>
#include <tuple>
#include <utility>

#include "harness/trace/game_trace.hpp"

namespace sightline::inline trace {

Trace whole_trace(const GameTrace& game) {
  Trace whole{.rate = game.trace.rate, .end = game.trace.end};
  using Subject = std::tuple<std::string, std::string, EventKind, std::string>;
  std::map<Subject, std::string> said;
  const auto add = [&](TraceEvent event) {
    const bool is_state = event.kind == EventKind::state;
    if (is_state || event.kind == EventKind::sight) {
      if (event.cause.empty()) event.cause = "sight";
      if (is_state && event.own_word.empty()) event.own_word = word(event.to);
      const std::string now = is_state ? event.own_word : std::string(event.on ? "on" : "off");
      const auto [last, is_first] =
          said.try_emplace({event.observer, event.target, event.kind, event.sight}, now);
      const bool says_nothing = is_first ? (is_state ? event.to == State::unknown : !event.on)
                                         : std::exchange(last->second, now) == now;
      if (says_nothing) return;
    }
    whole.events.push_back(std::move(event));
  };
  std::size_t within = 0;
  for (std::size_t index = 0; index <= game.trace.events.size(); ++index) {
    for (; within < game.within_state_at.size() && game.within_state_at[within] <= index; ++within)
      add(game.within_state[within]);
    if (index < game.trace.events.size()) add(game.trace.events[index]);
  }
  return whole;
}

}  // namespace sightline::inline trace
