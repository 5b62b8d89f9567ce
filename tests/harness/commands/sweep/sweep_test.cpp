// Each edge is worked out from the model's rules.
#include "harness/commands/sweep/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>

#include "harness/commands/sweep/sweep_report.hpp"
#include "harness/platform/yaml_file.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

constexpr const char* bearing = R"(policy: guard.yaml
duration: 0.2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: {from: guard, bearing: $bearing, distance: 5}}
cases:
  ahead: {bearing: 0, unused: 1}
  aside: {bearing: 9}
expect: [{state: detected}]
)";
// The flail's ball passes 2 m from the knight at 0.25 s. Its radius and the body's add 0.4 m.
constexpr const char* flail = R"(policy:
  behavior:
    graphs:
      stand:
        start: rest
        modes:
          rest: {transitions: [{to: swing, when: {state: detected}}]}
          swing: {tasks: act}
    action_sets:
      flail:
        actions:
          whirl:
            cooldown: never
            strike: {from: 0.2s, to: 0.3s, shape: sphere, start_angle: -90, end_angle: 90}
  archetypes:
    knight: {sight: {main: {range: 3, fov: 120}}, behavior: {graph: stand, actions: flail}}
duration: 1s
behavior: {}
actors:
  knight: {archetype: knight, at: [0, 0]}
  thief: {at: [2, 0]}
)";
const std::string range_key = "archetypes.guard.sight.main.range";

struct Sweeping : TestFolder {
  Sweeping() {
    write("guard.yaml", "archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}\n");
  }

  void use(const std::string& scenario) {
    write("scene.yaml", scenario);
    sweep.tree = load_yaml("scene.yaml");
    sweep.case_name = ScenarioFile(sweep.tree).case_names().front();
  }

  // The first pair's outcome in each span, as "FIRST: NAME NAME".
  std::string spans(const std::string& range) {
    sweep.range = parse_sweep_range(range);
    Workers workers;
    result = run_sweep(sweep, levels, workers, [] {});
    std::vector<std::string> parts;
    parts.reserve(result.spans.size());
    for (const OutcomeSpan& span : result.spans)
      parts.push_back(fmt::format("{}: {}", result.text_of(span.first, sweep.range),
                                  fmt::join(span.outcome[0], " ")));
    return fmt::to_string(fmt::join(parts, "; "));
  }

  Sweep sweep{.pairs = {{"guard", "thief"}}};
  SweepResult result;
  LevelCache levels;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sweeps, Sweeping)

BOOST_AUTO_TEST_CASE(both_edges_of_a_cone_are_found_unless_the_step_spans_it) {
  use(bearing);
  BOOST_TEST(spans("bearing=-100..100") == "-100.000: ; -45.000: detected; 45.001: ");
  BOOST_TEST(result.spans.at(0).last == -45'001'000);
  sweep.step = 120 * million;
  BOOST_TEST(spans("bearing=-60..60") == "-60.000: ");
  BOOST_TEST(result.runs == 2);
}

BOOST_AUTO_TEST_CASE(a_third_outcome_between_two_looks_is_found) {
  use(glimpse_scenario);
  sweep.step = 3 * million;
  BOOST_TEST(spans("duration=0..3s") == "0.000s: ; 1.000s: detected; 2.000s: detected lost");
}

BOOST_AUTO_TEST_CASE(a_policy_in_its_own_file_is_varied_in_any_unit_after_other_edits) {
  use(bearing);
  sweep.resolution = million / 10;
  BOOST_TEST(spans(range_key + "=100cm..900cm") == "100.0cm: ; 500.0cm: detected");
  sweep.overrides = {parse_override("archetypes.guard.sight.main.fov=60")};
  BOOST_TEST(spans("bearing=0..90") == "0.0: detected; 30.1: ");
}

