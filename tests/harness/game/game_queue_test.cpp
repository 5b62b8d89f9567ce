#include "harness/game/game_queue.hpp"

#include <boost/test/unit_test.hpp>

#include "harness/platform/files.hpp"
#include "support/scenario_text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

// Does what a job's scene says, and notes its further argument at each launch.
constexpr std::string_view scripted_game = R"sh(
echo "$2" >>launches
header='{"format":"sightline-game-trace","version":1,"reports":["sight"]}'
while IFS='"' read -r _ _ _ job _ _ _ trace _; do
  case $(grep -o '"scene":"[a-z_]*"' "$job") in
    *crash_before*) exit 1 ;;
    *crash_during*) echo "$header" >"$trace"; kill -KILL $$ ;;
    *hang*) sleep 600 ;;
    *quit*) exit 0 ;;
  esac
  printf '%s\n{"event":"end","t":3}\n' "$header" >"$trace"
done <"$1"
)sh";

struct ScriptedGame {
  // For each scene and rate, a + for a trace, an x for a fault, or a - if it was not started.
  std::string play(const std::string& arguments, const std::vector<std::string>& scenes,
                   const std::vector<std::int64_t>& rates, Nanoseconds timeout = seconds(60)) {
    TestFolder::write("game.sh", scripted_game);
    GameQueue queue({.command = "sh game.sh " + arguments, .timeout = timeout}, levels);
    std::vector<QueuedJob> jobs;
    for (const std::string& scene : scenes) {
      const auto scenario = std::make_shared<Scenario>(scenario_from_text(
          "{duration: 1s, actors: {a: {archetype: guard, at: [0, 0]}, b: {at: [5, 0]}}, level: "
          "{scene: " +
          scene + "}}"));
      for (const std::int64_t fps : rates) jobs.push_back(queue.add(scenario, {.fps = fps}));
    }
    std::string marks;
    for (const QueuedJob& job : jobs) {
      const GameOutcome outcome = queue.take(job);
      const auto* fault = std::get_if<GameFault>(&outcome);
      if (fault == nullptr) {
        marks += '+';
      } else {
        marks += fault->was_started ? 'x' : '-';
      }
    }
    return marks;
  }

  static std::string launches() { return read_file("launches", mebibyte); }

  TestFolder folder;
  LevelCache levels;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(game_queue, ScriptedGame)

BOOST_AUTO_TEST_CASE(one_launch_plays_every_job) {
  BOOST_TEST(play("{jobs} all", {"a", "b", "c"}, {30, 60}) == "++++++");
  BOOST_TEST(launches() == "all\n");
}

BOOST_AUTO_TEST_CASE(a_rate_on_the_command_line_has_a_launch_of_its_own) {
  BOOST_TEST(play("{jobs} {fps}", {"a", "b", "c"}, {30, 60}) == "++++++");
  BOOST_TEST(launches() == "30\n60\n");
}

BOOST_AUTO_TEST_CASE(a_crash_costs_only_the_job_that_was_running) {
  BOOST_TEST(play("{jobs} {fps}", {"a", "crash_before", "b", "crash_during", "c", "quit", "d"},
                  {30}) == "+x+x+x+");
  BOOST_TEST(launches() == "30\n30\n30\n30\n");
}

BOOST_AUTO_TEST_CASE(a_hang_costs_only_the_job_that_was_running) {
  BOOST_TEST(play("{jobs}", {"a", "hang", "b"}, {30}, seconds(3)) == "+x+");
}

BOOST_AUTO_TEST_CASE(a_game_that_always_breaks_is_given_up) {
  BOOST_TEST(play("{jobs}", std::vector<std::string>(7, "crash_before"), {30}) == "xxxxx--");
}

BOOST_AUTO_TEST_CASE(one_scenario_that_breaks_at_every_rate_does_not_stop_the_others) {
  BOOST_TEST(play("{jobs}", {"crash_before", "a"}, {10, 20, 30, 40, 50, 60}) == "xxxxxx++++++");
}

BOOST_AUTO_TEST_CASE(a_command_that_could_not_work_is_refused) {
  BOOST_CHECK_THROW(GameCommand("game {jobs} {trace}"), InputError);
  BOOST_CHECK_THROW(GameCommand("game {fps}"), InputError);
  BOOST_TEST(!GameCommand("game {jobs} {fps}").can_play({.kind = FrameRate::Kind::jitter}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
