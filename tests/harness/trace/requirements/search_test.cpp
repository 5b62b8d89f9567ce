// Holds the closed forms against the runtime, from both sides.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <iterator>

#include "harness/commands/certify/promises/promises.hpp"
#include "harness/scenario/file/scenario_file.hpp"
#include "harness/suite/rate_check.hpp"
#include "harness/trace/requirements/monitors/breaches.hpp"
#include "harness/trace/requirements/wording.hpp"
#include "harness/trace/requirements/worst_case.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "random_play.hpp"
#include "support/seeds.hpp"

namespace sightline {
namespace {

// Of each kind and archetype, those that the worst cases just keep, or with `excess` of 1 just
// break.
std::vector<Requirement> at_the_limits(const Policy& policy, const PromiseBounds& bounds,
                                       std::int64_t excess) {
  const WorstCases worst(policy, bounds);
  std::vector<Requirement> all;
  for (const Archetype& one : policy.archetypes) {
    if (worst.detects_nobody(one)) continue;
    const auto add = [&](Promise promise, Ticks span, const DetectionScope& scope = {}) {
      // What never happens does not happen within a run either.
      if (span >= never_ticks && excess == 0) span = {1000};
      if (span.count <= 0 || span >= never_ticks) return;
      all.push_back(
          {"it", {}, {one.name}, promise, policy.tick_rate.time(span), {}, scope, bounds});
    };
    for (const DetectionScope& scope : {DetectionScope{},
                                        {metres(5), false, true},
                                        {metres(2), true, false},
                                        {{}, false, false}}) {
      add(Promise::never_detects_under, worst.fastest_detection(one, scope) + Ticks{excess}, scope);
    }
    add(Promise::survives_cover, worst.cover_survived(one) + Ticks{excess});
    add(Promise::calm_within, worst.slowest_calm(one) - Ticks{excess});
    add(Promise::alerts_stay_within, {1});
    all.back().reach = worst.routes().longest_from(one).length - Micrometres{excess * thousand};
    if (all.back().reach.count < 0) all.pop_back();
  }
  return all;
}

struct RandomCase {
  explicit RandomCase(std::uint64_t seed)
      : random(seed),
        text(random_policy_text(random)),
        policy(std::make_shared<Policy>(read_policy(Field(*parse_yaml(text, "random.yaml"))))),
        bounds(random_bounds(random)) {}

  Random random;
  std::string text;
  std::shared_ptr<const Policy> policy;
  PromiseBounds bounds;
};

}  // namespace

BOOST_AUTO_TEST_CASE(no_run_breaks_a_requirement_that_is_kept) {
  const std::vector<std::uint64_t> tried = seeds(100);
  std::array<std::size_t, all_words<Promise>.size()> reached{};
  for (const std::uint64_t seed : tried) {
    RandomCase drawn(seed);
    const Policy& policy = *drawn.policy;
    std::vector<Requirement> all = at_the_limits(policy, drawn.bounds, 0);
    for (const PromiseVerdict& verdict : judge_requirements(policy, all, ""))
      BOOST_TEST(verdict.is_kept);
    const std::size_t kept = all.size();
    std::ranges::copy(at_the_limits(policy, drawn.bounds, 1), std::back_inserter(all));
    std::set<Promise> at_a_limit;
    const Scenario run = random_run(drawn.random, drawn.policy, drawn.bounds);
    for (const Breach& breach : find_breaches(run, all, Breaches::within_bounds)) {
      const Requirement& broken = *breach.requirement;
      if (&broken >= all.data() + kept) {
        at_a_limit.insert(broken.promise);
        continue;
      }
      BOOST_ERROR(fmt::format("seed {}, {} {}; on tick {}, {}\n{}", seed, broken.archetypes.front(),
                              describe(broken, policy), breach.tick.count, breach.what,
                              drawn.text));
    }
    for (const Promise promise : at_a_limit) ++reached[static_cast<std::size_t>(promise)];
  }
  // The runs do come to the very limits, or the above would prove little.
  for (const std::size_t count : reached) {
    BOOST_TEST_MESSAGE(count << " of " << tried.size() << " runs came to a limit");
    if (has_usual_seeds()) BOOST_TEST(count > tried.size() / 4);
  }
}

BOOST_AUTO_TEST_CASE(the_scenario_of_a_broken_requirement_fails) {
  int broken = 0;
  int shown = 0;
  for (const std::uint64_t seed : seeds(30)) {
    const RandomCase drawn(seed);
    // Where swaps mix their keys, a bound is often out of any run's reach.
    const bool counts = drawn.policy->archetypes.size() == 1;
    const std::vector<Requirement> all = at_the_limits(*drawn.policy, drawn.bounds, 1);
    for (const PromiseVerdict& verdict : judge_requirements(*drawn.policy, all, "unread.yaml")) {
      BOOST_TEST(!verdict.is_kept);
      broken += counts ? 1 : 0;
      if (!verdict.counterexample) continue;
      shown += counts ? 1 : 0;
      LevelCache levels;
      Workers alone;
      const Scenario run = ScenarioFile(parse_yaml(verdict.counterexample->text, "shown.yaml"))
                               .read(0, levels, alone, drawn.policy);
      BOOST_TEST_CONTEXT("seed " << seed << '\n' << verdict.counterexample->text) {
        BOOST_TEST(check_rates(run, {}).failures.size() == 1U);
        BOOST_TEST(find_breaches(run, {verdict.requirement, 1}, Breaches::within_bounds).size() ==
                   1U);
      }
    }
  }
  // A single tick past a bound is the hardest to show, since a bound may err towards the worse.
  BOOST_TEST_MESSAGE(shown << " of " << broken << " shown");
  if (has_usual_seeds()) BOOST_TEST(shown * 10 >= broken * 8);
}

}  // namespace sightline
