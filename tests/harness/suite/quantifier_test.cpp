// Expectations about every observer, or about any one.
#include <boost/test/unit_test.hpp>

#include "harness/game/game_expectations.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "harness/suite/rate_check.hpp"
#include "harness/suite/unmet_failures.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "support/recorded_trace.hpp"
#include "support/refusal.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// West sees the thief from 1 s to 2 s, and east from then on. Asleep is always out of range.
constexpr const char* three_guards = R"(
policy: {archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}}
duration: 3s
actors:
  asleep: {archetype: guard, at: [0, 500]}
  east: {archetype: guard, at: [100, 0]}
  west: {archetype: guard, at: [0, 0]}
  thief:
    at: [-5, 0]
    path: [{t: 1s, at: [5, 0], jump: true}, {t: 2s, at: [105, 0], jump: true}]
)";

std::string expecting(const std::string& line, TextEdits edits = {}) {
  return edited(three_guards, edits) + "expect: [{" + line + "}]\n";
}

// The model's judge and that of a game's trace must agree.
std::vector<Failure> failures_expecting(const std::string& line) {
  const Scenario scenario = scenario_from_text(expecting(line));
  std::vector<Failure> failures = check_rates(scenario, {}).failures;
  const std::vector<Failure> of_game =
      unmet_failures(unmet_by_trace(recorded_trace(scenario),
                                    {Report::state, Report::sight, Report::primary}, scenario),
                     scenario);
  BOOST_TEST_REQUIRE(of_game.size() == failures.size(), line);
  for (std::size_t index = 0; index < failures.size(); ++index)
    BOOST_TEST(of_game[index].summary == failures[index].summary);
  return failures;
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_and_any_can_pass_and_fail) {
  for (const auto& [right, wrong] :
       {std::pair{"every, during: [0s, 0.95s], never: detected", "every, never: detected"},
        {"every, t: 0s, primary: none", "every, t: 1s, primary: none"},
        {"any, becomes: detected", "every, becomes: detected"},
        {"any, t: 2s, primary: thief", "any, t: 0s, primary: thief"},
        {"any, during: [2s, 3s], visible: true", "any, during: [1s, 3s], visible: true"},
        {"any, sequence: [detected, lost]", "any, t: 2s, state: lost, visible: true"}}) {
    BOOST_TEST(failures_expecting(std::string("observer: ") + right).empty(), right);
    BOOST_TEST(failures_expecting(std::string("observer: ") + wrong).size() == 1U, wrong);
  }
}

BOOST_AUTO_TEST_CASE(a_failure_of_every_names_the_first_observer_and_then_the_others) {
  const Failure failure = failures_expecting("observer: every, never: detected").at(0);
  BOOST_TEST(failure.summary.starts_with("expectation not met: west -> thief, at "));
  BOOST_TEST(failure.moment->tick.count == 20);
  BOOST_TEST(failure.details.back() == "and for east at 2.000 s the state was detected");
  BOOST_TEST(failure.headlines.at(0).text.starts_with("west detects thief at 1.000 s"));
}

BOOST_AUTO_TEST_CASE(a_line_that_speaks_of_nobody_or_could_mislead_is_refused) {
  const auto read = [](const std::string& text) { scenario_from_text(text); };
  const std::string line = "observer: every, never: detected";
  check_refusal(read, expecting("observer: every, target: east, never: detected"), "{observer",
                "speaks of nobody");
  check_refusal(read, expecting(line, {{"at: [-5, 0]", "at: [-5, 0]\n    archetype: guard"}}),
                "{observer", "speaks of nobody");
  check_refusal(read,
                expecting(line, {{"[0, 500]", "[0, 500], present: [[4s, 5s]]"},
                                 {"[100, 0]", "[100, 0], disabled: [[0s, never]]"},
                                 {"[0, 0]", "[0, 0], disabled: [[0s, 3.01s]]"}}),
                "{observer", "speaks of nobody");
  check_refusal(read, expecting(line, {{"  thief:", "  other: {at: [1, 1]}\n  thief:"}}),
                "{observer", "name the 'target'");
  check_refusal(read, expecting("observer: every, mode: chase"), "{observer", "speaks of nobody");
  check_refusal(read, expecting("observer: all, never: detected"), "all", "write 'every' or 'any'");
  for (const std::string idle : {"never: detected", "visible: false", "changes: 0", "primary: none",
                                 "state: [unknown, suspicious]", "meter: [0, 50]"})
    check_refusal(read, expecting("observer: any, " + idle), "any", "write 'every'");
}

BOOST_AUTO_TEST_CASE(an_actor_of_that_name_is_still_meant) {
  const Scenario scenario =
      scenario_from_text(expecting("observer: any, never: detected", {{"asleep", "any"}}));
  BOOST_TEST(scenario.expectations.size() == 1U);
}

BOOST_AUTO_TEST_CASE(the_writer_keeps_one_line) {
  const std::string text = expecting("observer: every, never: detected");
  const std::string copy =
      scenario_yaml(scenario_from_text(text), Field(*parse_yaml(text, "a.yaml")), ".");
  BOOST_TEST(copy.substr(copy.find("expect:")) ==
             "expect:\n  - {observer: every, target: thief, never: detected}\n");
}

}  // namespace sightline
