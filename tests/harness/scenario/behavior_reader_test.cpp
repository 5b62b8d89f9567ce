// Bad graphs, sets and cues are refused with their line.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "support/refusal.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

const std::string acting = R"(policy:
  archetypes:
    guard:
      behavior: {graph: main, actions: sword, reactions: pain}
    statue: {}
  behavior:
    graphs:
      main:
        start: rest
        modes:
          rest: {tasks: wait, transitions: [{when: {tags: {any: awake}}, to: work}]}
          work: {graph: inner}
      inner: {start: dig, modes: {dig: {}}}
    action_sets:
      sword: {actions: {slash: {duration: 1s}}}
      pain: {actions: {flinch: {reacts_to: hit}}}
    task_sets:
      chores: {tasks: {sweep: {score: 1}}}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0], behavior: {tags: awake}}
  thief: {at: [5, 0]}
behavior:
  cues: [{t: 0s, actor: thief, performs: slash}]
)";

struct BehaviorFault {
  const char* old;
  std::string replacement;
  int line;
  const char* cause;
};

void refuses_behavior(const std::string& text, std::initializer_list<BehaviorFault> faults) {
  BOOST_CHECK_NO_THROW(scenario_from_text(text));
  for (const BehaviorFault& fault : faults) {
    BOOST_TEST_INFO_SCOPE(fault.replacement.substr(0, 100));
    try {
      scenario_from_text(edited(text, fault.old, fault.replacement));
      BOOST_ERROR("not refused");
    } catch (const InputError& error) {
      BOOST_TEST(error.place().line == fault.line);
      BOOST_TEST(error.cause().find(fault.cause) != std::string::npos, error.cause());
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(an_archetypes_behaviour_is_checked) {
  refuses_behavior(acting, {{"graph: main", "graph: mian", 4, "unknown graph 'mian'"},
                            {"actions: sword", "actions: pain", 4, "not a set of ordinary actions"},
                            {"reactions: pain", "reactions: sword", 4, "not a set of reactions"},
                            {"reactions: pain", "task_set: chores", 4, "chooses from that alone"},
                            {"reactions: pain", "helth: 5", 4, "unknown key 'helth'"},
                            {"reactions: pain", "health: 0", 4, "health"},
                            {"reactions: pain", "window: 0", 4, "window"},
                            {"reactions: pain", "footwork: {waiter: {min_distance: 9}}", 4,
                             "below 'min_distance'"}});
}

BOOST_AUTO_TEST_CASE(graphs_are_checked) {
  refuses_behavior(
      acting, {{"start: rest", "start: []", 9, "at least one mode"},
               {"start: rest", "start: dig", 9, "unknown mode 'dig'"},
               {"to: work", "to: wrok", 11, "unknown mode 'wrok'"},
               {", to: work", "", 11, "either 'to' or 'ends'"},
               {"to: work", "to: work, ends: failed", 11, "either 'to' or 'ends'"},
               {"to: work", "ends: running", 11, "succeeded or failed"},
               {"tasks: wait", "tasks: wiat", 11, "unknown task 'wiat'"},
               {"tasks: wait", "tasks: {do: wait, speed: 1}", 11, "takes no 'speed'"},
               {"tasks: wait", "tasks: move_to", 11, "say where to"},
               {"tasks: wait", "tasks: {do: move_to, query: covre}", 11, "unknown query 'covre'"},
               {"tasks: wait", "tasks: [wait, wait, wait, wait, wait]", 11, "at most 4 tasks"},
               {"tasks: wait", "tasks: {do: custom, name: sing}", 11, "custom task 'sing'"},
               {"tags: {any: awake}", "of: thief", 11, "what to ask"},
               {"tags: {any: awake}", "any: []", 11, "at least one condition"},
               {"dig: {}", "dig: {graph: main}", 12, "would contain itself"},
               {"dig: {}", "dig: {variants: [{tag: x, graph: inner}]}", 13, "would contain itself"},
               {"dig: {}", "dig: {}, none: {}", 13, "may not be 'none'"},
               {"dig: {}", "dig: {effects: {become: statue}}", 13, "has no 'behavior'"}});
}

BOOST_AUTO_TEST_CASE(sets_are_checked) {
  refuses_behavior(acting, {{"{duration: 1s}", "{distance: [0, 2, 1, 3]}", 15, "a range curve is"},
                            {"{duration: 1s}", "{angle: [0, 90]}", 15, "a range curve is"},
                            {"{duration: 1s}", "{follows: flinch}", 15, "unknown action 'flinch'"},
                            {"{duration: 1s}", "{only_follows: true}", 15, "that it 'follows'"},
                            {"{duration: 1s}", "{duration: 0.1s, strike: {}}", 15, "closes after"},
                            {"{duration: 1s}", "{strike: {from: 0.5s}}", 15, "before 'from'"},
                            {"{duration: 1s}", "{task: fight}", 15, "cannot choose actions"},
                            {"{duration: 1s}", "{weight: -1}", 15, "weight"},
                            {"hit}", "hit}, grin: {}", 16, "a set of their own"},
                            {"score: 1", "score: 2", 18, "score"},
                            {"score: 1", "pauses: true", 18, "for ever"}});
}

BOOST_AUTO_TEST_CASE(actors_and_cues_are_checked) {
  refuses_behavior(
      acting,
      {{"tags: awake", "tags: awak", 21, "unknown tag 'awak'"},
       {"tags: awake}", "patrol: [[1, 1]]}, path: [{t: 1s, facing: 9}]", 21,
        "follows that instead"},
       {"at: [5, 0]", "at: [5, 0], behavior: {patrol: [[1, 1]]}", 22, "needs an archetype"},
       {"actor: thief", "actor: theif", 24, "unknown actor 'theif'"},
       {"actor: thief, ", "", 24, "name the cue's 'actor'"},
       {", performs: slash", "", 24, "say what happens"},
       {"performs: slash", "performs: slosh", 24, "unknown action 'slosh'"},
       {"performs: slash", "damage: 5", 24, "whom the actor 'hits'"},
       {"performs: slash", "become: guard", 24, "needs an archetype"},
       {"{reacts_to: hit}", "{reacts_to: hit}, slash: {reacts_to: hit}", 24, "several sets"},
       {"cues: [", "stand_ins: {sing: {holds: true}}\n  cues: [", 24, "unknown custom condition"}});
}

BOOST_AUTO_TEST_CASE(behaviour_has_limits) {
  std::string tags = "t";
  for (int tag = 0; tag < 256; ++tag) tags += fmt::format(", t{}", tag);
  std::string chain = "dig: {}}}";
  for (int graph = 0; graph < 900; ++graph)
    chain +=
        fmt::format("\n      g{}: {{start: m, modes: {{m: {{graph: g{}}}}}}}", graph, graph + 1);
  chain += "\n      g900: {start: m, modes: {m: {}}}";
  refuses_behavior(acting, {{"any: awake", "any: [" + tags + ']', 11, "at most 256 tags"},
                            {"dig: {}}}", chain, 17, "more than 4 deep"}});
}

BOOST_AUTO_TEST_CASE(a_tag_that_nobody_gives_may_not_be_a_typo_of_one_that_is_given) {
  refuses_behavior(edited(acting, "any: awake", "any: awake, none: asleep"),
                   {{"asleep", "awkae", 11, "unknown tag 'awkae'; did you mean 'awake'?"}});
}

BOOST_AUTO_TEST_CASE(a_condition_asks_about_an_actor_that_is_there) {
  refuses_behavior(
      edited(acting, "tags: {any: awake}", "of: thief, sees: true, tags: {any: awake}"),
      {{"of: thief", "of: theif", 11, "did you mean 'thief'?"}});
}

}  // namespace sightline
