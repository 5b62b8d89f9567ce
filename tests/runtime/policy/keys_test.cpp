// What follows from the tables of keys.
#include <boost/test/unit_test.hpp>

#include "harness/scenario/features.hpp"
#include "runtime/policy/keys.hpp"
#include "support/test_simulation.hpp"

namespace sightline {

namespace {

template <class Value>
void check_names_in_table() {
  const Value value{};
  visit_keys(value, [&]<class Member>(const Key& key, const Member& /*member*/, const auto&...) {
    BOOST_TEST((key.feature.empty() || from_word<Feature>(key.feature)), key.name);
    for (const std::string_view bound : {key.not_below, key.not_above}) {
      BOOST_TEST((bound.empty() || find_member<Member>(value, bound) != nullptr), key.name);
    }
  });
}

Archetype archetype_with(const std::string& keys) {
  return policy_from_text("archetypes: {guard: {" + keys + "}}").archetypes[0];
}

}  // namespace

// A typo in either would turn a check off in silence.
BOOST_AUTO_TEST_CASE(the_features_and_bounds_that_keys_name_exist) {
  check_names_in_table<Body>();
  check_names_in_table<SightPolicy>();
  check_names_in_table<Ring>();
  check_names_in_table<HearingPolicy>();
  check_names_in_table<AlertPolicy>();
  check_names_in_table<Archetype>();
}

BOOST_AUTO_TEST_CASE(a_feature_is_used_once_one_of_its_keys_leaves_its_default) {
  const auto sight = [](const std::string& keys) {
    return archetype_with(sight_with(keys)).sights[0];
  };
  BOOST_TEST(!uses_feature(sight("lose_range: 11, min_range: 0, vertical_fov: round")));
  BOOST_TEST(uses_feature(sight("min_range: 1")));
  BOOST_TEST(uses_feature(sight("min_range: 1"), "sight_shapes"));
  BOOST_TEST(!uses_feature(sight("apex_behind: 1, range_from: eye"), "apex_range"));
  BOOST_TEST(!uses_feature(sight("min_range: 1"), "gain_factors"));
  BOOST_TEST(uses_feature(sight("gain_by_light: [{light: 0, factor: 1}]"), "gain_factors"));
}

BOOST_AUTO_TEST_CASE(an_archetype_follows_alertness_if_a_when_leaves_out_a_state) {
  const std::string all = "when: [detected, lost, suspicious, forgotten, unknown]";
  BOOST_TEST(!archetype_with(sight_with(all)).follows_alertness());
  BOOST_TEST(archetype_with(sight_with("when: [lost]")).follows_alertness());
  BOOST_TEST(archetype_with("hearing: {range: 1, when: [lost]}").follows_alertness());
}

BOOST_AUTO_TEST_CASE(an_archetype_needs_a_navmesh_for_either_sense) {
  BOOST_TEST(!archetype_with(sight_with() + "hearing: {range: 1}").needs_navmesh());
  BOOST_TEST(archetype_with(sight_with("los: navmesh")).needs_navmesh());
  BOOST_TEST(archetype_with("hearing: {range: 1, propagation: navmesh}").needs_navmesh());
}

BOOST_AUTO_TEST_CASE(noise_kinds_are_numbered_by_name_across_archetypes) {
  const std::vector<std::string> kinds = policy_from_text(R"(archetypes: {
      a: {hearing: {range: 1, kinds: [step, bell]}}, b: {hearing: {range: 1, kinds: [shot, step]}}})")
                                             .noise_kinds();
  BOOST_TEST(kinds == (std::vector<std::string>{"bell", "shot", "step"}));
  BOOST_TEST(find_noise_kind(kinds, "step") == 3U);
  BOOST_TEST(find_noise_kind(kinds, "cough") == 0U);
}

}  // namespace sightline
