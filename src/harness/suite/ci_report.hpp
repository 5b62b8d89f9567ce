// A command's results for other programs: JUnit XML, JSON and GitHub's annotations.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/suite/outcome.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline suite {

// One thing that was judged: a run, a requirement, a warning, or input that could not be read.
struct CiResult {
  std::string name;
  std::string file;
  std::string case_name;
  Outcome outcome = Outcome::passed;
  std::vector<Failure> problems;
  std::string reproduce;
};

struct CiReport {
  std::string command;
  std::vector<CiResult> results;
  std::vector<std::filesystem::path> orphans;
  bool problems_are_warnings = false;  // But for bad input.

  // A result that is one problem, and has the name of its place.
  void add_problem(Outcome outcome, const Failure& problem);
  void add_error(const InputError& error) {
    add_problem(Outcome::bad_input, {error.place(), error.cause()});
  }
};

std::string junit_text(const CiReport& report);
std::string json_text(const CiReport& report, int exit_status);
// Files are named from `workspace`, the root of the checkout.
std::string github_annotations(const CiReport& report, const std::filesystem::path& workspace);

}  // namespace sightline::inline suite
