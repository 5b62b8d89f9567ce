// A report as JUnit XML.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include "harness/platform/xml.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline suite {
namespace {

// Empty for a pass.
std::string_view junit_element(const CiResult& result) {
  constexpr std::array<std::string_view, 6> elements{"",        "skipped", "skipped",
                                                     "failure", "error",   "error"};
  if (result.outcome < Outcome::failed && result.fails()) return "failure";
  return elements[static_cast<std::size_t>(result.outcome)];
}

void add_junit_case(pugi::xml_node parent, const CiResult& result, const std::string& command,
                    const std::string& name) {
  // Jenkins takes what precedes the last dot for the package.
  const std::string group = escaped(result.file.empty() ? command : result.file, {{".", "_"}});
  const pugi::xml_node test = add_element(
      parent, "testcase", {{"classname", "sightline-" + command + '.' + group}, {"name", name}});
  if (!result.file.empty()) add_attributes(test, {{"file", result.file}});
  const std::string element(junit_element(result));
  if (element.empty()) return;
  std::string body;
  for (const Failure& problem : result.problems) body += failure_text(problem);
  if (!result.reproduce.empty()) body += "  reproduce: " + result.reproduce + '\n';
  const std::string_view message =
      result.problems.empty() ? word(result.outcome) : result.problems.front().summary;
  add_element(test, element.c_str(), {{"message", message}}, body);
}

// A case for each of a game's verdicts, and one for whatever else the run was held to.
std::vector<CiResult> junit_cases(const CiResult& result) {
  if (!result.game || result.game->judged.empty()) return {result};
  CiResult rest = result;
  std::erase_if(rest.problems, [](const Failure& one) { return !one.verdict.empty(); });
  std::vector<CiResult> cases;
  for (const auto& [verdict, outcome] : result.game->judged) {
    CiResult& one = cases.emplace_back(result);
    one.name += fmt::format(": {}", verdict);
    one.outcome = outcome;
    const std::string_view own = outcome == Outcome::not_checked ? std::string_view() : verdict;
    std::erase_if(one.problems, [&](const Failure& problem) { return problem.verdict != own; });
    if (outcome == Outcome::not_checked) rest.gap.reset();
    if (outcome != Outcome::not_checked) one.gap.reset();
  }
  if (rest.outcome <= Outcome::failed && !result.game->fails_without_game)
    rest.outcome = rest.gap ? Outcome::not_checked : Outcome::passed;
  if (rest.outcome != Outcome::passed) cases.insert(cases.begin(), std::move(rest));
  return cases;
}

}  // namespace

std::string junit_text(const CiReport& report) {
  pugi::xml_document document;
  add_attributes(document.append_child(pugi::node_declaration),
                 {{"version", "1.0"}, {"encoding", "UTF-8"}});
  const pugi::xml_node all = add_element(document, "testsuites");
  const pugi::xml_node cases = add_element(all, "testsuite");
  std::map<std::string_view, int> counts;
  std::map<std::string, int> uses;  // GitLab drops a case whose name it has seen.
  std::vector<CiResult> results;
  for (const CiResult& result : report.results)
    std::ranges::move(junit_cases(result), std::back_inserter(results));
  for (const CiResult& result : results) {
    ++counts[junit_element(result)];
    const int use = ++uses[xml_characters(result.name)];
    add_junit_case(cases, result, report.command,
                   use == 1 ? result.name : fmt::format("{} #{}", result.name, use));
  }
  for (const pugi::xml_node element : {all, cases}) {
    add_attributes(element, {{"name", "sightline " + report.command},
                             {"tests", std::to_string(results.size())},
                             {"failures", std::to_string(counts["failure"])},
                             {"errors", std::to_string(counts["error"])}});
  }
  add_attributes(cases, {{"skipped", std::to_string(counts["skipped"])}});
  return xml_bytes(document);
}

}  // namespace sightline::inline suite
