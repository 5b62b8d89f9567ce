// Attitudes, and who forms a pair with whom.
#include <boost/test/unit_test.hpp>
#include <tuple>

#include "runtime/policy/teams.hpp"
#include "support/test_simulation.hpp"

namespace sightline {

namespace {

constexpr const char* factions = R"(
attitudes:
  - {teams: [town, watch], is: neutral}
  - {teams: [rats, rats], is: hostile}
archetypes:
  gossip: {team: town, detects: [neutral, friendly]}
  guard: {team: watch}
)";

std::string_view attitude_in(Teams& teams, const std::string& team, const std::string& other) {
  return word(teams.attitude(teams.id(team), teams.id(other)));
}

}  // namespace

BOOST_AUTO_TEST_CASE(
    a_team_is_friendly_to_itself_and_hostile_to_others_unless_a_rule_says_otherwise) {
  const Policy policy = policy_from_text(factions);
  Teams teams(policy);
  for (const auto& [team, other, wanted] : {std::tuple("watch", "watch", "friendly"),
                                            {"unnamed", "unnamed", "friendly"},
                                            {"watch", "unnamed", "hostile"},
                                            {"watch", "rats", "hostile"},
                                            {"town", "watch", "neutral"},
                                            {"watch", "town", "neutral"},
                                            {"rats", "rats", "hostile"}}) {
    BOOST_TEST(word(policy.attitude(team, other)) == wanted, team << " to " << other);
    BOOST_TEST(attitude_in(teams, team, other) == wanted, team << " to " << other);
  }
}

BOOST_AUTO_TEST_CASE(a_change_overrules_the_policy_both_ways) {
  const std::vector<AttitudeRule> changes{{{"watch", "town"}, Attitude::hostile},
                                          {{"elves", "watch"}, Attitude::friendly}};
  Teams teams(policy_from_text(factions), changes);
  BOOST_TEST(attitude_in(teams, "town", "watch") == "hostile");
  BOOST_TEST(attitude_in(teams, "watch", "elves") == "friendly");
  BOOST_TEST(attitude_in(teams, "town", "elves") == "hostile");
}

BOOST_AUTO_TEST_CASE(an_observer_pairs_with_the_others_whose_attitude_it_detects) {
  const Policy policy = policy_from_text(factions);
  const ActorSpec gossip{"gossip", 0, "town"};
  const ActorSpec guard{"guard", 1, "watch"};
  const ActorSpec thief{"thief"};
  BOOST_TEST(forms_pair(policy, guard, thief));
  BOOST_TEST(!forms_pair(policy, thief, guard));
  BOOST_TEST(forms_pair(policy, gossip, guard));
  BOOST_TEST(!forms_pair(policy, guard, gossip));
  BOOST_TEST(!forms_pair(policy, gossip, thief));
  BOOST_TEST(!forms_pair(policy, gossip, gossip));
}

BOOST_AUTO_TEST_CASE(a_truce_ends_the_sight_and_leaves_the_memory) {
  TestSimulation world(sight_with() + "memory: {lost: 1s}");
  world.on(0).move(the_thief, in_view);
  world.on(3).simulation().set_attitude({{"npc", "player"}, Attitude::neutral});
  world.on(20).simulation().set_team(the_thief, "outlaws");
  BOOST_TEST(world.after(25).states() == "0 detected, 3 lost, 13 forgotten, 20 detected");
}

}  // namespace sightline
