// `alerts_stay_within`: measures from where the origin stood when it sent an alert to where each
// receiver stood when the alert was sent on to it.
#include <fmt/format.h>

#include <algorithm>
#include <array>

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
    bool is_bound = false;  // Its origin, on sending.
    Ticks ended;
    Micrometres length;  // The sum of its parts, each as measured.
    bool has_fast_relay = false;

    void go_to(Point next, Ticks now) {
      length += to_micrometres(distance(end, next));
      end = next;
      ended = now;
    }
  };
  using Arrival = std::array<std::int64_t, 9>;  // Its tick comes first.

  static Arrival arrival_of(Ticks tick, ActorId receiver, const Alert& alert) {
    return {tick.count,          receiver,     alert.target,
            alert.origin,        alert.sender, alert.observation.tick.count,
            alert.expires.count, alert.hops,   alert.hops_left};
  }

  void check_tick() override {
    const Ticks now = run().now;
    std::map<PairKey, Way> accepted;
    for (const Event& event : run().simulation.events()) {
      const auto* what = std::get_if<AlertAccepted>(&event.what);
      if (what == nullptr) continue;
      const Way& way = in_flight_.at(arrival_of(now, event.observer, what->alert));
      check(event, what->alert, way);
      accepted[{event.observer, event.target}] = walked_on(way, event.observer);
    }
    in_flight_.erase(in_flight_.begin(), in_flight_.lower_bound({now.count + 1}));
    // One that is not yet known was sent on this tick.
    for (const AlertInFlight& posted : run().simulation.state().alerts) {
      const Alert& alert = posted.alert;
      const auto [entry, is_new] =
          in_flight_.try_emplace(arrival_of(posted.arrives, posted.receiver, alert));
      if (!is_new) continue;
      const Point from = run().feet(alert.sender);
      entry->second = alert.hops == 1 ? Way{from, from, is_bound_since(alert.origin, now)}
                                      : accepted.at({alert.sender, alert.target});
      entry->second.go_to(run().feet(posted.receiver), now);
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
    if (!way.is_bound || reach <= requirement().reach) return;
    report(
        {event.observer, event.target},
        fmt::format("an alert of {} reached it from {} away", run().scenario.name_of(alert.origin),
                    length_text(reach, run().scenario.space)),
        way.has_fast_relay ? "relay_speed" : "");
  }

  std::map<Arrival, Way> in_flight_;
};

}  // namespace

std::unique_ptr<PromiseMonitor> alert_monitor(const MonitoredRun& run, const Requirement& one) {
  return std::make_unique<AlertMonitor>(run, one);
}

}  // namespace sightline::inline trace
