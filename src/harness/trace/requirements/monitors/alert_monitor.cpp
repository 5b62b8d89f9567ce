// `alerts_stay_within`: measures from where the origin stood when it sent an alert to where each
// receiver stood when the alert was sent on to it.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "harness/trace/requirements/alert_routes.hpp"
#include "harness/trace/requirements/monitors/monitor.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

class AlertMonitor : public PromiseMonitor {
 public:
  using PromiseMonitor::PromiseMonitor;

 private:
  // The way that an alert has come.
  struct Way {
    Point start;
    Point end;
    Ticks ended;
    Micrometres length;  // The sum of its parts, each as measured.
    bool has_fast_relay = false;

    void go_to(Point next, Ticks now) {
      length += to_micrometres(distance(end, next));
      end = next;
      ended = now;
    }
  };
  using Arrival = std::tuple<Ticks, ActorId, ActorId, ActorId, ActorId, Ticks, std::int32_t>;

  static Arrival arrival_of(Ticks tick, ActorId receiver, const Alert& alert) {
    return {tick,      receiver, alert.target, alert.origin, alert.sender, alert.observation.tick,
            alert.hops};
  }

  void check_tick() override {
    const Ticks now = run().now;
    std::map<PairKey, Way> accepted;
    for (const Event& event : run().simulation.events()) {
      const auto* what = std::get_if<AlertAccepted>(&event.what);
      if (what == nullptr) continue;
      const auto way = in_flight_.find(arrival_of(now, event.observer, what->alert));
      if (way == in_flight_.end()) continue;
      check(event, what->alert, way->second);
      accepted[{event.observer, event.target}] = walked_on(way->second, event.observer);
    }
    std::erase_if(in_flight_, [&](const auto& entry) { return std::get<0>(entry.first) <= now; });
    for (const AlertInFlight& posted : run().simulation.state().alerts) {
      const Alert& alert = posted.alert;
      const auto& sent_by = run().archetypes[alert.sender]->alerts;
      if (!sent_by || posted.arrives != now + hop_time(*sent_by, run().rate())) continue;
      const auto relayed = accepted.find({alert.sender, alert.target});
      if (alert.hops == 1 ? !is_bound_since(alert.origin, now) : relayed == accepted.end())
        continue;
      const Point from = run().feet(alert.sender);
      Way way = alert.hops == 1 ? Way{from, from} : relayed->second;
      way.go_to(run().feet(posted.receiver), now);
      in_flight_.try_emplace(arrival_of(posted.arrives, posted.receiver, alert), way);
    }
  }

  Way walked_on(Way way, ActorId relay) const {
    const Micrometres allowed =
        distance_walked(requirement().bounds.relay_speed, run().now - way.ended, run().rate());
    way.has_fast_relay = way.has_fast_relay || !within(way.end, run().feet(relay), allowed);
    way.go_to(run().feet(relay), run().now);
    return way;
  }

  void check(const Event& event, const Alert& alert, const Way& way) {
    // Each hop is measured to the millimetre, so the straight line can come out the longer.
    const Micrometres reach = std::min(way.length, to_micrometres(distance(way.start, way.end)));
    if (reach <= requirement().reach) return;
    report(
        {event.observer, event.target},
        fmt::format("an alert of {} reached it from {} away", run().scenario.name_of(alert.origin),
                    length_text(reach, run().scenario.space)),
        way.has_fast_relay ? "relay_speed" : "");
  }

  std::map<Arrival, Way> in_flight_;  // Those whose origin the requirement binds.
};

}  // namespace

std::unique_ptr<PromiseMonitor> alert_monitor(const MonitoredRun& run, const Requirement& one) {
  return std::make_unique<AlertMonitor>(run, one);
}

}  // namespace sightline::inline trace
