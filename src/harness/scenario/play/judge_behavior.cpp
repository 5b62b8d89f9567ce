#include "harness/scenario/play/judge_behavior.hpp"

#include <algorithm>

#include "runtime/behavior/body/threat.hpp"
#include "runtime/core/text.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline scenario {
namespace {

// "fight" names every mode of its subgraph too.
bool names_mode(const std::string& name, const ModePath& path) {
  return (path.text() + '/').starts_with(name + '/');
}

// A change within the named mode does not enter it, but starting it again does.
bool enters_mode(const std::string& name, const ModeChanged& change) {
  const auto depth = static_cast<std::size_t>(std::ranges::count(name, '/'));
  return names_mode(name, change.to) && depth >= change.kept;
}

template <class Value, class Text>
Finding check_band(std::string_view what, const std::optional<Band<Value>>& band, Value value,
                   const Text& text) {
  if (!band || (band->low <= value && value <= band->high)) return std::nullopt;
  const std::string wanted = band->low == band->high
                                 ? text(band->low)
                                 : "from " + text(band->low) + " to " + text(band->high);
  return Mismatch{std::string(what) + ' ' + wanted, "it was " + text(value)};
}

std::string count_text(std::int64_t count) {
  return std::to_string(count);
}

Finding check_standing(const BehaviorChecks& wanted, ActorId actor, std::span<const Pose> poses,
                       Space space) {
  const Point feet = poses[actor].feet;
  if (wanted.at && !within(feet, *wanted.at->at, wanted.at->within)) {
    return Mismatch{"it within " + margin_text(wanted.at->within, space) + " of " +
                        point_text(*wanted.at->at, space),
                    "it stood at " + point_text(feet, space)};
  }
  if (wanted.other == nobody) return std::nullopt;
  const Pose& other = poses[wanted.other];
  if (Finding finding =
          check_band("a distance", wanted.distance, to_micrometres(distance(feet, other.feet)),
                     [&](Micrometres length) { return length_text(length, space); })) {
    return finding;
  }
  return check_band(
      "an angle off the target's facing", wanted.off_facing, angle_off_facing(other, feet),
      [](Nanodegrees angle) { return thousandths_text(angle.count / million) + " deg"; });
}

Finding check_doing(const BehaviorChecks& wanted, ActorId actor,
                    const BehaviorSystem& behavior_system, TickRate rate) {
  const auto is_its_mode = [&](const std::string& name) {
    return names_mode(name, behavior_system.mode(actor));
  };
  if (!wanted.mode.empty() && std::none_of(wanted.mode.begin(), wanted.mode.end(), is_its_mode)) {
    return Mismatch{"mode " + join_words(wanted.mode, " or "),
                    "the mode was " + behavior_system.mode(actor).text()};
  }
  const std::string action(behavior_system.action(actor).empty() ? "none"
                                                                 : behavior_system.action(actor));
  if (!wanted.action.empty() && std::ranges::count(wanted.action, action) == 0) {
    return Mismatch{"action " + join_words(wanted.action, " or "), "the action was " + action};
  }
  const bool elsewhere = wanted.other != nobody &&
                         behavior_system.role(actor) != CombatRole::none &&
                         wanted.other != behavior_system.state().agents[actor].role_target;
  if (!wanted.role.empty() &&
      std::ranges::count(wanted.role, elsewhere ? CombatRole::none : behavior_system.role(actor)) ==
          0) {
    return Mismatch{"role " + join_words(wanted.role, " or "),
                    "the role was " + std::string(word(behavior_system.role(actor))) +
                        (elsewhere ? ", but against another target" : "")};
  }
  if (Finding finding =
          check_band("health", wanted.health, behavior_system.health(actor), count_text)) {
    return finding;
  }
  return check_band("threat", wanted.threat,
                    threat_level(behavior_system.state().agents[actor].threat, rate),
                    [](Billionths level) { return decimal_text(level.count, 9); });
}

template <class Count>
Finding check_counts(std::string_view verb, const std::vector<NameCount>& wanted,
                     const std::string& history, const Count& count) {
  for (const auto& [name, times] : wanted) {
    const std::int64_t found = count(name);
    if (times.low <= found && found <= times.high) continue;
    std::string goal = "it to ";
    goal.append(verb).append(" ").append(name);
    if (times.high == INT64_MAX) return Mismatch{goal, history};
    if (times.low != times.high) goal.append(" ").append(count_text(times.low)).append(" to");
    return Mismatch{goal.append(" ").append(counted(times.high, "time")), history};
  }
  return std::nullopt;
}

}  // namespace

