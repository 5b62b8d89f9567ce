#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "harness/commands/certify/scenes/certification.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

Certification plan_for(const std::string& guard, const std::optional<GamePlan>& game = {}) {
  const Scenario holder = scenario_from_text("policy: {archetypes: {guard: " + guard +
                                             "}}\nduration: 1s\nactors: {a: {at: [0, 0]}}");
  Workers alone;
  return plan_certification(*holder.policy, "guard.yaml", alone, game);
}

const Unexercised* find_unexercised(const Certification& plan, const std::string& key) {
  const auto found = std::ranges::find(plan.unexercised, key, &Unexercised::what);
  return found == plan.unexercised.end() ? nullptr : &*found;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_sight_that_another_hides_is_not_exercised) {
  const Certification plan =
      plan_for("{sight: {wide: {range: 20, fov: 120}, narrow: {range: 5, fov: 30}}}");
  BOOST_REQUIRE(find_unexercised(plan, "sight.narrow.range") != nullptr);
  BOOST_TEST(!find_unexercised(plan, "sight.narrow.range")->is_past_a_limit);
  BOOST_TEST(find_unexercised(plan, "sight.wide.range") == nullptr);
}

BOOST_AUTO_TEST_CASE(a_memory_longer_than_any_scenario_is_past_a_limit) {
  const Certification plan = plan_for("{memory: {lost: 86400s}}");
  BOOST_REQUIRE(find_unexercised(plan, "memory.lost") != nullptr);
  BOOST_TEST(find_unexercised(plan, "memory.lost")->is_past_a_limit);
}

BOOST_AUTO_TEST_CASE(a_game_plays_each_scene_at_three_rates_and_each_variant_at_one) {
  std::set<std::string> rates;
  for (const GeneratedFile& file : plan_for("{touch: true}", GamePlan{}).files) {
    BOOST_TEST(file.rates.size() == (file.is_variant ? 1U : 3U));
    for (const FrameRate rate : file.rates) rates.insert(to_string(rate));
  }
  BOOST_TEST(rates.size() == default_frame_rates().size());
}

BOOST_AUTO_TEST_CASE(a_tolerance_past_any_frame_is_refused) {
  BOOST_CHECK_THROW(plan_for("{}", GamePlan{.tolerance = milliseconds(2001)}), InputError);
}

BOOST_AUTO_TEST_CASE(names_are_portable_and_distinct) {
  std::vector<GeneratedFile> files{{"Guard.a b"}, {"guard.a/b"}, {".hidden"}};
  make_names_portable(files);
  BOOST_TEST(files[0].name == "guard.a_b.yaml");
  BOOST_TEST(files[1].name == "guard.a_b-2.yaml");
  BOOST_TEST(files[2].name == "_hidden.yaml");
}

}  // namespace sightline
