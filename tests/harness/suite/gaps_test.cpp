#include "harness/suite/gaps.hpp"

#include <boost/test/unit_test.hpp>

#include "harness/suite/ci_report.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

const Gap deaf{{"hearing", "a.yaml"}, {"a.yaml"}, "the game cannot hear"};

CiReport report_accepting(const std::vector<std::string>& values) {
  CiReport report{.command = "test", .acceptance = Acceptance(values)};
  report.add_gap(deaf);
  return report;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_gap_fails_until_one_of_its_names_is_accepted) {
  for (const std::string value : {"hearing", "a.yaml", "touch,hearing", "touch, hearing"}) {
    const CiReport report = report_accepting({value});
    BOOST_TEST(!report.has_open_gaps(), value);
    BOOST_TEST(!report.results.at(0).fails());
    BOOST_TEST(word(report.results.at(0).outcome) == "not_checked");
  }
  for (const CiReport& report : {report_accepting({}), report_accepting({"touch", "hear"})}) {
    BOOST_TEST(report.has_open_gaps());
    BOOST_TEST(report.results.at(0).fails());
    BOOST_TEST(word(report.results.at(0).outcome) == "not_checked");
  }
}

BOOST_AUTO_TEST_CASE(accepting_a_gap_excuses_no_failure_of_the_same_run) {
  CiReport report{.acceptance = Acceptance({"hearing"})};
  CiResult& run = report.results.emplace_back(CiResult{.outcome = Outcome::failed});
  report.add_gap(deaf, run);
  BOOST_TEST(run.fails());
  BOOST_TEST(word(run.outcome) == "failed");
}

BOOST_FIXTURE_TEST_CASE(a_file_is_accepted_by_any_path_and_may_hold_a_comma, TestFolder) {
  write("golden/a,b.jsonl", "");
  BOOST_TEST(Acceptance({"./golden/../golden/a,b.jsonl"}).accepts({{"golden/a,b.jsonl"}}));
}

BOOST_AUTO_TEST_CASE(a_name_that_matches_nothing_is_an_error) {
  report_accepting({"hearing"}).acceptance.require_all_matched();
  CiReport report = report_accepting({"hearing,haering"});
  BOOST_CHECK_EXCEPTION(
      report.acceptance.require_all_matched(), InputError,
      [](const InputError& error) { return error.cause().find("'hearing'") != std::string::npos; });
  report.acceptance.excuse([](const std::string& name) { return name == "haering"; });
  report.acceptance.require_all_matched();
  for (const std::string empty : {"", "a,", "a, ,b"})
    BOOST_CHECK_THROW(Acceptance({empty}), InputError);
}

}  // namespace sightline