std::string margin_text(Micrometres margin, Space space) {
  // Most pixels are no whole number of micrometres.
  const std::int64_t step = counts_pixels(space) ? 10'000 : 1;
  return decimal_text(divide_nearest(in_units(margin, space), step) * step, 6)
      .append(" ")
      .append(length_unit(space));
}

Finding observe_behavior(const Expectation& expectation, const Scenario& scenario, Replay& replay,
                         BehaviorTally& tally) {
  const BehaviorChecks& wanted = *expectation.behavior;
  const ActorId actor = expectation.observer;
  Finding finding =
      check_standing(wanted, actor, replay.simulation().state().poses, scenario.space);
  const BehaviorSystem* behavior_system = replay.behavior_system();
  if (finding || behavior_system == nullptr) return finding;

  if (const Stuck* stuck = replay.stuck_watch().find(actor)) {
    tally.was_stuck = true;
    if (wanted.stuck == false)
      return Mismatch{"it not to be stuck", "it was, " + stuck_text(*stuck, scenario)};
  }
  for (const BehaviorEvent& event : behavior_system->events()) {
    if (event.actor != actor) continue;
    if (const auto* change = std::get_if<ModeChanged>(&event.what)) tally.modes.push_back(*change);
    if (const auto* start = std::get_if<ActionStarted>(&event.what)) {
      tally.actions.emplace_back(start->action);
    }
    const auto* hit = std::get_if<HitLanded>(&event.what);
    if (hit != nullptr && !hit->parried &&
        (wanted.other == nobody || wanted.other == event.target)) {
      ++tally.hits;
    }
  }
  return check_doing(wanted, actor, *behavior_system, scenario.tick_rate());
}

Finding check_behavior_span(const BehaviorChecks& wanted, const BehaviorTally& tally) {
  std::vector<std::string> entered;
  entered.reserve(tally.modes.size());
  for (const ModeChanged& change : tally.modes) entered.push_back(change.to.text());
  const std::string modes = "it entered " + (entered.empty() ? "no mode" : join_words(entered));
  const std::string actions =
      "it started " + (tally.actions.empty() ? "no action" : join_words(tally.actions));

  const auto times_entered = [&](const std::string& name) {
    return std::ranges::count_if(tally.modes,
                                 [&](const ModeChanged& one) { return enters_mode(name, one); });
  };
  if (Finding finding = check_counts("enter", wanted.enters, modes, times_entered)) return finding;
  if (wanted.modes && *wanted.modes != entered) {
    return Mismatch{"the modes [" + join_words(*wanted.modes) + "]", modes};
  }
  const auto times_started = [&](const std::string& name) {
    return std::ranges::count(tally.actions, name);
  };
  if (Finding finding = check_counts("start", wanted.starts, actions, times_started))
    return finding;
  if (wanted.actions && *wanted.actions != tally.actions) {
    return Mismatch{"the actions [" + join_words(*wanted.actions) + "]", actions};
  }
  if (wanted.stuck == true && !tally.was_stuck)
    return Mismatch{"it to be stuck", "nothing stopped it"};
  return check_band("a number of hits", wanted.hits, tally.hits, count_text);
}

}  // namespace sightline::inline scenario
