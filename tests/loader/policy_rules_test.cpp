// Inheritance, defaults that follow other keys, and the rules between keys.
#include <boost/test/unit_test.hpp>

#include "runtime/core/error.hpp"
#include "runtime/snapshot/fingerprint.hpp"
#include "support/refusal.hpp"
#include "support/test_simulation.hpp"

namespace sightline {

namespace {

std::string beside_base(const std::string& guard) {
  return R"(archetypes:
  base:
    team: watch
    sight: {main: {range: 10, fov: 90, ignores: [glass]}, back: {range: 2, fov: 360}}
    hearing: {range: 5, amount: 40}
    alerts: {range: 9, expiry: 1s, channel: radio}
  middle: {extends: base, sight: {back: none, main: {half_angle: 30}}, hearing: {rings: [{range: 7}]}}
  guard: {)" +
         guard + "}";
}

bool mean_the_same(const std::string& guard, const std::string& other) {
  return fingerprint_of(policy_from_text(beside_base(guard))) ==
         fingerprint_of(policy_from_text(beside_base(other)));
}

void check_guard_is_refused(const std::string& guard, const char* marker, const char* cause) {
  check_refusal(policy_from_text, beside_base(guard), marker, cause);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_child_is_the_same_as_the_archetype_written_out) {
  const std::string child =
      "extends: middle, sight: {main: {range: 20, ignores: []}}, alerts: none";
  const std::string senses = "sight: {main: {range: 20, fov: 60}}, hearing: {range: 7}";
  BOOST_TEST(mean_the_same(child, "team: watch, " + senses));
  BOOST_TEST(!mean_the_same(child, senses));
}

BOOST_AUTO_TEST_CASE(a_default_follows_the_key_that_it_names) {
  BOOST_TEST(
      mean_the_same(sight_with("min_speed: 2"),
                    sight_with("min_speed: 2, lose_speed: 2, lose_range: 10, lose_fov: 90")));
  BOOST_TEST(mean_the_same("acquire: {delay: 1s, samples: 3}, reacquire: {delay: 0s}",
                           "acquire: {delay: 1s, samples: 3}, reacquire: {delay: 0s, samples: 3}"));
  BOOST_TEST(mean_the_same("extends: base", "extends: base, listens: [radio]"));
}

BOOST_AUTO_TEST_CASE(a_bad_base_is_refused) {
  check_guard_is_refused("extends: bass", "bass", "unknown archetype 'bass'");
  check_guard_is_refused("extends: guard", "guard", "'guard' would extend itself");
  check_guard_is_refused("extends: [base]", "[base]", "expected the name of an archetype");
}

BOOST_AUTO_TEST_CASE(inheritance_cannot_multiply_a_small_file_without_end) {
  std::string sights;
  for (int index = 0; index < 250; ++index) {
    sights += "s" + std::to_string(index) + ": {range: 1, fov: 1}, ";
  }
  std::string text = beside_base("sight: {" + sights + "}");
  for (int index = 0; index < 700; ++index) {
    text += "\n  h" + std::to_string(index) + ": {extends: guard}";
  }
  BOOST_CHECK_EXCEPTION(policy_from_text(text), InputError, [](const InputError& error) {
    return error.cause().find("inherit more than the limit") != std::string::npos;
  });
}

BOOST_AUTO_TEST_CASE(a_key_beyond_another_that_bounds_it_is_refused) {
  check_guard_is_refused(sight_with("lose_range: 9.5"), "9.5", "must not be below range");
  check_guard_is_refused("extends: base, sight: {main: {lose_range: 9}}", "9", "below range");
  check_guard_is_refused(sight_with("lose_fov: 89"), "89", "must not be below fov");
  check_guard_is_refused(sight_with("lose_half_angle: 44"), "44", "below the half angle");
  check_guard_is_refused(sight_with("lose_speed: 0.7"), "0.7", "must not be above min_speed");
  check_guard_is_refused(sight_with("min_range: 11"), "11", "must not be above range");
  BOOST_CHECK_NO_THROW(policy_from_text(beside_base(sight_with("min_range: 10"))));
}

BOOST_AUTO_TEST_CASE(bad_angles_curves_and_stances_are_refused) {
  check_guard_is_refused(sight_with("half_angle: 45"), "45", "not both");
  check_guard_is_refused(sight_with("lose_half_angle: 181"), "181", "180");
  check_guard_is_refused(
      sight_with("fov_by_distance: [{distance: 2, factor: 1}, {distance: 2, factor: 1}]"), "2",
      "above that of the knot before");
  check_guard_is_refused(sight_with("fov_by_distance: [{distance: 2, factor: 1.5}]"), "1.5",
                         "must not be above 1");
  check_guard_is_refused(sight_with("gain_by_light: [[0, 1]]"), "[0, 1]",
                         "a map of 'light' and 'factor'");
  check_guard_is_refused(sight_with("by_stance: {crouch: 0.5}"), "0.5", "a stance takes a map");
  check_guard_is_refused("body: {stances: {stand: {eye: 1}}}", "stand", "the body's own");
}

BOOST_AUTO_TEST_CASE(two_rings_that_would_hear_the_same_noise_are_refused) {
  check_guard_is_refused("hearing: {rings: [{range: 4}, {range: 400cm}]}", "400cm", "two rings");
  check_guard_is_refused("hearing: {rings: [{range: 1, kinds: [a, b]}, {range: 1, kinds: [b]}]}",
                         "1", "two rings");
}

BOOST_AUTO_TEST_CASE(defaults_that_would_undo_a_gain_are_refused) {
  check_guard_is_refused(sight_with("gain: 50"), "50", "state meter.decay");
  check_guard_is_refused(sight_with("gain: 50") + "meter: {decay: 5}, hearing: {range: 4}",
                         "{range: 4}", "each ring's 'amount'");
}

}  // namespace sightline