BOOST_AUTO_TEST_CASE(a_key_of_whole_numbers_is_swept_in_whole_numbers) {
  use(glimpse_scenario);  // It lasts 20 ticks.
  BOOST_TEST(spans("archetypes.guard.acquire.samples=1..30") ==
             "1: detected lost; 2: suspicious detected lost; 21: suspicious");
  BOOST_TEST(result.runs == 30);
}

BOOST_AUTO_TEST_CASE(at_asks_for_the_state_of_one_tick) {
  use(glimpse_scenario);  // Lost at 2 s, and forgotten once the memory has passed.
  sweep.at = milliseconds(2500);
  BOOST_TEST(spans("archetypes.guard.memory.lost=0.1..2") == "0.100: forgotten; 0.501: lost");
}

BOOST_AUTO_TEST_CASE(modes_actions_and_hits) {
  struct Asked {
    Swept outcome;
    std::optional<Nanoseconds> at;
    std::string spans;
  };
  use(flail);
  sweep.pairs = {{"knight", ""}};
  sweep.step = million;
  for (const Asked& asked : {Asked{Swept::hits, {}, "2.000: 1; 2.401: 0"},
                             {Swept::hits, milliseconds(900), "2.000: 1; 2.401: 0"},
                             {Swept::actions, {}, "2.000: whirl; 3.001: "},
                             {Swept::actions, milliseconds(200), "2.000: whirl; 3.001: none"},
                             {Swept::modes, {}, "2.000: rest swing; 3.001: rest"},
                             {Swept::modes, seconds(1), "2.000: swing; 3.001: rest"}}) {
    sweep.outcome = asked.outcome;
    sweep.at = asked.at;
    BOOST_TEST(spans("actors.thief.at.0=2..4") == asked.spans);
    BOOST_CHECK_NO_THROW(edge_scenario(sweep, result, "edge.yaml", levels));  // It runs the cases.
  }
}

BOOST_AUTO_TEST_CASE(a_pair_that_still_detects_is_told_in_every_span) {
  // The ranges of a and b end at x = 10 and 12. c sees all the way, and d looks away.
  use(R"(policy: guard.yaml
duration: 0s
actors:
  a: {archetype: guard, at: [0, 0]}
  b: {archetype: guard, at: [2, 0]}
  c: {archetype: guard, at: [14.5, 0], facing: 180}
  d: {archetype: guard, at: [0, 0], facing: 180}
  thief: {at: [5, 0]}
)");
  sweep.pairs = {{"a", "thief"}, {"b", "thief"}, {"c", "thief"}, {"d", "thief"}};
  spans("actors.thief.at.0=5..14");
  std::vector<std::string> told;
  for (std::size_t span = 0; span < result.spans.size(); ++span) {
    const PairsToTell pairs = pairs_to_tell(sweep, result, span);
    told.push_back(fmt::format("{} {}", pairs.changed, pairs.steady));
  }
  BOOST_TEST(told == (std::vector<std::string>{"[0, 1] [2]", "[0] [1, 2]", "[1] [2]"}),
             boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_value_that_no_run_reads_is_known) {
  use(bearing);
  for (const std::string key : {"bearing", "unused", "cases.aside.bearing", "loop.tolerance"}) {
    sweep.range = parse_sweep_range(key + "=0..1");
    BOOST_TEST(reaches_the_run(sweep) == (key == "bearing"), key);
  }
}

BOOST_AUTO_TEST_CASE(bad_ranges_and_steps_are_refused) {
  for (const char* text :
       {"bearing", "bearing=0...5", "bearing=a..b", "bearing=1..1", "duration=1s..500ms"})
    BOOST_CHECK_THROW(parse_sweep_range(text), InputError);
  BOOST_CHECK_THROW(parse_sweep_step("0", {}), InputError);
  use(bearing);
  BOOST_CHECK_THROW(spans(range_key + "=-1..5"), InputError);
  sweep.step = thousand;
  BOOST_CHECK_THROW(spans("bearing=0..9000"), InputError);
  sweep.step.reset();
  sweep.resolution = 2 * million;
  BOOST_CHECK_THROW(spans("bearing=0..9"), InputError);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
