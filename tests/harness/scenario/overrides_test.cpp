// The keys and values of --set.
#include <boost/test/unit_test.hpp>

#include "harness/scenario/file/scenario_file.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

struct EditedScene {
  EditedScene() {
    TestFolder::write("policy.yaml", R"(archetypes:
  guard: &guard
    sight: {main: {range: 10, fov: 90}}
    hearing: {rings: [{range: 5}, {range: 9}]}
  twin: *guard
  sniper: {extends: guard}
)");
    TestFolder::write("a.yaml", R"(policy: policy.yaml
duration: 1s
actors:
  guard: {archetype: guard, at: $post}
  v1.2: {at: $post}
noises: [{t: 0, source: v1.2}, {t: 1, source: guard}]
cases: {a: {post: [1, 2]}, b: {post: [3, 4]}}
)");
  }

  using Edits = std::initializer_list<const char*>;

  Scenario read(Edits edits, std::size_t case_index = 0) {
    Overrides overrides;
    for (const char* edit : edits) overrides.push_back(parse_override(edit));
    return ScenarioFile::load("a.yaml", overrides).read(case_index, levels, workers);
  }

  // In centimetres, for the guard, the sniper and the twin.
  std::vector<std::int64_t> ranges(Edits edits) {
    const Scenario scenario = read(edits);
    std::vector<std::int64_t> all;
    for (const Archetype& archetype : scenario.policy->archetypes)
      all.push_back(archetype.sights[0].range.count / 10'000);
    return all;
  }

  void refuses(Edits edits, std::string_view message) {
    try {
      read(edits);
      BOOST_ERROR("not refused: " << *edits.begin());
    } catch (const InputError& error) {
      BOOST_TEST(std::string_view(error.what()).find(message) != std::string::npos, error.what());
    }
  }

  TestFolder folder;
  LevelCache levels;
  Workers workers;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_policy_file_is_edited_in_one_place_and_before_inheritance, EditedScene) {
  using Ranges = std::vector<std::int64_t>;
  BOOST_TEST(ranges({"policy.archetypes.guard.sight.main.range=12m"}) ==
             (Ranges{1200, 1200, 1000}));
  BOOST_TEST(ranges({"archetypes.sniper.sight.main.range=60"}) == (Ranges{1000, 6000, 1000}));
  BOOST_TEST(ranges({"policy.space=unreal"}) == (Ranges{10, 10, 10}));
}

BOOST_FIXTURE_TEST_CASE(an_inherited_list_is_edited_as_a_copy, EditedScene) {
  const Scenario scenario = read({"archetypes.sniper.hearing.rings.1.range=7"});
  BOOST_TEST((scenario.policy->archetypes[0].hearing->rings[1].range == metres(9)));
  BOOST_TEST((scenario.policy->archetypes[1].hearing->rings[1].range == metres(7)));
}

BOOST_FIXTURE_TEST_CASE(an_inline_policy_gains_keys_and_the_later_edit_wins, EditedScene) {
  TestFolder::write("a.yaml", glimpse_scenario);
  const Scenario scenario =
      read({"archetypes.guard.release.delay=1s", "archetypes.guard.release.delay=2s"});
  BOOST_TEST((scenario.policy->archetypes[0].release.delay == seconds(2)));
}

BOOST_FIXTURE_TEST_CASE(items_cases_and_names_with_dots_are_edited, EditedScene) {
  const auto x_of = [](const Scenario& scenario, ActorId actor) {
    return scenario.actors[actor].motion.position[0].value.x / million;
  };
  BOOST_TEST(x_of(read({"actors.v1.2.at[0]=7"}, 1), 0) == 3);
  BOOST_TEST(x_of(read({"actors.v1.2.at[0]=7"}, 1), 1) == 7);
  BOOST_TEST(x_of(read({"cases.a.post=[5, 6]"}), 1) == 5);
  const Scenario scenario = read({"noises.1.loudness=2", "noises.0=null"});
  BOOST_TEST_REQUIRE(scenario.noises.size() == 1);
  BOOST_TEST((scenario.noises[0].first.time == seconds(1)));
  BOOST_TEST(scenario.noises[0].first.loudness.count == 2 * billion);
}

BOOST_FIXTURE_TEST_CASE(a_wrong_edit_is_refused, EditedScene) {
  refuses({"duration"}, "write KEY=VALUE");
  refuses({"duration="}, "the value is missing");
  refuses({"duration=[1"}, "--set duration: the '[' on line 1 is not closed");
  refuses({"duration=soon"}, "a.yaml:2:11: duration: 'soon' is not a time");
  refuses({"actors..at=1"}, "write the key as a path");
  refuses({"durration=1"}, "did you mean 'duration'?");
  refuses({"duration.x=1"}, "'duration' is the single value '1s'");
  refuses({"actors.gaurd.facing=1"}, "unknown name 'gaurd'; did you mean 'guard'?");
  refuses({"actors.guard.facng=1"}, "did you mean 'facing'? (given by --set)");
  refuses({"actors.guard.facing=null"}, "unknown name 'facing'");
  refuses({"noises.2.t=1"}, "'noises' is a list of 2 items");
  refuses({"cases.a.psot=1"}, "did you mean 'post'?");
  refuses({"archetypes.guard.sight.mian.range=1"}, "policy.yaml:3:12: --set");
  refuses({"archetypes.sniper.sight.mian.range=1"}, "did you mean 'main'?");
  refuses({"archetypes.guard.body.stances.low.eye=1"}, "unknown name 'low'");
  refuses({"archetypes.guard.relese.delay=1"}, "did you mean 'release'?");
  refuses({"archetypes.sniper.hearing=null"}, "'hearing' is inherited");
  refuses({"tick_rate=5", "policy=policy.yaml"}, "a later --set replaces the whole policy");
}

}  // namespace sightline
