#include <boost/test/unit_test.hpp>

#include "harness/commands/map/map_report.hpp"

namespace sightline {
namespace {

constexpr Exposure unseen;
constexpr Exposure only_seen{Ticks{0}};

constexpr Exposure detected_on(std::int64_t tick) {
  return {Ticks{0}, Ticks{tick}};
}

std::string meaning(const Shading& shading, std::size_t spot = 0) {
  return shading.shades.at(shading.of_spots.at(spot)).meaning;
}

std::string change(Exposure before, Exposure after, std::int64_t old_rate = 20) {
  return meaning(shade_by_change({before}, TickRate{old_rate}, {after}, TickRate{20}));
}

}  // namespace

BOOST_AUTO_TEST_CASE(four_round_bands_hold_the_latest_detection) {
  const Shading shading = shade_by_time(
      {detected_on(0), detected_on(20), detected_on(21), detected_on(79), only_seen, unseen},
      TickRate{20});
  BOOST_TEST(shading.of_spots == (std::vector<std::size_t>{0, 1, 2, 4, 5, 6}),
             boost::test_tools::per_element());
  BOOST_TEST(meaning(shading, 3) == "detected within 4 s");
}

BOOST_AUTO_TEST_CASE(each_change_has_its_direction) {
  BOOST_TEST(change(only_seen, detected_on(9)) == "newly detected");
  BOOST_TEST(change(detected_on(9), unseen) == "no longer detected");
  BOOST_TEST(change(detected_on(9), detected_on(8)) == "detected sooner");
  BOOST_TEST(change(detected_on(9), detected_on(10)) == "detected later");
  BOOST_TEST(change(unseen, only_seen) == "newly seen, not detected");
  BOOST_TEST(change(only_seen, unseen) == "no longer seen");
  BOOST_TEST(change(detected_on(5), detected_on(10), 10) == "no change");
}

}  // namespace sightline
