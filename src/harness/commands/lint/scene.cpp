// Parts of a scenario that can have no effect.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "harness/commands/lint/checks.hpp"
#include "harness/scenario/play/replay.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_lint {
namespace {

Place place_of_actor(const Field& top, const Scenario& scenario, ActorId actor) {
  const Field actors = top.require("actors");
  return actors.find(scenario.name_of(actor)).value_or(actors).place();
}

Micrometres longest_sense(const Archetype& archetype) {
  Micrometres reach = archetype.hearing ? archetype.hearing->rings.back().range : Micrometres{};
  for (const SightPolicy& sight : archetype.sights) reach = std::max(reach, sight.lose_reach());
  return reach;
}

std::string why_no_targets(const Scenario& scenario, ActorId observer) {
  const ActorSpec& watcher = scenario.actors[observer].spec;
  if (scenario.actors.size() == 1) return "it is the only actor";
  const ActorSpec& other = scenario.actors[observer == 0 ? 1 : 0].spec;
  return fmt::format("it detects [{}], and its team '{}' is {} to team '{}' of '{}'",
                     join_words(scenario.archetype_of(observer).detects), watcher.team,
                     word(scenario.policy->attitude(watcher.team, other.team)), other.team,
                     other.name);
}

void check_targets(const Field& top, const Scenario& scenario, Warnings& warnings) {
  // Two of each team stand for it, since an actor is not its own target.
  std::map<std::string, std::vector<const ActorSpec*>> teams;
  for (const Actor& actor : scenario.actors) {
    auto& members = teams[actor.spec.team];
    if (members.size() < 2) members.push_back(&actor.spec);
  }
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    const ActorSpec& spec = scenario.actors[actor].spec;
    // An archetype with no sense may only lend its body to a target.
    if (!spec.archetype) continue;
    const Archetype& archetype = scenario.archetype_of(actor);
    if (archetype.sights.empty() && !archetype.hearing && !archetype.touch) continue;
    const auto holds_a_target = [&](const auto& team) {
      return forms_pair(*scenario.policy, spec, *team.second.front()) ||
             forms_pair(*scenario.policy, spec, *team.second.back());
    };
    if (std::any_of(teams.begin(), teams.end(), holds_a_target)) continue;
    const auto may_be_a_target = [&](const Actor& other) {
      return scenario.may_pair(actor, static_cast<ActorId>(&other - scenario.actors.data()));
    };
    const bool may_change = !scenario.cues.empty() || !archetype.notices_disabled.empty();
    if (may_change && std::ranges::any_of(scenario.actors, may_be_a_target)) continue;
    warnings.push_back(
        {Lint::no_targets, place_of_actor(top, scenario, actor),
         fmt::format("'{}' has no targets: {}", spec.name, why_no_targets(scenario, actor)),
         "add an actor of another team, or change the teams, attitudes or detects"});
  }
}

// Positions pasted from an engine put everyone a hundred times too far apart.
void check_scale(const Field& top, const Scenario& scenario, Warnings& warnings) {
  constexpr std::size_t most_keyframes = 2000;  // The search is quadratic.
  std::vector<std::pair<ActorId, Point>> places;
  Micrometres reach;
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    for (const auto& keyframe : scenario.actors[actor].motion.position) {
      places.emplace_back(actor, keyframe.value);
    }
    if (!scenario.actors[actor].spec.archetype) continue;
    reach = std::max(reach, longest_sense(scenario.archetype_of(actor)));
  }
  if (reach.count == 0 || places.size() > most_keyframes || !scenario.damage.empty()) return;
  if (!scenario.noises.empty() || scenario.actors.size() < 2) return;
  const Micrometres far = std::max(metres(100), reach * 5);
  for (const auto& [actor, at] : places) {
    for (const auto& [other, there] : places) {
      if (actor != other && within(at, there, far)) return;
    }
  }
  warnings.push_back(
      {Lint::centimetres, place_of_actor(top, scenario, 0),
       fmt::format("all actors stand over {}m apart, and no sense reaches past {}m; the positions "
                   "look like centimetres",
                   decimal_text(far.count, 6), decimal_text(reach.count, 6)),
       "write them in metres, or with their unit, as in [250cm, 0]"});
}

void check_stimuli(const Field& top, const Scenario& scenario, Warnings& warnings) {
  const TickRate rate = scenario.tick_rate();
  for (const std::string_view key : {"noises", "damage", "script"}) {
    const std::optional<Field> list = top.find(key);
    for (const Field& item : list && list->is_list() ? list->items() : std::vector<Field>{}) {
      if (item.find("log")) continue;
      const Field time = item.require("t");
      const Ticks tick = rate.ticks_up(time.number<Nanoseconds>(any_span));
      if (tick <= scenario.last_tick()) continue;
      warnings.push_back(
          {Lint::after_end, time.place(),
           fmt::format("this {} falls on {}, but the run ends on {}, so it never happens",
                       key == "noises" ? "noise" : key, tick_text(tick, rate),
                       tick_text(scenario.last_tick(), rate)),
           "move it earlier, or lengthen duration"});
    }
  }
}

// Plays the scenario with every sight sampled on each tick, to see what the real samples miss.
void check_glimpses(const Field& top, const Scenario& scenario, Warnings& warnings) {
  const TickRate rate = scenario.tick_rate();
  Policy watchful = *scenario.policy;
  bool any_slow = false;
  for (Archetype& archetype : watchful.archetypes) {
    for (SightPolicy& sight : archetype.sights) {
      any_slow = any_slow || sight.interval_ticks(rate) > Ticks{1};
      sight.interval = {};
    }
  }
  if (!any_slow) return;
  Scenario every_tick = scenario;
  every_tick.policy = std::make_shared<Policy>(std::move(watchful));

  std::map<std::tuple<ActorId, ActorId, std::uint32_t>, Ticks> visible_since;
  std::set<const SightPolicy*> told;
  for (Replay replay(every_tick); replay.next_tick();) {
    for (const Event& event : replay.simulation().events()) {
      const auto* flip = std::get_if<SightFlipped>(&event.what);
      if (flip == nullptr) continue;
      Ticks& since = visible_since[{event.observer, event.target, flip->sight}];
      if (flip->visible) since = event.tick;
      const SightPolicy& sight = scenario.archetype_of(event.observer).sights[flip->sight];
      const Ticks interval = sight.interval_ticks(rate);
      const Ticks offset{replay.simulation().sample_clock(event.observer).offset};
      const Ticks next_sample =
          interval * divide_up((since + offset).count, interval.count) - offset;
      if (flip->visible || next_sample < event.tick || !told.insert(&sight).second) continue;
      warnings.push_back(
          {Lint::missed_glimpse, place_of_actor(top, scenario, event.target),
           fmt::format("'{}' is in view of '{}' from {} to {}, between two samples of sight '{}', "
                       "whose interval is {}",
                       scenario.name_of(event.target), scenario.name_of(event.observer),
                       time_text(since, rate), time_text(event.tick, rate), sight.name,
                       time_text(interval, rate)),
           fmt::format("shorten the interval to {} or less, or lengthen the glimpse",
                       time_text(event.tick - since, rate))});
    }
  }
}

}  // namespace

void lint_scene(const Field& top, const Scenario& scenario, Warnings& warnings) {
  for (const Field& actor : top.require("actors").entries()) {
    if (const auto body = actor.find("body")) lint_body(*body, warnings);
  }
  check_targets(top, scenario, warnings);
  check_scale(top, scenario, warnings);
  check_stimuli(top, scenario, warnings);
  check_glimpses(top, scenario, warnings);
}

}  // namespace sightline::inline cmd_lint
