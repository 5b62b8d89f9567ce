#include <boost/test/unit_test.hpp>

#include "harness/commands/map/coverage_map.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

constexpr CellFigures unseen{{}, Ticks{401}};
constexpr CellFigures only_seen{Ticks{1}, Ticks{400}};

constexpr CellFigures detected_on(std::int64_t tick) {
  return {Ticks{1}, Ticks{400}, true, Ticks{tick}};
}

// A run of 20 s, with these figures in a row of cells.
struct GivenSurvey {
  explicit GivenSurvey(const std::vector<CellFigures>& figures, int tick_rate = 20)
      : scenario(scenario_from_text(
            "policy: {archetypes: {guard: {}}, tick_rate: " + std::to_string(tick_rate) +
            "}\nduration: 20s\nactors: {a: {archetype: guard, at: [0, 0]}}")),
        survey(scenario, {}) {
    survey.figures = figures;
    for (std::int64_t column = 0; column < std::ssize(figures); ++column)
      survey.cells.push_back({column});
  }

  Scenario scenario;
  Survey survey;
};

std::string meanings(const Shading& shading) {
  std::string text;
  for (const std::size_t shade : shading.of_spots) text += shading.shades.at(shade).meaning + ';';
  return text;
}

std::string shades(MapLayer layer, const std::vector<CellFigures>& figures) {
  const GivenSurvey given(figures);
  return meanings(shade_survey(CoverageMap({}, given.survey, nullptr), layer));
}

std::string change(CellFigures before, CellFigures after, int old_rate = 20,
                   MapLayer layer = MapLayer::detection) {
  const GivenSurvey old({before}, old_rate);
  const GivenSurvey now({after});
  return meanings(shade_change(CoverageMap({}, now.survey, &old.survey), layer));
}

}  // namespace

BOOST_AUTO_TEST_CASE(four_round_bands_hold_the_latest_detection) {
  BOOST_TEST(shades(MapLayer::detection, {detected_on(0), detected_on(20), detected_on(21),
                                          detected_on(79), only_seen, unseen}) ==
             "detected at once;detected within 1 s;detected within 3 s;detected within 10 s;"
             "seen, not noticed;never seen;");
}

BOOST_AUTO_TEST_CASE(shares_and_gaps_fall_into_their_bands) {
  const std::vector<CellFigures> cells{
      {Ticks{401}, {}}, {Ticks{101}, Ticks{40}}, {Ticks{100}, Ticks{39}}, only_seen, unseen};
  BOOST_TEST(shades(MapLayer::watched, cells) ==
             "watched 75% or more;watched 25 to 50%;watched 10 to 25%;watched under 10%;"
             "never watched;");
  BOOST_TEST(shades(MapLayer::gap, cells) ==
             "safe for under 1 s;safe for 2 to 5 s;safe for 1 to 2 s;safe for 10 s or more;"
             "safe throughout;");
}

BOOST_AUTO_TEST_CASE(each_change_has_its_direction) {
  BOOST_TEST(change(only_seen, detected_on(9)) == "newly detected;");
  BOOST_TEST(change(detected_on(9), unseen) == "no longer detected;");
  BOOST_TEST(change(detected_on(9), detected_on(8)) == "detected sooner;");
  BOOST_TEST(change(detected_on(9), detected_on(10)) == "detected later;");
  BOOST_TEST(change(unseen, only_seen) == "newly seen, not detected;");
  BOOST_TEST(change(only_seen, unseen) == "no longer seen;");
  BOOST_TEST(change(detected_on(5), detected_on(10), 10) == "no change;");
  const CellFigures much{Ticks{200}, Ticks{100}};
  BOOST_TEST(change(only_seen, much, 20, MapLayer::watched) == "watched far more;");
  BOOST_TEST(change(much, {Ticks{190}, Ticks{90}}, 20, MapLayer::watched) == "watched less;");
  BOOST_TEST(change(much, {Ticks{190}, Ticks{90}}, 20, MapLayer::gap) == "gap shorter;");
}

}  // namespace sightline
