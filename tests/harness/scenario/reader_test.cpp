// A bad scenario is refused with the place and the cause.
#include <boost/test/unit_test.hpp>

#include "support/refusal.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

const std::string glimpse = glimpse_scenario;

void refuses_edit(std::string_view old, std::string_view replacement, std::string_view marker,
                  std::string_view cause) {
  check_refusal(scenario_from_text, edited(glimpse, old, replacement), marker, cause);
}

void refuses_more(const std::string& lines, std::string_view marker, std::string_view cause) {
  check_refusal(scenario_from_text, glimpse + lines, marker, cause);
}

}  // namespace

BOOST_AUTO_TEST_CASE(names_and_variables_must_be_known) {
  check_refusal(scenario_from_text, "[]", "[", "a scenario is a map");
  refuses_edit("archetype: guard", "archetype: gaurd", "gaurd", "did you mean 'guard'?");
  refuses_more("noises: [{t: 1, source: theif}]", "theif", "did you mean 'thief'?");
  refuses_more("  Zo\u00e9: {at: [1, 1]}\nnoises: [{t: 1, source: Zoe\u0301}]", "Zoe",
               "stores its accents as separate characters");
  refuses_more("seed: $dice", "$dice", "needs 'cases'");
  refuses_more("seed: $dice\ncases: {a: {dcie: 1}}", "$dice", "no value for $dice (in case 'a')");
  refuses_more("description:\u00a0Note: this", "description", "a no-break space follows");
  refuses_more("cases: {../up: {}}", "../up", "names a file");
  refuses_more("  none: {at: [1, 1]}\nexpect: [{target: thief, primary: none}]", "none",
               "also an actor");
}

BOOST_AUTO_TEST_CASE(a_scenario_has_limits) {
  refuses_edit("3s", "86401s", "86401s", "duration: 86401s is out of range");
  refuses_edit("-5", "100000.001", "100000.001", "at: 100000.001 is out of range");
  refuses_more("noises: [{t: 0, source: thief, every: 1e-9}]", "1e-9", "limit");
}

BOOST_AUTO_TEST_CASE(an_actors_keys_must_fit_each_other) {
  refuses_edit("90", "90, los: navmesh", "guard, at", "needs a navmesh");
  refuses_edit("t: 2s", "t: 1s", "[-5, 0], jump", "must increase");
  refuses_edit("[-5, 0]", "{from: thief, bearing: 0, distance: 1}", "thief, bearing",
               "in a circle");
  refuses_more("    disabled: []", "[]", "only an observer can be disabled");
  refuses_edit("archetype: guard", "archetype: guard, kind: object", "object", "only a character");
}

BOOST_AUTO_TEST_CASE(a_comma_that_may_mark_decimals_is_refused) {
  for (const char* position : {"[0,5, 0]", "[0, 2,5]", "[1,5, 0, 2,5]"})
    refuses_edit("[0, 0]", position, position, "looks like a decimal mark");
  for (const char* position : {"[1,0,2]", "[1,0, 2]"}) {
    const Scenario scenario = scenario_from_text(edited(glimpse, "[0, 0]", position));
    BOOST_TEST((scenario.actors[0].motion.position[0].value == Point{million, 0, 2 * million}));
  }
}

BOOST_AUTO_TEST_CASE(a_path_that_double_quotes_have_mangled_is_refused) {
  refuses_more(R"(level: {mesh: "levels\north.obj"})", "\"levels", "single quotes");
}

BOOST_AUTO_TEST_CASE(a_box_that_could_block_nothing_is_refused) {
  refuses_more("level: {boxes: {a: {min: [1, 1], max: [2, 3]}}}", "{min", "where y is up");
  refuses_more("level: {boxes: {a: {min: [1, 0, 1], max: [2, 3]}}}", "{min", "no height");
  refuses_more("space: unreal\nlevel: {volumes: {a: {kind: smoke, min: [1, 1], max: [2, 3]}}}",
               "{kind", "where z is up");
  refuses_more("level: {boxes: {a: {min: [1, 0, 1], max: [1, 0, 3]}}}", "{min",
               "a line or a point");
  BOOST_CHECK_NO_THROW(scenario_from_text(glimpse + R"(level: {boxes: {
    wall: {min: [1, 1], max: [2, 3, 2]}, floor: {min: [-9, 0, -9], max: [9, 0, 9]}}})"));
}

BOOST_AUTO_TEST_CASE(a_volumes_keys_must_fit_its_kind) {
  const auto with = [](const std::string& keys) {
    return "level: {volumes: {a: {min: [0, 0, 0], " + keys + "}}}";
  };
  refuses_more(with("max: [1, 1, 1], kind: smoke, light: 1"), "1", "smoke has no use for it");
  refuses_more(with("max: [1, 1, 1], kind: door"), "door", "unknown kind 'door'");
  refuses_more(with("max: [1, -1, 1], kind: smoke"), "[1", "no coordinate may be below min's");
}

BOOST_AUTO_TEST_CASE(a_script_must_say_one_thing_clearly) {
  refuses_more("script: [{t: 0, actor: thief, stance: stnad}]", "stnad", "did you mean 'stand'?");
  refuses_more("    light: 0.5\nscript: [{t: 0, actor: thief, light: 1}]", "1", "another value");
  refuses_more("script: [{t: 0, actor: thief}]", "{t", "this changes nothing");
  refuses_more("script: [{t: 0, actor: thief, forget: all}]", "all", "so it knows nobody");
  refuses_more("script: [{t: 0, teams: [npc, player], is: neutral, actor: guard}]", "{t",
               "takes only t, teams and is");
  refuses_more("noises: [{t: 0}]", "{t", "give the noise a 'source', or 'at'");
}

BOOST_AUTO_TEST_CASE(an_expectation_that_could_not_fail_is_refused) {
  refuses_more("expect: [{t: 1s}]", "{t", "checks nothing");
  refuses_more("expect: [{during: [1.01, 1.04], state: lost}]", "[1.01", "no tick");
  refuses_more("expect: [{t: 3.01s, state: lost}]", "3.01s", "past the end");
  refuses_more("expect: [{observer: thief, state: lost}]", "{observer", "has no archetype");
  refuses_more("expect: [{at_least: unknown}]", "{at_least", "could not fail");
  refuses_more("expect: [{meter: [0, 100]}]", "{meter", "could not fail");
  refuses_more("expect: [{never: []}]", "[]", "at least one state");
  refuses_more("  cat: {at: [1, 1]}\nexpect: [{never: lost}]", "{never", "name the 'target'");
  refuses_more("    team: npc\nexpect: [{never: detected}]", "{never",
               "team 'npc' is friendly to team 'npc'");
}

}  // namespace sightline
