#include "harness/commands/measure/relations/departure.hpp"

#include <boost/test/unit_test.hpp>
#include <vector>

namespace sightline::inline cmd_measure {
namespace {

Response detected_during(std::vector<Interval> spans) {
  Response response;
  response.signals[static_cast<std::size_t>(Signal::detected)] = std::move(spans);
  return response;
}

// In view for 5 s, and away for 10 s. Timing explains 0.1 s.
std::vector<SignalDeparture> departures_of(const std::vector<Interval>& usual, Interval changed,
                                           const Judging& judging = {}) {
  std::vector<Response> responses;
  responses.reserve(usual.size());
  std::vector<const Response*> pointers;
  pointers.reserve(usual.size());
  for (const Interval span : usual)
    pointers.push_back(&responses.emplace_back(detected_during({span})));
  const Probe probe{.stays = {{{5}, 5}, {{50, 180}, 10}}};
  return find_departures(pointers, detected_during({changed}), probe, judging, 0.1);
}

BOOST_AUTO_TEST_CASE(a_difference_must_outlast_the_lateness_and_a_share_of_the_wait) {
  // 0.1 s and 4% of 1 s.
  BOOST_TEST(departures_of({{1, 7}}, {1.13, 7}).empty());
  const std::vector<SignalDeparture> late = departures_of({{1, 7}}, {1.15, 7});
  BOOST_TEST_REQUIRE(late.size() == 1U);
  BOOST_TEST((late[0].span == Interval{1, 1.15}));
  BOOST_TEST(!late[0].is_on);
}

BOOST_AUTO_TEST_CASE(what_the_usual_takes_disagree_on_is_allowed_once_more) {
  BOOST_TEST(departures_of({{1, 7}, {2, 7}}, {3, 7}).empty());
  BOOST_TEST(departures_of({{1, 7}, {2, 7}}, {3.2, 7}).size() == 1U);
}

BOOST_AUTO_TEST_CASE(outcomes_count_only_how_a_stay_ends) {
  const Judging outcomes{Judging::Times::outcomes};
  BOOST_TEST(departures_of({{1, 7}}, {4, 12}, outcomes).empty());
  const std::vector<SignalDeparture> stuck = departures_of({{1, 7}}, {1, endless}, outcomes);
  BOOST_TEST_REQUIRE(stuck.size() == 1U);
  BOOST_TEST(stuck[0].stay == 1U);
}

BOOST_AUTO_TEST_CASE(a_second_time_may_be_quicker_but_neither_instant_nor_slower) {
  const Judging second{Judging::Times::second_time};
  BOOST_TEST(departures_of({{2, 7}}, {1, 9}, second).empty());
  BOOST_TEST(departures_of({{2, 7}}, {0.1, 7}, second).size() == 1U);
  BOOST_TEST(departures_of({{2, 7}}, {3, 7}, second).size() == 1U);
}

}  // namespace
}  // namespace sightline::inline cmd_measure
