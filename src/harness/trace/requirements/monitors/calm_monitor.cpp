// `calm_within`: times how long a target is tracked after anybody last observed it.
#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/requirements/monitors/monitor.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

class CalmMonitor : public PromiseMonitor {
 public:
  CalmMonitor(const MonitoredRun& monitored, const Requirement& one)
      : PromiseMonitor(monitored, one), last_observed_(monitored.scenario.actors.size()) {}

 private:
  void check_tick() override {
    for (ActorId observer = 0; observer < last_observed_.size(); ++observer) {
      for (const Pair& pair : run().pairs_of(observer)) {
        Ticks& newest = last_observed_[pair.target];
        if (pair.evidence) newest = std::max(newest, pair.evidence->tick);
      }
    }
    for (ActorId observer = 0; observer < last_observed_.size(); ++observer) {
      for (const Pair& pair : run().pairs_of(observer)) check(observer, pair);
    }
  }

  void check(ActorId observer, const Pair& pair) {
    const Ticks observed = last_observed_[pair.target];
    const Ticks quiet = run().now - observed;
    if (!pair.is_tracked() || quiet < run().rate().ticks_down(requirement().time) ||
        !is_bound_since(observer, observed)) {
      return;
    }
    report({observer, pair.target}, fmt::format("still {}, {} after anybody last observed it",
                                                word(pair.state), time_text(quiet, run().rate())));
  }

  std::vector<Ticks> last_observed_;  // By target.
};

}  // namespace

std::unique_ptr<PromiseMonitor> calm_monitor(const MonitoredRun& run, const Requirement& one) {
  return std::make_unique<CalmMonitor>(run, one);
}

}  // namespace sightline::inline trace
