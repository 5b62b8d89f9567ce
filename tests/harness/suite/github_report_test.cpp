#include "harness/suite/github_report.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <string>

namespace sightline {
namespace {

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_fault_that_fails_many_runs_hides_no_other_from_the_ten_annotations) {
  CiReport report{.command = "test"};
  for (int index = 1; index <= 20; ++index) {
    const std::string number = std::to_string(index);
    report.add_gap({{"gap" + number}, {"gap" + number + ".yaml"}, "cannot play " + number});
    report.add_problem(Outcome::broke, {{"crash" + number + ".yaml"}, "the game crashed"});
    report.add_problem(Outcome::failed, {{"cases.yaml", index}, "wrong at " + number});
  }
  report.add_problem(Outcome::failed, {{"last.yaml"}, "sees through walls"});
  const std::string text = github_annotations(report, ".");
  BOOST_TEST(
      text.starts_with("::error title=crash1.yaml::the game crashed\n"
                       "::error title=cases.yaml%3A1::wrong at 1\n"
                       "::error title=last.yaml::sees through walls\n"));
  BOOST_TEST(text.ends_with("\n::notice::10 of 61 problems are marked; see the job's summary\n"));
  BOOST_TEST(std::ranges::count(text, '\n') == 11);
  BOOST_TEST(!mentions(text, "cannot play"));

  const std::string summary = github_summary(report);
  BOOST_TEST(mentions(summary, "20 not checked, 21 failed, 20 broke"));
  BOOST_TEST(mentions(summary, "cannot play 20"));
}

BOOST_AUTO_TEST_CASE(a_summary_keeps_text_as_text_and_stays_within_githubs_limit) {
  CiReport report{.command = "test"};
  report.add_problem(Outcome::failed, {{"a.yaml"}, "</pre>&\n\n# title"});
  BOOST_TEST(mentions(github_summary(report), "a.yaml: &lt;/pre&gt;&amp;&#10;&#10;# title</pre>"));
  for (int index = 0; index < 30; ++index)
    report.add_problem(Outcome::failed, {{"b.yaml"}, std::string(10'000, '&')});
  const std::string summary = github_summary(report);
  BOOST_TEST(summary.size() < 1024U * 1024U);
  BOOST_TEST(summary.ends_with(" more.\n\n"));
}

BOOST_AUTO_TEST_CASE(an_accepted_gap_passes_and_is_counted_in_the_summary) {
  CiReport report{.command = "test", .acceptance = Acceptance({"hearing"})};
  report.add_gap({{"hearing"}, {"a.yaml"}, "the game cannot hear"});
  BOOST_TEST(github_summary(report) ==
             "### `sightline test` passed\n\n1 not checked (accepted)\n\n\n");
}

}  // namespace sightline
