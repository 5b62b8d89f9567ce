// No file of a suite may be skipped in silence.
#include <boost/test/unit_test.hpp>

#include "harness/platform/files.hpp"
#include "harness/suite/strays.hpp"
#include "harness/suite/suite.hpp"
#include "runtime/core/text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

constexpr const char* a_policy = "archetypes: {guard: {}}\n";
constexpr const char* some_requirements = "requirements: {calm: {calm_within: 20s}}\n";

Suite found(const std::filesystem::path& path = "scenarios") {
  Workers workers;
  return find_suite({path}, workers);
}

// A run that cannot be read is marked with "!".
std::string runs_of(const Suite& suite) {
  std::vector<std::string> names;
  names.reserve(suite.runs.size());
  for (const SuiteRun& run : suite.runs)
    names.push_back(path_text(path_from_utf8(run.file).filename()) + (run.error ? "!" : ""));
  return join_words(names);
}

std::string orphans_of(const Suite& suite) {
  std::vector<std::string> names;
  names.reserve(suite.orphans.size());
  for (const auto& orphan : suite.orphans) names.push_back(path_text(orphan));
  return join_words(names);
}

std::string files_of(const std::vector<Gap>& gaps) {
  std::vector<std::string> names;
  names.reserve(gaps.size());
  for (const Gap& gap : gaps) names.push_back(gap.names.front());
  return join_words(names);
}

struct OneScenario : TestFolder {
  OneScenario() { write("scenarios/a.yaml", glimpse_scenario); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(finding, OneScenario)

BOOST_AUTO_TEST_CASE(only_policies_requirements_and_hidden_files_are_no_runs) {
  write("scenarios/p.yaml", a_policy);
  write("scenarios/p.requirements.yaml", some_requirements);
  write("scenarios/.#a.yaml", "[");
  write("scenarios/notes.txt", "[");
  write("scenarios/b.YML", glimpse_scenario);
  write("scenarios/c.yaml.txt", glimpse_scenario);
  write("scenarios/d.yaml", "duration: [");
  write("scenarios/e.yaml", "");
  BOOST_TEST(runs_of(found()) == "a.yaml, b.YML, c.yaml.txt, d.yaml!, e.yaml!");
  BOOST_TEST(files_of(found().strays) == "");
  BOOST_TEST(runs_of(found("scenarios/p.yaml")) == "p.yaml!");
}

BOOST_AUTO_TEST_CASE(a_scenario_with_a_key_of_another_kind_of_file_is_refused) {
  write("scenarios/a.yaml", edited(glimpse_scenario, {{"  archetypes", "archetypes"}}));
  write("scenarios/b.yaml", glimpse_scenario + std::string(some_requirements));
  BOOST_TEST(runs_of(found()) == "a.yaml!, b.yaml!");
  BOOST_TEST(to_string(found().runs.at(0).error->place()) == "scenarios/a.yaml:2:1");
}

BOOST_AUTO_TEST_CASE(a_folder_without_a_scenario_is_an_error) {
  write("policies/p.yaml", a_policy);
  BOOST_CHECK_THROW(found("policies"), InputError);
}

BOOST_AUTO_TEST_CASE(two_runs_may_not_share_a_golden) {
  write("scenarios/A.yml", glimpse_scenario);
  BOOST_TEST(runs_of(found()) == "A.yml!, a.yaml!");
}

BOOST_AUTO_TEST_CASE(a_golden_is_an_orphan_once_its_case_scenario_or_folder_is_gone) {
  write("scenarios/none.yaml", glimpse_scenario + std::string("golden: none\n"));
  write("scenarios/bad.yaml", "[");
  for (const std::string name : {"a", "a.old", "b", "bad.case", "gone/deep/c", "none"})
    write("golden/" + name + ".jsonl", "");
  BOOST_TEST(orphans_of(found()) ==
             "golden/a.old.jsonl, golden/b.jsonl, golden/none.jsonl, golden/gone/deep/c.jsonl");
}

BOOST_AUTO_TEST_CASE(one_shard_answers_for_the_orphans_and_a_filter_does_not) {
  write("golden/b.jsonl", "");
  for (const std::size_t index : {1U, 2U}) {
    Suite shard = found();
    keep_shard(shard, index, 2);
    BOOST_TEST(shard.orphans.size() == 2 - index);
  }
  Suite filtered = found();
  keep_matches(filtered, {"a.*"});
  BOOST_TEST(orphans_of(filtered) == "");
}

BOOST_AUTO_TEST_CASE(misnamed_requirements_are_found_beside_a_policy) {
  write("guard.yaml", a_policy);
  write("scenarios/a.yaml", "policy: ../guard.yaml\nduration: 0s\nactors: {a: {at: [0, 0]}}\n");
  for (const char* name :
       {"guard_requirements.yaml", "guard.requirement.yaml", "guard.reqs.yml",
        "gaurd.requirements.yaml", "requirements.yaml", "guard.requirements.yaml.txt"}) {
    write(name, some_requirements);
    BOOST_TEST(files_of(stray_requirements({}, {"guard.yaml"})) == name);
    BOOST_TEST(files_of(found().strays) == name);
    std::filesystem::remove(name);
  }
  write("guard_requirements.yaml", "requirments: [");
  BOOST_TEST(files_of(found().strays) == "guard_requirements.yaml");
}

BOOST_AUTO_TEST_CASE(requirements_are_owned_by_a_policy_of_their_name_and_by_no_scenario) {
  write("scenarios/guard.yaml", a_policy);
  write("scenarios/guard_dog.yml", a_policy);
  write("scenarios/guard_dog.requirements.yml", some_requirements);
  write("scenarios/a.requirements.yaml", some_requirements);
  BOOST_TEST(files_of(found().strays) == "scenarios/a.requirements.yaml");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
