#include "harness/commands/report/recording/recording.hpp"

#include <algorithm>
#include <cstdint>

#include "harness/commands/report/recording/playbacks.hpp"
#include "harness/coverage/storeys.hpp"
#include "harness/platform/files.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_report {
namespace {

Json space_json(Space space) {
  const auto axis_json = [&](Point axis) {
    const Point written = to_space(axis, space);
    return Json::array({written.x, written.y, written.z});
  };
  return Json{
      {"axes", json_array(std::array<Point, 3>{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, axis_json)},
      {"unit", 1000.0 / space.units_per_metre},
      {"unitName", length_unit(space)}};
}

Json storey_json(const Storey& storey) {
  return Json{{"from", storey.from == INT64_MIN ? Json() : Json(millimetres_of({storey.from}))},
              {"lowest", millimetres_of(storey.lowest)},
              {"highest", millimetres_of(storey.highest)},
              {"floor", millimetres_of(storey.floor)}};
}

// Beyond this a run gets no more frame rates that pass.
constexpr std::size_t most_playback_bytes = 8 * mebibyte;

// Those of actors that are not shown have no observer.
Json expectations_json(const Scenario& scenario, const RunSurvey& survey, const Excerpt& excerpt) {
  std::size_t index = 0;
  return json_array(scenario.expectations, [&](const Expectation& wanted) {
    const bool has_lane =
        wanted.target == nobody || excerpt.place_of(ActorPair{wanted.observer, wanted.target});
    const bool is_shown = has_lane && wanted.first <= excerpt.last && wanted.last >= excerpt.first;
    return Json{
        {"observer", json_place(is_shown ? excerpt.place_of(wanted.observer) : std::nullopt)},
        {"target", json_place(excerpt.place_of(wanted.target))},
        {"first", wanted.first.count},
        {"last", wanted.last.count},
        {"text", survey.expectations.at(index++)}};
  });
}

Json playback_json(const PlaybackPlan& plan, const RecordedPlayback& recorded,
                   const Excerpt& excerpt) {
  const auto difference_json = [&](const PlaybackDifference& difference) {
    const std::optional<PairMoment>& moment = difference.moment;
    return Json{{"actor", json_place(moment ? excerpt.place_of(moment->pair.first) : std::nullopt)},
                {"tick", moment ? json_ticks(moment->at) : Json()},
                {"pair", json_place(moment ? excerpt.place_of(moment->pair) : std::nullopt)},
                {"text", difference.text}};
  };
  const auto unmet_json = [](const auto& unmet) {
    return Json::array({unmet.first, json_ticks(unmet.second)});
  };
  return Json{{"name", plan.name},
              {"kind", word(plan.kind)},
              {"fails", plan.fails},
              {"tellsBehavior", !plan.trace || plan.trace->scope().has_value()},
              {"differences", json_array(plan.differences, difference_json)},
              {"game", plan.is_of_game ? Json{{"events", recorded.events},
                                              {"unmet", json_array(plan.unmet, unmet_json)}}
                                       : Json()},
              {"pairs", recorded.pairs},
              {"world", recorded.world},
              {"behavior", recorded.behavior}};
}

// The pair itself, or else its observer's first.
std::size_t nearest_pair(const Excerpt& excerpt, ActorPair pair) {
  return excerpt.place_of(pair).value_or(excerpt.first_pair_of(pair.first).value_or(0));
}

struct RecordedPlaybacks {
  std::vector<Json> json;
  Json events;  // The reference's.
  std::vector<std::string> left_out;
};

RecordedPlaybacks record_playbacks(const RunSurvey& survey, const Scenario& scenario,
                                   const Excerpt& excerpt, Chunks& chunks) {
  RecordedPlaybacks playbacks;
  std::size_t bytes = 0;
  for (const PlaybackPlan& plan : survey.playbacks) {
    RecordedPlayback recorded;
    if (plan.trace) {
      recorded = record_trace(plan, scenario, excerpt);
    } else if (plan.is_replayed && !plan.fails && bytes > most_playback_bytes) {
      playbacks.left_out.push_back(plan.name);
      continue;
    } else if (plan.is_replayed) {
      recorded = record_replay(scenario, {plan.rate}, excerpt, chunks);
    }
    if (plan.kind == PlaybackKind::actual) playbacks.events = recorded.events;
    bytes += json_text(playbacks.json.emplace_back(playback_json(plan, recorded, excerpt))).size();
  }
  return playbacks;
}

// Where a game fails, of the pair that the page opens with.
Json cover_json(const Scenario& scenario, const RunSurvey& survey, const Excerpt& excerpt) {
  const auto is_failing_game = [](const PlaybackPlan& plan) {
    return plan.is_of_game && plan.fails;
  };
  if (!excerpt.place_of(survey.opening.pair) ||
      std::ranges::none_of(survey.playbacks, is_failing_game))
    return Json::array();
  return record_cover(scenario, survey.opening.pair, excerpt);
}

}  // namespace

RunRecording Recorder::record(const Scenario& scenario, const RunSurvey& survey) {
  RunRecording recording{scenario.description};
  std::vector<std::string>& notices = recording.notices;
  const Excerpt excerpt =
      choose_excerpt(scenario, {survey.opening.at.count / billion}, survey.notable, notices);
  const RecordedPlaybacks playbacks = record_playbacks(survey, scenario, excerpt, chunks_);
  if (!playbacks.left_out.empty()) {
    notices.push_back("These passed, and are left out for their size: " +
                      join_words(playbacks.left_out) + ". Choose among them with --fps.");
  }
  const auto actor_json = [&](ActorId actor) {
    const ActorSpec& spec = scenario.actors[actor].spec;
    return Json{{"name", spec.name}, {"kind", spec.archetype ? "observer" : word(spec.kind)}};
  };
  const auto pair_json = [&](ActorPair pair) {
    return Json::array(
        {json_place(excerpt.place_of(pair.first)), json_place(excerpt.place_of(pair.second))});
  };
  const auto door_json = [](const Door& door) {
    return Json::array({door.object, door.npcs_open.has_value()});
  };
  recording.replay =
      Json{{"rate", scenario.tick_rate().per_second},
           {"space", space_json(scenario.space)},
           {"clock", json_decimal(survey.clock_start.count / million, 3)},
           {"reference", survey.shows_reference},
           {"first", excerpt.first.count},
           {"last", excerpt.last.count},
           {"opening", Json{{"tick", json_ticks(survey.opening.at)},
                            {"pair", json_place(nearest_pair(excerpt, survey.opening.pair))}}},
           {"mesh", level_chunks_.mesh(scenario.level, notices)},
           {"navmesh", level_chunks_.navmesh(scenario.level)},
           {"storeys", json_array(find_storeys(scenario), storey_json)},
           {"doors", json_array(scenario.doors, door_json)},
           {"actors", json_array(excerpt.actors, actor_json)},
           {"pairs", json_array(excerpt.pairs, pair_json)},
           {"expectations", expectations_json(scenario, survey, excerpt)},
           {"cover", cover_json(scenario, survey, excerpt)},
           {"events", playbacks.events},
           {"playbacks", json_array(playbacks.json)}};
  return recording;
}

}  // namespace sightline::inline cmd_report
