#include <boost/test/unit_test.hpp>

#include "harness/platform/files.hpp"
#include "harness/scenario/file/project_file.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "support/refusal.hpp"

namespace sightline {
namespace {

Project project_of(const std::string& text) {
  return read_project(Field(*parse_yaml(text, "team/sightline.yaml")));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(project_file)

BOOST_AUTO_TEST_CASE(every_key_is_read) {
  const Project project = project_of(R"(
game: my_game --fps {fps} {jobs}
space: unreal
states: {detected: [Alert, Combat], unknown: Idle}
fps: [30, hitch]
verdicts: promises
level: maps/keep.glb
requirements: promises.yaml
timeout: 90s
tolerance: 50ms
findings: {wall: The boss has x-ray eyes.}
)");
  BOOST_TEST(project.game == "my_game --fps {fps} {jobs}");
  BOOST_CHECK(project.conventions.space == Space::unreal);
  BOOST_TEST_REQUIRE(project.rates.size() == 2U);
  BOOST_TEST(to_string(project.rates[1]) == "hitch");
  BOOST_CHECK(project.verdicts == std::set{GameVerdict::promises});
  BOOST_CHECK(project.level == std::filesystem::path("team/maps/keep.glb"));
  BOOST_CHECK(project.requirements == std::filesystem::path("team/promises.yaml"));
  BOOST_CHECK(project.timeout == seconds(90));
  BOOST_CHECK(project.tolerance == milliseconds(50));
  BOOST_TEST(project.findings.at("wall").reason == "The boss has x-ray eyes.");
}

BOOST_AUTO_TEST_CASE(the_games_word_for_a_state_comes_before_ours) {
  const GameConventions words =
      project_of("states: {detected: [Combat, 3], suspicious: lost}").conventions;
  BOOST_CHECK(words.state_of("Combat") == State::detected);
  BOOST_CHECK(words.state_of("3") == State::detected);
  BOOST_CHECK(words.state_of("lost") == State::suspicious);
  BOOST_CHECK(words.state_of("Unknown") == State::unknown);
  BOOST_CHECK_THROW(words.state_of("Flee"), InputError);
}

BOOST_AUTO_TEST_CASE(a_mistake_gets_its_place_and_cause) {
  check_refusal(project_of, "gaem: a {jobs}", "gaem", "did you mean 'game'");
  check_refusal(project_of, "game: [a, b]", "[a", "a command on one line");
  check_refusal(project_of, "states: {Alert: detected}", "Alert", "unknown key");
  check_refusal(project_of, "states: {detected: Hunt, lost: Hunt}", "Hunt", "under detected too");
  check_refusal(project_of, "fps: [30, fast]", "fast", "'fast' is not");
  check_refusal(project_of, "fps: []", "[]", "at least one rate");
  check_refusal(project_of, "verdicts: []", "[]", "at least one verdict");
  check_refusal(project_of, "findings: [wall]", "[wall", "its reason");
  check_refusal(project_of, "findings: {wall: ' '}", "' '", "say why");
}

BOOST_AUTO_TEST_CASE(the_nearest_is_found_within_the_repository) {
  const TestFolder folder;
  TestFolder::write("sightline.yaml", "game: outer {jobs}");
  TestFolder::write("near/sightline.yml", "game: near {jobs}");
  TestFolder::write("near/deep/a.txt", "");
  TestFolder::write("plain/a.txt", "");
  TestFolder::write("clone/.git", "");
  BOOST_TEST(find_project("near/deep").game == "near {jobs}");
  BOOST_TEST(find_project("plain").game == "outer {jobs}");
  BOOST_TEST(find_project("clone").file.empty());

  TestFolder::write("near/sightline.yaml", "game: other {jobs}");
  BOOST_CHECK_THROW(find_project("near"), InputError);
}

BOOST_AUTO_TEST_CASE(a_scenario_of_the_same_name_is_no_project) {
  const TestFolder folder;
  TestFolder::write(".git", "");
  TestFolder::write("sightline.yaml", glimpse_scenario);
  BOOST_TEST(find_project(".").file.empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
