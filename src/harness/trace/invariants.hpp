// What must hold of any trace, ours or a game's. This shares no code with the runtime: it reads
// the trace's values, the policy and the scenario, so that one mistake cannot hide in both.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/trace/failure.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline trace {

enum class Invariant : std::uint8_t { legal_change, evidence, last_known, alert_life, delay };
constexpr auto words_of(Invariant) {
  return std::array<std::string_view, 5>{"legal-change", "evidence", "last-known", "alert-life",
                                         "delay"};
}

// The first violation of one invariant.
struct Violation {
  Invariant invariant;
  Nanoseconds time;
  std::string observer;
  std::string target;
  std::string cause;
  std::int64_t count = 1;  // With the later ones.
};

// The events that a trace holds besides changes of state. Optional values count where given.
struct Reported {
  bool sight = false;
  bool heard = false;
  bool touch = false;
  bool damage = false;
  bool alerts = false;
  bool last_known = false;
};
Reported reported_at(Detail detail);
Reported reported_by(const GameTrace& game);

// How far off an observer's times may be. Absent: the trace is on the policy's own ticks.
using TimeTolerance = std::function<Nanoseconds(const std::string& observer)>;

// Keeps a few values for each pair, and no history.
class InvariantChecker {
 public:
  InvariantChecker(const Scenario& scenario, Reported reported, TimeTolerance tolerance = {});
  ~InvariantChecker();

  // In the order of time; those of one time in any order. Of behaviour, only swaps count.
  void add(TraceEvent event);
  std::vector<Violation> finish(Nanoseconds end);

 private:
  class Audit;
  std::unique_ptr<Audit> audit_;
};

Failure failure_of(const Violation& violation, const Place& place);

// A whole trace at once. The failures are placed at `place`.
std::vector<Failure> check_invariants(const Trace& trace, Reported reported,
                                      const Scenario& scenario, const Place& place,
                                      const TimeTolerance& tolerance = {});

// The kinds of event that the invariants need in this scenario, but such a trace does not report.
std::vector<std::string_view> unchecked_invariants(Reported reported, const Scenario& scenario);

}  // namespace sightline::inline trace
