#include "harness/commands/report/recording/excerpt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/trace/phrases.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_report {
namespace {

constexpr std::size_t most_shown_actors = 48;
constexpr std::size_t most_shown_pairs = 40;
// The most values that a playback may hold, were each to change on every tick.
constexpr std::int64_t most_values = 600'000;
constexpr Ticks most_shown_ticks{40'000};

template <class Item>
std::optional<std::size_t> place_in(const std::vector<Item>& sorted, const Item& item) {
  const auto found = std::ranges::lower_bound(sorted, item);
  if (found == sorted.end() || *found != item) return std::nullopt;
  return static_cast<std::size_t>(found - sorted.begin());
}

// A pose for each actor; and for each pair what it knows, and of each sample its verdict and lines.
std::int64_t values_in_a_tick(const Scenario& scenario, const std::set<ActorId>& actors,
                              const std::set<ActorPair>& pairs) {
  std::int64_t values = std::max<std::int64_t>(1, std::ssize(actors));
  for (const auto& [observer, target] : pairs) {
    const std::int64_t points = std::ssize(scenario.actors[target].spec.body.visible_points());
    values += 1;
    for (const SightPolicy& sight : scenario.archetype_of(observer).sights)
      values += divide_up(1 + points, sight.interval_ticks(scenario.tick_rate()).count);
  }
  return values;
}

}  // namespace

std::optional<std::size_t> Excerpt::place_of(ActorId actor) const {
  return place_in(actors, actor);
}

std::optional<std::size_t> Excerpt::place_of(ActorPair pair) const {
  return place_in(pairs, pair);
}

std::optional<std::size_t> Excerpt::first_pair_of(ActorId observer) const {
  const auto pair = std::ranges::lower_bound(pairs, ActorPair{observer, 0});
  return pair != pairs.end() && pair->first == observer ? place_of(*pair) : std::nullopt;
}

Excerpt choose_excerpt(const Scenario& scenario, Ticks focus, std::span<const ActorPair> wanted,
                       std::vector<std::string>& notices) {
  std::set<ActorId> actors;
  std::set<ActorPair> pairs;
  bool lacks_pairs = false;
  const auto add_pair = [&](ActorPair pair) {
    if (pairs.size() < most_shown_pairs) pairs.insert(pair);
    lacks_pairs = lacks_pairs || !pairs.contains(pair);
  };
  for (const auto& [observer, target] : wanted) {
    if (observer == nobody || actors.size() + 2 > most_shown_actors) continue;
    actors.insert(observer);
    if (target == nobody || !scenario.may_pair(observer, target)) continue;
    actors.insert(target);
    add_pair({observer, target});
  }
  for (ActorId id = 0; id < scenario.actors.size() && actors.size() < most_shown_actors; ++id) {
    actors.insert(id);
  }
  for (const ActorId observer : actors) {
    for (const ActorId target : actors) {
      if (observer != target && scenario.may_pair(observer, target)) {
        add_pair({observer, target});
      }
    }
  }
  if (lacks_pairs || actors.size() < scenario.actors.size()) {
    notices.push_back(fmt::format(
        "This is a crowd: the replay shows {} of its {} actors and only {} of its pairs, those "
        "that fail first. The verdict covers them all.",
        actors.size(), scenario.actors.size(), pairs.size()));
  }

  const Ticks end = scenario.last_tick();
  const Ticks length = std::min(
      {end, most_shown_ticks, Ticks{most_values / values_in_a_tick(scenario, actors, pairs)}});
  const Ticks first = std::clamp(focus - Ticks{length.count / 2}, Ticks{}, end - length);
  if (length < end) {
    const TickRate rate = scenario.tick_rate();
    notices.push_back(fmt::format(
        "This run is long: the replay shows {} to {} of its {}. The verdict covers it all.",
        time_text(first, rate), time_text(first + length, rate), time_text(end, rate)));
  }
  return {{actors.begin(), actors.end()}, {pairs.begin(), pairs.end()}, first, first + length};
}

ActorPair actors_of(const TraceEvent& event, const Scenario& scenario) {
  return {scenario.find_actor(event.observer).value_or(nobody),
          scenario.find_actor(event.target).value_or(nobody)};
}

Json json_place(std::optional<std::size_t> place) {
  return place ? Json(*place) : Json();
}

void EventLines::add(const TraceEvent& event, Instant at, const std::string& more) {
  const auto is_shown = [&](ActorId actor) { return actor == nobody || excerpt_.place_of(actor); };
  const auto [observer, target] = actors_of(event, scenario_);
  if (!excerpt_.holds({at.count / billion}) || !is_shown(observer) || !is_shown(target)) return;
  if (lines_.size() < most) {
    lines_.push_back(Json::array(
        {json_ticks(at), headline(event), particulars(event, scenario_.space) + more,
         json_place(excerpt_.place_of(observer)), json_place(excerpt_.place_of(target))}));
  } else if (left_out_++ == 0) {
    first_left_out_ = at;
  }
}

Json EventLines::json() const {
  std::vector<Json> lines = lines_;
  if (left_out_ > 0) {
    lines.push_back(Json::array({json_ticks(first_left_out_),
                                 "The list leaves out " + counted(left_out_, "event"),
                                 "sightline run prints them all", Json(), Json()}));
  }
  return json_array(lines);
}

}  // namespace sightline::inline cmd_report
