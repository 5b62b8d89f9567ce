// A likely mistake is known by the key that it advises.
#include "harness/commands/inspect/survey.hpp"

#include <boost/test/unit_test.hpp>

#include "support/scenario_text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

Level keep_with(const std::string& keys) {
  return scenario_from_text(glimpse_scenario +
                            ("level: {navmesh: levels/keep.navmesh, check_navmesh: false, mesh: "
                             "{file: levels/keep.obj, " +
                             keys + "}}"))
      .level;
}

bool advises(const std::string& keys, std::string_view advice) {
  const std::vector<std::string> mistakes = likely_mistakes(keep_with(keys).collision->mesh());
  return mistakes.size() == 1 && mistakes[0].find(advice) != std::string::npos;
}

}  // namespace

BOOST_AUTO_TEST_CASE(wrong_units_and_axes_show_in_a_levels_shape) {
  BOOST_TEST(likely_mistakes(keep_with("").collision->mesh()).empty());
  BOOST_TEST(advises("scale: 100", "'unit: cm'"));
  BOOST_TEST(advises("unit: cm", "'scale'"));
  BOOST_TEST(advises("axes: [x, -z, y]", "'axes: [x, z, -y]'"));
}

BOOST_AUTO_TEST_CASE(a_floor_that_faces_down_is_noticed) {
  const Mesh lid{{{0, 0, 0}, {9 * million, 0, 0}, {0, 0, 9 * million}}, {{{0, 1, 2}}}, {{"lid"}}};
  BOOST_TEST(likely_mistakes(lid).at(0).find("look down") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_stored_navmesh_does_not_follow_its_mesh) {
  for (const std::string at : {"[0, 0]", "[50, 0]"}) {
    const Level level = keep_with("at: " + at);
    BOOST_TEST(lies_apart(*level.navmesh, level.collision->mesh()) == (at != "[0, 0]"));
  }
}

}  // namespace sightline
