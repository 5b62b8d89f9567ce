#include "harness/commands/mutate/scoring.hpp"

#include <boost/test/unit_test.hpp>
#include <set>

#include "harness/commands/test/suite_runner.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

using Texts = std::multiset<std::string>;

const std::string cone = "archetypes:\n  guard:\n    sight:\n      main: {range: 10, fov: 90}\n";
// Pins the range both ways, and says nothing of the fov.
const std::string edge = R"(policy: guard.yaml
duration: 0s
golden: none
actors:
  guard: {archetype: guard, at: [0, 0]}
  near: {at: [10, 0]}
  far: {at: [10.5, 0]}
expect:
  - {target: near, visible: true}
  - {target: far, visible: false}
)";

struct Mutated : TestFolder {
  void mutate(const std::string& policy, const std::string& scenario = edge) {
    write("guard.yaml", policy);
    write("edge.yaml", scenario);
    Workers workers;
    LevelCache levels;
    const Suite suite = find_suite({"edge.yaml"}, workers);
    for (const RunResult& run : run_suite(suite, {.update = true}, levels, workers))
      BOOST_TEST_REQUIRE((run.outcome() == Outcome::passed));
    results = test_mutants(suite, levels, workers, [](std::size_t, std::size_t) {});
  }

  Texts with(Fate fate) const {
    Texts texts;
    for (const MutantResult& result : results) {
      if (result.fate == fate) texts.insert(result.mutation.text());
    }
    return texts;
  }

  const MutantResult& result_of(const std::string& text) const {
    for (const MutantResult& result : results) {
      if (result.mutation.text() == text) return result;
    }
    throw std::logic_error("no mutant is " + text);
  }

  std::vector<MutantResult> results;
};

const Texts both_ranges{"guard.sight.main.range: 10m -> 9m", "guard.sight.main.range: 10m -> 11m"};
const Texts both_fovs{"guard.sight.main.fov: 90deg -> 81deg",
                      "guard.sight.main.fov: 90deg -> 99deg"};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(mutants, Mutated)

BOOST_AUTO_TEST_CASE(a_value_that_nothing_pins_survives_a_tenth_each_way) {
  mutate(cone);
  BOOST_TEST(with(Fate::noticed) == both_ranges, boost::test_tools::per_element());
  BOOST_TEST(with(Fate::survived) == both_fovs, boost::test_tools::per_element());
  const MutantResult& wider = result_of("guard.sight.main.fov: 90deg -> 99deg");
  BOOST_TEST(to_string(wider.mutation.place) == "guard.yaml:4:30");
  BOOST_TEST(!wider.note.empty());
  BOOST_TEST(wider.certified_by.starts_with("guard."));
}

BOOST_AUTO_TEST_CASE(a_golden_notices) {
  mutate(
      cone,
      edited(edge, {{"golden: none\n", ""},
                    {"expect:", "  inside: {at: [5, 4.9]}\n  outside: {at: [5, 5.1]}\nexpect:"}}));
  BOOST_TEST(score_of(results).noticed == 4);
  BOOST_TEST(score_of(results).survived == 0);
}

BOOST_AUTO_TEST_CASE(a_value_of_a_case_changes_only_within_the_policy) {
  mutate(cone, edited(edge, {{"guard.yaml",
                              "{archetypes: {guard: {sight: {main: {range: $reach, fov: 90}}}}}"},
                             {"[10, 0]", "[$reach, 0]"}}) +
                   "cases: {long: {reach: 10}, short: {reach: 5}}\n");
  // Had `near` moved with the range, no shorter one would be noticed.
  Texts noticed = both_ranges;
  noticed.insert("guard.sight.main.range: 5m -> 4.5m");
  BOOST_TEST(with(Fate::noticed) == noticed, boost::test_tools::per_element());
  BOOST_TEST(with(Fate::survived).count("guard.sight.main.range: 5m -> 5.5m") == 1U);
  BOOST_TEST(results.size() == 6U);
}

BOOST_AUTO_TEST_CASE(aliased_and_inherited_values_change_for_each_archetype_apart) {
  for (const std::string& policy : {edited(cone, {{"guard:", "guard: &all"}}) + "  other: *all\n",
                                    cone + "  other: {extends: guard}\n"}) {
    mutate(policy);
    BOOST_TEST(with(Fate::noticed) == both_ranges, boost::test_tools::per_element());
    BOOST_TEST(with(Fate::survived).size() == 6U);
    BOOST_TEST(to_string(result_of("other.sight.main.range: 10m -> 9m").mutation.place) ==
               "guard.yaml:4:21");
  }
}

BOOST_AUTO_TEST_CASE(mutants_that_are_invalid_or_without_effect_are_left_out) {
  mutate(edited(cone, {{"fov: 90", "fov: 90, lose_fov: 90, lose_while: seen"}}) +
         "    memory: {suspicious: 2s}\n");
  for (const char* text : {"guard.sight.main.lose_while: seen -> detected",  // No wider cone.
                           "guard.memory.suspicious: 2s -> 2.2s",            // It detects at once.
                           "guard.sight.main.fov: 90deg -> 99deg"}) {        // Wider than lose_fov.
    BOOST_TEST((result_of(text).fate == Fate::left_out), text);
    BOOST_TEST(!result_of(text).note.empty());
  }
  const Score score = score_of(results);
  BOOST_TEST(score.noticed + score.survived + std::ssize(with(Fate::left_out)) ==
             std::ssize(results));
}

BOOST_AUTO_TEST_CASE(values_change_as_they_are_written) {
  mutate(edited(cone, {{"fov: 90", "half_angle: 40"}}));
  BOOST_TEST(with(Fate::survived).count("guard.sight.main.half_angle: 40deg -> 44deg") == 1U);
  mutate(cone, "space: unreal\n" +
                   edited(edge, {{"guard.yaml",
                                  "{archetypes: {guard: {sight: {main: {range: 1000, fov: 90}}}}}"},
                                 {"[10, 0]", "[1000, 0]"},
                                 {"[10.5, 0]", "[1200, 0]"}}));
  BOOST_TEST(with(Fate::noticed) == Texts{"guard.sight.main.range: 1000cm -> 900cm"},
             boost::test_tools::per_element());
  BOOST_TEST(with(Fate::survived).count("guard.sight.main.range: 1000cm -> 1100cm") == 1U);
}

BOOST_AUTO_TEST_CASE(rings_of_one_range_are_told_apart) {
  mutate(cone +
         "    hearing: {rings: [{range: 5, amount: 20, kinds: [coin]}, {range: 5, amount: 50}]}\n");
  Texts all = with(Fate::survived);
  all.merge(with(Fate::left_out));
  for (const std::string change :
       {"1.amount: 50 -> 55", "2.amount: 20 -> 22", "2.kinds: [coin] -> []"})
    BOOST_TEST(all.count("guard.hearing.rings." + change) == 1U, change);
  BOOST_TEST(results.size() == 13U);
}

BOOST_AUTO_TEST_CASE(behavior_is_marked_as_not_varied_and_is_no_part_of_the_score) {
  mutate(cone + "    behavior: {movement: {speed: 2}}\n");
  BOOST_TEST((results.back().fate == Fate::not_varied));
  BOOST_TEST(score_of(results).noticed == 2);
  BOOST_TEST(score_of(results).survived == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
