// A game reads and writes its own axes, units and words.
#include <boost/test/unit_test.hpp>

#include "harness/game/job_writer.hpp"
#include "harness/platform/json.hpp"
#include "harness/trace/game_trace.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// The guard looks along our +Z, at the thief.
const std::string two_without_policy = R"(
space: sightline
duration: 2s
actors:
  guard: {archetype: sentry, at: [1, 2, 3], facing: 90}
  thief: {at: [1, 2, 8]}
)";

Json job_in(Space space, const std::string& more = "") {
  const Scenario scenario = scenario_from_text(two_without_policy + more);
  LevelCache levels;
  std::string text;
  JobWriter(scenario, levels, space).write(FrameRate{.fps = 10}, [&](std::string_view part) {
    text += part;
  });
  return Json::parse(text);
}

GameTrace unreal_trace(const std::string& header_keys, const std::string& events) {
  const GameConventions conventions{Space::unreal,
                                    {{"Alert", State::detected}, {"Combat", State::detected}}};
  return parse_game_trace(R"({"format":"sightline-game-trace","version":1,)" + header_keys + "}\n" +
                              events + R"({"event":"end","t":2})",
                          "trace", scenario_from_text(two_without_policy), seconds(2), conventions);
}

std::string guard_line(const std::string& keys) {
  return R"({"observer":"guard","target":"thief",)" + keys + "}\n";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(jobs_and_traces)

BOOST_AUTO_TEST_CASE(a_job_without_a_policy_names_the_games_own_kinds) {
  const Json job = job_in(Space::sightline, "level: {scene: 'res://keep.tscn'}");
  BOOST_TEST(job.at("policy").is_null());
  BOOST_TEST(job.at("poses") == "frame");
  BOOST_TEST(job.at("scene") == "res://keep.tscn");
  BOOST_TEST(job.at("actors")[0].at("archetype") == "sentry");
  BOOST_TEST(job.at("actors")[0].at("targets") == Json::array({1}));
  BOOST_TEST(job.at("actors")[1].at("targets").empty());
}

BOOST_AUTO_TEST_CASE(poses_and_lengths_are_in_the_games_space) {
  const Json unreal = job_in(Space::unreal);
  BOOST_TEST(unreal.at("frames")[0].at("poses")[0] == Json::parse("[0, 100, 300, 200, 90, 0]"));
  BOOST_TEST(unreal.at("actors")[0].at("body").at("eye") == 170);
  // Unity mirrors X, and looks along +Z at a yaw of 0.
  BOOST_TEST(job_in(Space::unity).at("frames")[0].at("poses")[0] ==
             Json::parse("[0, -1, 2, 3, 0, 0]"));
}

BOOST_AUTO_TEST_CASE(a_stall_leaves_out_frames_and_the_rest_are_changes) {
  const Json job = job_in(Space::sightline, R"(script:
  - {t: 0.2s, save_load: true}
  - {t: 0.3s, actor: guard, respawn: true}
  - {t: 0.5s, stall: 1s}
)");
  std::vector<std::string> changes;
  for (const Json& entry : job.at("changes")) changes.push_back(entry.at("change"));
  BOOST_CHECK((changes == std::vector<std::string>{"save_load", "respawn", "stall"}));
  BOOST_TEST(job.at("changes")[1].at("actor") == 0);
  BOOST_TEST(job.at("frames")[5].at("t") == 0.5);
  BOOST_TEST(job.at("frames")[6].at("t") == 1.5);
}

BOOST_AUTO_TEST_CASE(a_trace_is_read_in_the_games_space_and_words) {
  const GameTrace game =
      unreal_trace(R"("reports":["state","heard"])",
                   guard_line(R"("t":0.5,"event":"heard","at":[100,800,200])") +
                       guard_line(R"("t":1,"event":"state","to":"Alert","cause":"radio")") +
                       guard_line(R"("t":1.5,"event":"state","to":"Combat")"));
  BOOST_TEST_REQUIRE(game.trace.events.size() == 2U);
  BOOST_CHECK((game.trace.events[0].at == Point{1'000'000, 2'000'000, 8'000'000}));
  BOOST_CHECK(game.trace.events[1].to == State::detected);
  BOOST_TEST(game.trace.events[1].cause == "radio");
  BOOST_TEST_REQUIRE(game.within_state.size() == 1U);
  BOOST_TEST(game.within_state[0].own_word == "Combat");
}

BOOST_AUTO_TEST_CASE(a_game_saves_and_respawns_only_if_it_says_so) {
  const GameTrace game = unreal_trace(R"("reports":["state"],"supports":["respawn"])", "");
  BOOST_TEST(game.unsupported.contains(Feature::save_load));
  BOOST_TEST(!game.unsupported.contains(Feature::respawn));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
