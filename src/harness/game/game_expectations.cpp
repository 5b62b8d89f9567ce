#include "harness/game/game_expectations.hpp"

#include <algorithm>
#include <functional>

namespace sightline::inline game {
namespace {

// What holds of a pair from one event on. An event between two ticks shows on the later.
struct Change {
  Nanoseconds time;
  Ticks tick;
  Ticks earliest;  // The ticks to which the tolerance can move it.
  Ticks latest;
  State state = State::unknown;
  bool is_seen = false;
};
using Changes = std::vector<Change>;

Changes changes_in(const Trace& trace, EventKind kind, const Expectation& wanted,
                   const Scenario& scenario, Nanoseconds tolerance) {
  const auto tick_of = [&](Nanoseconds time) {
    // Times are rounded to the nanosecond, and so a sum of them may be one over.
    return scenario.tick_rate().ticks_up(std::max(time - Nanoseconds{1}, Nanoseconds{}));
  };
  Changes changes;
  int seeing = 0;
  for (const TraceEvent& event : trace.events) {
    if (event.kind != kind || event.observer != scenario.name_of(wanted.observer) ||
        event.target != scenario.name_of(wanted.target))
      continue;
    if (kind == EventKind::sight) {
      seeing += event.on ? 1 : -1;
      if (seeing != (event.on ? 1 : 0)) continue;
      // One sight may take over from another at the same time.
      if (!changes.empty() && changes.back().time == event.time) {
        changes.pop_back();
        continue;
      }
    }
    changes.push_back({event.time, tick_of(event.time), tick_of(event.time - tolerance),
                       tick_of(event.time + tolerance), event.to, event.on});
  }
  return changes;
}

// The reference's last changes may have moved past the end of the game's trace.
void add_overdue(Changes& changes, const Changes& reference, Ticks last) {
  for (std::size_t index = changes.size(); index < reference.size(); ++index) {
    Change overdue = reference[index];
    if (overdue.latest <= last) return;
    overdue.earliest = overdue.tick;
    overdue.tick = overdue.latest;
    changes.push_back(overdue);
  }
}

// A stretch that breaks the expectation is excused only if it can be moved out of the span whole.
std::optional<UnmetExpectation> check_ticks(const Expectation& wanted, Changes changes,
                                            const std::function<Finding(const Change&)>& check) {
  changes.insert(changes.begin(), Change{});
  for (auto from = changes.begin(); from != changes.end();) {
    from = std::find_if(from, changes.end(), check);
    if (from == changes.end() || from->latest > wanted.last) break;
    const auto until = std::find_if_not(from, changes.end(), check);
    if (until == changes.end() || (until->earliest > wanted.first && until->time > from->time)) {
      const Ticks tick = std::max(wanted.first, from->tick);
      while (from + 1 != until && (from + 1)->tick <= tick) ++from;
      if (const Finding finding = check(*from))
        return UnmetExpectation{&wanted, tick, finding->wanted, finding->happened};
    }
    from = until;
  }
  return std::nullopt;
}

std::optional<UnmetExpectation> check_span(const Expectation& wanted, const Changes& changes) {
  const auto before = [&](Ticks Change::* when, Ticks tick) {
    return std::ranges::count_if(changes, [&](const Change& one) { return one.*when < tick; });
  };
  const auto check = [&](std::ptrdiff_t from, std::ptrdiff_t until) {
    std::vector<State> entered;
    for (; from < until; ++from) entered.push_back((changes.begin() + from)->state);
    return check_entered(wanted, entered);
  };
  const Ticks past = wanted.last + Ticks{1};
  const Finding finding = check(before(&Change::tick, wanted.first), before(&Change::tick, past));
  if (!finding) return std::nullopt;
  // Each change near an edge of the span may lie on either side of it.
  for (auto from = before(&Change::latest, wanted.first);
       from <= before(&Change::earliest, wanted.first); ++from) {
    for (auto until = std::max(from, before(&Change::latest, past));
         until <= before(&Change::earliest, past); ++until) {
      if (!check(from, until)) return std::nullopt;
    }
  }
  return UnmetExpectation{&wanted, std::nullopt, finding->wanted, finding->happened};
}

}  // namespace

std::vector<UnmetExpectation> unmet_by_game(const GameTrace& game, const Trace& reference,
                                            const Scenario& scenario, Nanoseconds tolerance) {
  std::vector<UnmetExpectation> all;
  for (const Expectation& wanted : scenario.expectations) {
    if (wanted.target == nobody) continue;
    const auto changes_of = [&](EventKind kind) {
      Changes changes = changes_in(game.trace, kind, wanted, scenario, tolerance);
      add_overdue(changes, changes_in(reference, kind, wanted, scenario, tolerance),
                  scenario.last_tick());
      return changes;
    };
    std::optional<UnmetExpectation> unmet;
    if (game.reports.contains(Report::state)) {
      const Changes states = changes_of(EventKind::state);
      unmet = check_ticks(wanted, states,
                          [&](const Change& change) { return check_state(wanted, change.state); });
      if (!unmet) unmet = check_span(wanted, states);
    }
    if (!unmet && wanted.visible && game.reports.contains(Report::sight)) {
      unmet = check_ticks(wanted, changes_of(EventKind::sight), [&](const Change& now) -> Finding {
        if (wanted.visible == now.is_seen) return std::nullopt;
        return now.is_seen ? Mismatch{"not visible", "the target was seen"}
                           : Mismatch{"visible", "the target was not seen"};
      });
    }
    if (unmet) all.push_back(std::move(*unmet));
  }
  return all;
}

}  // namespace sightline::inline game
