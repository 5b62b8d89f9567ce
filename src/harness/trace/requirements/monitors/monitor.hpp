// Follows one requirement through a run, tick by tick.
#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "harness/trace/requirements/monitors/breaches.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline trace {

using PairKey = std::pair<ActorId, ActorId>;  // The observer and the target.

// What all monitors read of a tick.
struct MonitoredRun {
  const Scenario& scenario;
  const Simulation& simulation;
  Ticks now;
  // By actor; null for one that has none. Behaviour swaps them only once the tick's senses have
  // run.
  std::vector<const Archetype*> archetypes;
  std::multimap<PairKey, const Event*> events;

  TickRate rate() const { return scenario.tick_rate(); }
  Point feet(ActorId actor) const { return simulation.state().poses[actor].feet; }
  const std::vector<Pair>& pairs_of(ActorId observer) const {
    return simulation.observer(observer).memory.pairs;
  }
  template <class What>
  std::vector<What> events_of(ActorId observer, ActorId target) const {
    std::vector<What> found;
    for (auto [entry, end] = events.equal_range({observer, target}); entry != end; ++entry) {
      if (const auto* what = std::get_if<What>(&entry->second->what)) found.push_back(*what);
    }
    return found;
  }
};

class PromiseMonitor {
 public:
  PromiseMonitor(const MonitoredRun& run, const Requirement& requirement);
  virtual ~PromiseMonitor() = default;

  // With the tick's poses in place, and before any sense has run.
  virtual void before_senses(const TickContext& /*context*/) {}
  // The breaches of the tick that has just run.
  std::vector<Breach> after_tick();

 protected:
  const MonitoredRun& run() const { return run_; }
  const Requirement& requirement() const { return requirement_; }
  // Whether the observer has been of an archetype in `for`, on that tick or since.
  bool is_bound_since(ActorId observer, Ticks tick) const {
    return last_bound_[observer].tick >= tick;
  }
  // The last such archetype.
  const Archetype& bound_archetype(ActorId observer) const {
    return *last_bound_[observer].archetype;
  }
  void report(PairKey pair, const std::string& what, std::string_view past_bound = {});

 private:
  struct Binding {
    Ticks tick = -never_ticks;
    const Archetype* archetype = nullptr;
  };

  virtual void check_tick() = 0;

  const MonitoredRun& run_;
  const Requirement& requirement_;
  std::vector<Binding> last_bound_;  // By actor.
  std::vector<Breach> found_;
};

std::unique_ptr<PromiseMonitor> detection_monitor(const MonitoredRun& run, const Requirement& one);
std::unique_ptr<PromiseMonitor> cover_monitor(const MonitoredRun& run, const Requirement& one);
std::unique_ptr<PromiseMonitor> calm_monitor(const MonitoredRun& run, const Requirement& one);
std::unique_ptr<PromiseMonitor> alert_monitor(const MonitoredRun& run, const Requirement& one);

}  // namespace sightline::inline trace
