// A command's results for other programs: JUnit XML and JSON.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/suite/gaps.hpp"
#include "harness/suite/outcome.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline suite {

// A JSON object of texts, in which an empty one is null.
using CiFields = std::vector<std::pair<std::string, std::string>>;

// How a game played one run.
struct CiGame {
  CiFields verdicts;  // By frame rate.
  bool depends_on_frame_rate = false;
  std::vector<std::pair<std::string, std::int64_t>> compared;  // Events, by kind.
  std::vector<std::pair<std::string_view, Outcome>> judged;    // By verdict, of those that apply.
  bool fails_without_game = false;
};

// One thing that was judged: a run, a requirement, a warning, or input that could not be read.
struct CiResult {
  std::string name;
  std::string file;
  std::string case_name;
  Outcome outcome = Outcome::passed;
  std::vector<Failure> problems;
  std::string reproduce;
  std::optional<Gap> gap;
  bool is_accepted = false;  // Its gap.
  CiFields requirement;      // Of one that `certify` judged.
  std::optional<CiGame> game;
  CiFields finding;  // Of `audit`.

  bool fails() const { return outcome >= Outcome::failed || (gap && !is_accepted); }
};

// How the name of a result begins that is only something that was not checked.
inline constexpr std::string_view lone_gap_opening = "not checked: ";

struct CiReport {
  std::string command;
  std::vector<CiResult> results;
  std::vector<std::filesystem::path> orphans;
  Acceptance acceptance;
  std::vector<CiFields> changes;        // Of `certify --against`.
  std::vector<CiFields> not_exercised;  // Of `certify`.
  std::string datasheet;                // Of `measure`, as JSON.
  bool has_summary = false;             // Of `test` and `diff`: see change_summary.hpp.

  // A result that is one problem, and has the name of its place.
  void add_problem(Outcome outcome, const Failure& problem);
  void add_error(const InputError& error) {
    add_problem(Outcome::bad_input, {error.place(), error.cause()});
  }

  // Something that was not checked, as a result of its own or as part of one.
  void add_gap(const Gap& gap);
  void add_gap(const Gap& gap, CiResult& result);
  // Whether one was not accepted.
  bool has_open_gaps() const;
};

// For people: the gaps, those of one cause together, and the flags that would accept them.
std::string gaps_text(const CiReport& report);

std::string junit_text(const CiReport& report);
std::string json_text(const CiReport& report, int exit_status);

}  // namespace sightline::inline suite
