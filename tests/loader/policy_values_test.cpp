// How a policy's values are spelt, in a file and in a job.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "harness/game/policy_writer.hpp"
#include "support/refusal.hpp"
#include "support/test_simulation.hpp"

namespace sightline {
namespace {

std::string policy_with(const std::string& guard) {
  return R"(archetypes:
  base:
    team: watch
    sight: {main: {range: 10, fov: 90, ignores: [glass]}, back: {range: 2, fov: 360}}
    hearing: {range: 5, amount: 40}
    alerts: {range: 9, expiry: 1s, channel: radio}
  guard: )" +
         guard + '\n';
}

// With every key's value.
std::string guard_json(const std::string& guard) {
  return json_text(policy_json(policy_from_text(policy_with(guard)))["archetypes"]["guard"]);
}

void refuses_guard(const std::string& guard, std::string_view marker, std::string_view cause) {
  check_refusal(policy_from_text, policy_with(guard), marker, cause);
}

void refuses_sight(const std::string& keys, std::string_view marker, std::string_view cause) {
  refuses_guard("{sight: {main: {" + keys + "}}}", marker, cause);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_job_leaves_out_listens_while_it_is_the_archetypes_own_channel) {
  BOOST_TEST(guard_json("{extends: base}").find("listens") == std::string::npos);
  BOOST_TEST(
      guard_json("{extends: base, listens: [default]}").ends_with(R"("listens":["default"]})"));
}

BOOST_AUTO_TEST_CASE(an_exported_policy_reads_back_as_itself) {
  const std::string first = guard_json(R"({extends: base, meter: {decay: 5},
    body: {stances: {crouch: {eye: 1}}},
    sight: {main: {gain: 9, vertical_fov: 20, point: 2, when: [lost], apex_behind: 1,
                   by_stance: {crouch: {factor: 0.5}}, gain_by_speed: [{speed: 1, factor: 2}]}},
    hearing: {kinds: [shot], scatter: 2}, alerts: {windup: 1s, from: suspicious}})");
  BOOST_TEST(first.find(R"("point":2)") != std::string::npos);
  BOOST_TEST(guard_json(first) == first);
}

BOOST_AUTO_TEST_CASE(a_number_may_be_spelt_in_several_ways) {
  for (const char* range : {"010", "'1e3 cm'", "+10.0m"}) {
    BOOST_TEST(guard_json(fmt::format("{{hearing: {{range: {}}}}}", range)) ==
               guard_json("{hearing: {range: 10}}"));
  }
}

BOOST_AUTO_TEST_CASE(keys_units_and_ranges_are_checked) {
  refuses_sight("rnage: 10, fov: 90", "rnage", "did you mean 'range'?");
  refuses_sight("range: 10", "{range", "the key 'fov' is missing");
  refuses_sight("fov: 90, range: 10s", "10s", "range: '10s' is not a length");
  refuses_sight("range: 1, fov: 360.5", "360.5", "out of range; it must be from 0deg to 360deg");
  refuses_sight("fov: 90, range: -10", "-10", "range: -10 is out of range");
  for (const std::string number : {".nan", ".inf", "0x10"})
    refuses_sight("fov: 90, range: " + number, number, "not a length");
  refuses_sight("fov: 90, range: 10,7", "7", "decimals with a point");
  refuses_guard("{meter: {suspicious: 1.2345}}", "1.2345", "three decimals");
  refuses_guard("{memory: {lost: 0ms}}", "0ms", "above 0");
  refuses_guard("{touch: no}", "no", "true or false");
}

}  // namespace sightline
