#include "harness/commands/diff/trace_diff.hpp"

#include <boost/test/unit_test.hpp>

#include "support/recorded_trace.hpp"
#include "support/scenario_text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

Trace glimpse_with(TextEdits edits, Detail detail = Detail::full) {
  return recorded_trace(scenario_from_text(edited(glimpse_scenario, edits)), detail);
}

struct Diffed {
  TraceDiff diff(std::optional<Nanoseconds> tolerance = {}) {
    return diff_traces(before, after, tolerance);
  }
  bool agree(std::optional<Nanoseconds> tolerance = {}) {
    const TraceDiff result = diff(tolerance);
    return result.differences.empty() && result.not_checked.empty() && !result.ends_differ;
  }

  Trace before = glimpse_with({});
  Trace after;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(diffs, Diffed)

BOOST_AUTO_TEST_CASE(a_shift_is_tolerated_up_to_the_span) {
  after = glimpse_with({{"t: 1s", "t: 1.15s"}});
  BOOST_TEST(!agree());
  BOOST_TEST(agree(milliseconds(150)));
  const auto moved = diff(milliseconds(149)).differences;
  BOOST_TEST_REQUIRE(moved.size() == 1U);
  BOOST_TEST(word(moved[0].event().to) == "detected");
  BOOST_TEST(moved[0].shift().count == milliseconds(150).count);
}

BOOST_AUTO_TEST_CASE(the_lesser_detail_decides) {
  after = glimpse_with({{"at: [0, 0]", "at: [0, 0], facing: 1"}});
  BOOST_TEST(diff().differences.at(0).after->angle->count == 1000);
  after = glimpse_with({{"at: [0, 0]", "at: [0, 0], facing: 1"}}, Detail::events);
  BOOST_TEST(agree());
}

BOOST_AUTO_TEST_CASE(tick_rates_may_differ) {
  after = glimpse_with({{"policy:", "policy:\n  tick_rate: 30"}}, Detail::states);
  BOOST_TEST(agree());
}

BOOST_AUTO_TEST_CASE(no_tolerance_hides_a_missing_detection) {
  after = glimpse_with({{"range: 10", "range: 1"}});
  // The two changes are 2 s and 1 s before the end.
  for (const auto& [tolerance, excused] :
       {std::pair(1000, 0U), {1001, 1U}, {2001, 2U}, {60'000, 2U}}) {
    const TraceDiff result = diff(milliseconds(tolerance));
    BOOST_TEST(result.not_checked.size() == excused);
    BOOST_TEST(result.differences.size() == 2 - excused);
  }
  std::swap(before, after);
  BOOST_TEST(diff(seconds(60)).not_checked.size() == 2U);
}

BOOST_AUTO_TEST_CASE(the_runs_must_end_within_the_tolerance) {
  after = glimpse_with({{"3s", "2.5s"}});
  BOOST_TEST(diff().ends_differ);
  BOOST_TEST(diff(milliseconds(499)).ends_differ);
  BOOST_TEST(agree(milliseconds(500)));
}

BOOST_AUTO_TEST_CASE(a_flicker_is_two_extra_changes_and_moves_no_other) {
  after = glimpse_with({{"      - {t: 2s",
                         "      - {t: 1.2s, at: [-5, 0], jump: true}\n"
                         "      - {t: 1.3s, at: [5, 0], jump: true}\n      - {t: 2s"}},
                       Detail::states);
  std::vector<std::int64_t> ticks;
  for (const Difference& extra : diff().differences) {
    BOOST_TEST(extra.before == nullptr);
    ticks.push_back(extra.event().tick.count);
  }
  BOOST_TEST(ticks == (std::vector<std::int64_t>{24, 26}), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_client_view_has_no_states_to_compare) {
  after = before;
  after.events.clear();
  after.for_client = true;
  BOOST_CHECK_THROW(diff(seconds(1)), InputError);
  before.detail = Detail::states;
  BOOST_CHECK_THROW(diff(), InputError);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
