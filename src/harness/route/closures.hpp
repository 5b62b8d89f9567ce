// Where a search's tries are stopped, to tell where the way closes.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "harness/route/hop.hpp"

namespace sightline::inline route {

struct NearStop {
  Stop stop;
  HopPtr before;                   // The try that it stopped, without the last step.
  Micrometres to_goal;             // From there.
  std::set<std::int64_t> seconds;  // In which it stopped a try about as near to the goal.
};

class Closures {
 public:
  void note(const Stop& stop, const HopPtr& before, Micrometres to_goal);

  // For each observer or door, its nearest to the goal; the nearest first. Of those that are about
  // as near, the first is the one that stopped longest: the shut door, and not a guard who passes
  // it.
  std::vector<NearStop> nearest() const;

 private:
  std::map<std::pair<Stop::Cause, std::uint32_t>, NearStop> by_cause_;
};

}  // namespace sightline::inline route
