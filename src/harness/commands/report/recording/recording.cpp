#include "harness/commands/report/recording/recording.hpp"

#include <fmt/format.h>

#include "harness/commands/report/recording/playbacks.hpp"
#include "harness/commands/report/recording/survey.hpp"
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
      {"unit", counts_centimetres(space) ? 10 : 1000}};
}

constexpr std::size_t most_page_bytes = 64 * mebibyte;
// Beyond this a run gets no more frame rates that pass.
constexpr std::size_t most_playback_bytes = 8 * mebibyte;

// As it was written, on one line, with the case's values filled in.
std::string unquoted_text(const Field& field) {
  if (field.is_scalar()) return std::string(field.text());
  std::vector<std::string> parts;
  for (const Field& part : field.is_map() ? field.entries() : field.items()) {
    parts.push_back((field.is_map() ? std::string(part.key()) + ": " : "") + unquoted_text(part));
  }
  return field.is_map() ? '{' + join_words(parts) + '}' : '[' + join_words(parts) + ']';
}

// Without what its place in the lanes already tells.
std::string checks_text(const Field& expectation) {
  std::vector<std::string> checks;
  for (const Field& entry : expectation.entries()) {
    const std::string_view key = entry.key();
    if (key == "observer" || key == "actor" || key == "target" || key == "t" || key == "during")
      continue;
    checks.push_back(fmt::format("{}: {}", key, unquoted_text(entry)));
  }
  return join_words(checks);
}

// Those of actors that are not shown have no observer.
Json expectations_json(const Scenario& scenario, const SuiteRun& run, const Excerpt& excerpt) {
  if (scenario.expectations.empty()) return Json::array();
  const std::vector<Field> written = run.source->root(run.case_index).require("expect").items();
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
        {"text", checks_text(written.at(index++))}};
  });
}

Json playback_json(const PlaybackPlan& plan, const RecordedPlayback& recorded,
                   const Excerpt& excerpt) {
  const auto difference_json = [&](const PlaybackDifference& difference) {
    const std::optional<PairTick>& moment = difference.moment;
    return Json{{"actor", json_place(moment ? excerpt.place_of(moment->pair.first) : std::nullopt)},
                {"tick", moment ? Json(moment->tick.count) : Json()},
                {"pair", json_place(moment ? excerpt.place_of(moment->pair) : std::nullopt)},
                {"text", difference.text}};
  };
  return Json{{"name", plan.name},
              {"kind", word(plan.kind)},
              {"fails", plan.fails},
              {"differences", json_array(plan.differences, difference_json)},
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
                                   const Excerpt& excerpt, Chunks& chunks, Workers& workers) {
  RecordedPlaybacks playbacks;
  std::size_t bytes = 0;
  for (const PlaybackPlan& plan : survey.playbacks) {
    RecordedPlayback recorded;
    if (plan.trace) {
      recorded = record_trace(*plan.trace, plan.tells_states, plan.tells_sight, scenario, excerpt);
    } else if (plan.is_replayed && !plan.fails && bytes > most_playback_bytes) {
      playbacks.left_out.push_back(plan.name);
      continue;
    } else if (plan.is_replayed) {
      recorded = record_replay(scenario, {plan.rate, {}, &workers}, excerpt, chunks);
    }
    if (plan.kind == PlaybackKind::actual) playbacks.events = recorded.events;
    bytes += json_text(playbacks.json.emplace_back(playback_json(plan, recorded, excerpt))).size();
  }
  return playbacks;
}

}  // namespace

RunRecording Recorder::record(const SuiteRun& run, const RunResult& result) {
  if (result.error) return {};
  const Scenario scenario = run.source->read(run.case_index, levels_, workers_);
  RunRecording recording{scenario.description};
  std::vector<std::string>& notices = recording.notices;
  if (replay_bytes_ + chunks_.bytes() > most_page_bytes) {
    notices.push_back(fmt::format(
        "The report had reached {} MiB, so this run has no replay. Report on it alone to get one.",
        most_page_bytes / mebibyte));
    return recording;
  }

  const RunSurvey survey =
      survey_run(scenario, run, result,
                 options_.rates.empty() ? scenario.loop.rates : options_.rates, workers_);
  const Excerpt excerpt = choose_excerpt(scenario, survey.opening.tick, survey.notable, notices);
  const RecordedPlaybacks playbacks =
      record_playbacks(survey, scenario, excerpt, chunks_, workers_);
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
  const auto door_json = [](const Door& door) { return door.object; };
  recording.replay =
      Json{{"rate", scenario.tick_rate().per_second},
           {"space", space_json(scenario.space)},
           {"first", excerpt.first.count},
           {"last", excerpt.last.count},
           {"opening", Json{{"tick", survey.opening.tick.count},
                            {"pair", json_place(nearest_pair(excerpt, survey.opening.pair))}}},
           {"mesh", level_chunks_.mesh(scenario.level, notices)},
           {"navmesh", level_chunks_.navmesh(scenario.level)},
           {"doors", json_array(scenario.doors, door_json)},
           {"actors", json_array(excerpt.actors, actor_json)},
           {"pairs", json_array(excerpt.pairs, pair_json)},
           {"expectations", expectations_json(scenario, run, excerpt)},
           {"events", playbacks.events},
           {"playbacks", json_array(playbacks.json)}};
  replay_bytes_ += json_text(recording.replay).size();
  return recording;
}

}  // namespace sightline::inline cmd_report
