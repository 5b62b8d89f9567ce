// What one run is held to: its expectations, its frame rates and its golden.
#include <boost/test/unit_test.hpp>

#include "harness/platform/files.hpp"
#include "harness/suite/golden.hpp"
#include "harness/suite/rate_check.hpp"
#include "support/scenario_text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

RateCheck checked(TextEdits edits, const std::string& more) {
  const Scenario scenario = scenario_from_text(edited(glimpse_scenario, edits) + more);
  return check_rates(scenario, {.rates = scenario.loop.rates});
}

std::string failing_rates(TextEdits edits, const std::string& loop) {
  std::string rates;
  for (const Failure& failure : checked(edits, "loop: {poses: frame, " + loop + "}").failures)
    rates += '[' + rate_list(failure.rates) + ']';
  return rates;
}

std::string golden_text(TextEdits edits, const std::string& more = "") {
  return checked(edits, "loop: {fps: [30]}\n" + more).golden_text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_kind_of_expectation_can_pass_and_fail) {
  struct Check {
    std::string when, right, wrong;
  };
  for (const Check& check :
       {Check{"t: 1s", "state: detected", "state: [lost, unknown]"},
        {"t: 0.99s", "never: detected", "never: unknown"},
        {"during: [1s, 3s]", "at_least: lost", "at_least: detected"},
        {"during: [0.96s, 1.99s]", "visible: true", "visible: false"},
        {"t: 0s", "why: angle", "why: range"},
        {"t: 1s", "alerted: false", "alerted: true"},
        {"t: 1s", "meter: [100, 100]", "meter: [0, 99.999]"},
        {"t: 1s", "primary: thief", "primary: none"},
        {"t: 3s", "last_known: [5.001, 0]", "last_known: [5.002, 0]"},
        {"t: 3s", "last_known: [6, 0], within: 1", "last_known: none"},
        {"t: 3s", "sense: sight", "sense: alert"},
        {"during: [1.05s, 2s]", "becomes: lost", "becomes: detected"},
        {"during: [0s, 3s]", "changes: 2", "changes: 1"},
        {"during: [0s, 3s]", "sequence: [detected, lost]", "sequence: [detected]"},
        {"during: [0s, 3s]", "heard: 0", "heard: 1"}}) {
    const std::string start = "loop: {fps: [30]}\nexpect: [{" + check.when + ", ";
    BOOST_TEST(checked({}, start + check.right + "}]").failures.empty(), check.right);
    BOOST_TEST(checked({}, start + check.wrong + "}]").failures.size() == 1U, check.wrong);
  }
}

BOOST_AUTO_TEST_CASE(poses_by_frame_miss_a_flash_at_a_low_rate) {
  // Only the tick at 1.05 s lies in it. At 15 fps, frames fall at 1.000 s and 1.067 s.
  BOOST_TEST(failing_rates({{"t: 1s", "t: 1.02s"}, {"t: 2s", "t: 1.06s"}}, "fps: [15, 240]") ==
             "[15]");
}

BOOST_AUTO_TEST_CASE(drift_is_held_to_the_tolerance_of_the_state_entered) {
  // At 2 fps the frame at 1 s runs the ticks from 0.55 s on, so each change is 0.45 s early.
  for (const std::string enough : {"auto", "450ms", "{forgotten: 0}"})
    BOOST_TEST(failing_rates({}, "fps: [2], tolerance: " + enough) == "");
  for (const std::string too_little : {"449ms", "{lost: 449ms}"})
    BOOST_TEST(failing_rates({}, "fps: [2], tolerance: " + too_little) == "[2]");
}

BOOST_AUTO_TEST_CASE(the_end_of_a_run_excuses_a_change_that_comes_later_but_none_that_never_does) {
  // The frame at 3 s shows the ticks from 2.55 s on a thief whom the reference sees at 3 s.
  BOOST_TEST(failing_rates({{"3s", "2.9s"}, {"t: 1s", "t: 3s"}, {"t: 2s", "t: 9s"}}, "fps: [2]") ==
             "");
  // The frames at 2.5 s and 3 s step over this glimpse.
  BOOST_TEST(failing_rates({{"t: 1s", "t: 2.7s"}, {"t: 2s", "t: 2.9s"}}, "fps: [2]") == "[2]");
  BOOST_TEST(failing_rates({{"t: 1s", "t: 1.2s"}, {"t: 2s", "t: 1.4s"}},
                           "fps: [2], tolerance: 9s") == "[2]");
}

BOOST_FIXTURE_TEST_CASE(a_golden_lies_beside_the_nearest_scenarios_folder, TestFolder) {
  BOOST_TEST(path_text(golden_path("scenarios/a/b.yaml", "")) == "golden/a/b.jsonl");
  BOOST_TEST(path_text(golden_path("scenarios/x/scenarios/b.yml", "c")) ==
             "scenarios/x/golden/b.c.jsonl");
  BOOST_TEST(path_text(golden_path("other/b.yaml", "")) == "other/golden/b.jsonl");
}

BOOST_FIXTURE_TEST_CASE(a_golden_that_is_missing_changed_or_damaged_fails, TestFolder) {
  const std::string text = golden_text({});
  BOOST_TEST(check_golden("a.jsonl", text).has_value());
  OutputSet updates(Goldens::updated);
  BOOST_TEST(update_golden("a.jsonl", text, updates).has_value());
  updates.commit();
  BOOST_TEST(!check_golden("a.jsonl", text).has_value());
  // The lines are the header, three events at 1 s, two at 2 s, and the end.
  BOOST_TEST(check_golden("a.jsonl", golden_text({}, "golden: full")).value().place.line == 1);
  BOOST_TEST(check_golden("a.jsonl", golden_text({{"t: 1s", "t: 1.1s"}})).value().place.line == 2);
  BOOST_TEST(check_golden("a.jsonl", golden_text({{"3s", "4s"}})).value().place.line == 7);
  write("a.jsonl", text.substr(0, text.rfind('{')));
  BOOST_TEST(check_golden("a.jsonl", text).has_value());
}

BOOST_FIXTURE_TEST_CASE(an_equal_golden_is_left_alone_whatever_its_line_ends, TestFolder) {
  const std::string text = golden_text({});
  std::string saved_on_windows = "\xEF\xBB\xBF";
  for (const char letter : text)
    saved_on_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  write("a.jsonl", saved_on_windows);
  OutputSet updates(Goldens::updated);
  BOOST_TEST(!update_golden("a.jsonl", text, updates).has_value());
  updates.commit();
  BOOST_TEST(read_file("a.jsonl", mebibyte) == saved_on_windows);
}

}  // namespace sightline
