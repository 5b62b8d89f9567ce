#include "harness/commands/certify/variants/tolerance.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "harness/commands/certify/generator/scenario_edits.hpp"
#include "harness/commands/certify/generator/scene_level.hpp"
#include "harness/reference/reference.hpp"

namespace sightline::inline cmd_certify {
namespace {

bool anybody_walks(const Scenario& scenario, Nanoseconds from, Nanoseconds to) {
  return std::ranges::any_of(scenario.actors, [&](const Actor& actor) {
    const std::vector<Keyframe<Point>>& path = actor.motion.position;
    return std::ranges::adjacent_find(path, [&](const auto& before, const auto& after) {
             return !after.jump && before.value != after.value && before.time < to &&
                    after.time > from;
           }) != path.end();
  });
}

// Gives a new length to each gap between two ticks on which something is stated. Walks keep theirs,
// and so their speed.
Scenario with_gaps(const Scenario& original, const std::function<Ticks(Ticks gap)>& new_length) {
  Scenario scenario = original;
  const TickRate rate = scenario.tick_rate();
  std::map<Ticks, Ticks> moves{{Ticks{}, {}}, {scenario.last_tick(), {}}};
  for_each_time(scenario, [&](Nanoseconds& time) { moves[rate.ticks_up(time)]; });
  for (auto to = moves.begin(), from = to++; to != moves.end(); from = to++) {
    const Ticks gap = to->first - from->first;
    const bool is_walk = anybody_walks(original, rate.time(from->first), rate.time(to->first));
    to->second = from->second + (is_walk ? gap : new_length(gap));
  }
  scenario.duration = rate.time_up(moves[scenario.last_tick()]);
  for_each_time(scenario, [&](Nanoseconds& time) {
    time = moved_to_tick(time, moves[rate.ticks_up(time)], rate);
  });
  return scenario;
}

// For each pair and kind of event, what happens in turn.
using Stories = std::map<std::tuple<std::string, std::string, EventKind, std::string>,
                         std::vector<std::tuple<bool, State, std::string>>>;

Stories stories_of(const Scenario& scenario, LevelCache& levels) {
  Stories stories;
  std::optional<Scenario> whole = completed(scenario);
  if (!whole) return stories;
  load_level(*whole, levels);
  for (const TraceEvent& event : Reference(*whole).play().events) {
    const std::string target = event.kind == EventKind::primary ? "" : event.target;
    stories[{event.observer, target, event.kind, event.sight}].emplace_back(event.on, event.to,
                                                                            event.target);
  }
  return stories;
}

// Whether the same things happen in the same order when every other change comes a margin late.
bool is_robust(const Scenario& scenario, Ticks margin, LevelCache& levels) {
  Scenario longer = scenario;
  longer.duration += seconds(2);  // So that nothing moves past the end.
  const Stories usual = stories_of(longer, levels);
  return std::ranges::all_of(std::array{1, -1}, [&](std::int64_t sign) {
    const auto alternate = [&](Ticks gap) {
      return std::max(Ticks{1}, gap + margin * std::exchange(sign, -sign));
    };
    return stories_of(with_gaps(longer, alternate), levels) == usual;
  });
}

}  // namespace

std::vector<Scenario> paced_for(const Scenario& scenario, Ticks margin, LevelCache& levels) {
  if (margin.count == 0) return {scenario};
  Ticks least = margin * 4;
  for (ActorId id = 0; id < scenario.actors.size(); ++id) {
    if (!scenario.actors[id].spec.archetype) continue;
    for (const SightPolicy& sight : scenario.archetype_of(id).sights) {
      least = std::max(least, margin * 3 + sight.interval_ticks(scenario.tick_rate()));
    }
  }
  const auto at_percent = [&](std::int64_t percent) {
    return with_gaps(scenario, [&](Ticks gap) {
      return Ticks{std::max(gap, least).count * percent / 100 + (percent < 100 ? margin.count : 0)};
    });
  };
  const Scenario plain = at_percent(100);
  if (is_robust(plain, margin, levels)) return {plain};
  std::vector<Scenario> versions;
  for (const auto& percents : {std::array{135, 170, 230, 310}, std::array{80, 65, 55, 50}}) {
    for (const int percent : percents) {
      Scenario version = at_percent(percent);
      if (!is_robust(version, margin, levels)) continue;
      version.file += percent < 100 ? "_quicker" : "_slower";
      versions.push_back(std::move(version));
      break;
    }
  }
  return versions.empty() ? std::vector{plain} : versions;
}

void end_quietly(Scenario& scenario, Ticks margin) {
  if (margin.count == 0) return;
  const TickRate rate = scenario.tick_rate();
  const Ticks room = margin + Ticks{1};
  const Ticks earliest = std::max(scenario.last_tick(), margin * 4);
  const Ticks latest = std::min(earliest + rate.ticks_up(seconds(60)), rate.ticks_down(max_time));
  scenario.duration = rate.time_up(latest);
  Reference model(scenario);
  Ticks end = earliest;
  while (model.now < end + room && !model.finished()) {
    model.step();
    if (!model.events.empty()) end = std::max(end, model.events.back().tick + room);
  }
  scenario.duration = rate.time_up(std::min(end, latest));
}

}  // namespace sightline::inline cmd_certify
