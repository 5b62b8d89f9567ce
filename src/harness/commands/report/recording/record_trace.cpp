#include <algorithm>
#include <set>

#include "harness/commands/report/recording/action_recorder.hpp"
#include "harness/commands/report/recording/playbacks.hpp"
#include "harness/trace/played/cover.hpp"

namespace sightline::inline cmd_report {
namespace {

struct TracedPair {
  PairChannels channels;
  Channel words;
  Channel cause;
  std::set<std::string> sights;

  void add(const TraceEvent& event, Instant at) {
    if (event.kind == EventKind::state) {
      channels.state.note(at, word(event.to));
      channels.known.note(at, json_last_known(event.at, event.sense));
      words.note(at, Json::array({word(event.to), event.own_word}));
    } else if (event.kind == EventKind::sight) {
      sights.erase(event.sight);
      if (event.on) sights.insert(event.sight);
      channels.seen.note(at, !sights.empty());
    } else {
      return;
    }
    cause.note(at, event.cause);
  }

  Json json(bool is_of_game) const {
    Json tracks = channels.json();
    if (is_of_game) tracks.update(Json{{"words", words.json()}, {"cause", cause.json()}});
    return tracks;
  }
};

}  // namespace

Instant instant_in(const Scenario& scenario, Nanoseconds time) {
  const TickRate rate = scenario.tick_rate();
  const Ticks nearest{divide_nearest(rate.instant(time).count, billion)};
  const bool is_on_tick = milliseconds(rate.nearest_millisecond(nearest)) == time;
  return std::min(TickRate::instant(scenario.last_tick()),
                  is_on_tick ? TickRate::instant(nearest) : rate.instant(time));
}

PlaybackPlan plan_game_trace(PlaybackKind kind, const std::string& name, const GameTrace& game) {
  PlaybackPlan plan{.kind = kind,
                    .name = name,
                    .trace = game.trace,
                    .tells_states = game.reports.contains(Report::state),
                    .tells_sight = game.reports.contains(Report::sight),
                    .is_of_game = true};
  std::vector<TraceEvent>& events = plan.trace->events;
  events.insert(events.end(), game.within_state.begin(), game.within_state.end());
  std::ranges::stable_sort(events, {}, &TraceEvent::time);
  return plan;
}

RecordedPlayback record_trace(const PlaybackPlan& plan, const Scenario& scenario,
                              const Excerpt& excerpt) {
  std::vector<TracedPair> pairs(excerpt.pairs.size());
  for (TracedPair& pair : pairs) {
    if (plan.tells_sight) pair.channels.seen.note(excerpt.first, false);
    if (!plan.tells_states) continue;
    pair.channels.state.note(excerpt.first, word(State::unknown));
    pair.words.note(excerpt.first, Json::array({word(State::unknown), ""}));
  }
  EventLines lines(scenario, excerpt);
  for (const TraceEvent& event : plan.trace->events) {
    const Instant at = instant_in(scenario, event.time);
    const auto place = excerpt.place_of(actors_of(event, scenario));
    if (at > TickRate::instant(excerpt.last)) continue;
    if (place) pairs[*place].add(event, std::max(TickRate::instant(excerpt.first), at));
    if (plan.is_of_game && event.time.count >= 0) lines.add(event, at);
  }
  ActionRecorder actions(scenario, excerpt);
  for (const TraceEvent& event : plan.trace->behavior)
    actions.add(event, {divide_up(instant_in(scenario, event.time).count, billion)});
  return {.pairs =
              json_array(pairs, [&](const TracedPair& pair) { return pair.json(plan.is_of_game); }),
          .events = lines.json(),
          .behavior = actions.json()};
}

Json record_cover(const Scenario& scenario, ActorPair pair, const Excerpt& excerpt) {
  const ScenarioScene scene(scenario);
  Channel cover;
  for (Ticks tick = excerpt.first; tick <= excerpt.last; tick += Ticks{1}) {
    const Nanoseconds time = scenario.tick_rate().time_up(tick);
    const std::optional<PlayedBody> observer = scene.body(pair.first, time);
    const std::optional<PlayedBody> target = scene.body(pair.second, time);
    const Blockers level = scene.blockers(pair.first, time);
    std::optional<LineHit> hit;
    if (observer && target && hides_all(level, *observer, *target)) {
      hit = level.first_hit(observer->eye_point(),
                            raised(target->pose.feet, {target->height.count / 2}));
    }
    cover.note(tick, hit ? Json::array({level.collision->mesh().objects[hit->object].name,
                                        json_point(hit->at)})
                         : Json());
  }
  return cover.json();
}

}  // namespace sightline::inline cmd_report
