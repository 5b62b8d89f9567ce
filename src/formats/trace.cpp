#include "formats/trace.hpp"

namespace sightline {
namespace {

struct Translate {
  const Scenario& scenario;
  TraceEvent& out;

  void set_position(Point at) const {
    const auto round = [](std::int64_t length) {
      return to_micrometres(nearest_millimetre({length})).count;
    };
    out.at = {round(at.x), round(at.y), round(at.z)};
  }
  void set_evidence(const Evidence& evidence) const {
    set_position(evidence.at);
    out.sense = evidence.sense;
    out.observed = scenario.tick_rate().time(evidence.tick);
  }

  void operator()(const SightFlipped& flip) const {
    out.sight = scenario.policy->archetypes[flip.archetype].sights[flip.sight].name;
    out.on = flip.visible;
    if (!flip.visible) out.why = flip.why;
    out.distance = flip.distance;
    out.angle = flip.angle;
  }
  void operator()(const NoiseHeard& noise) const {
    set_position(noise.at);
    out.distance = noise.distance;
  }
  void operator()(const TouchFlipped& touch) const { out.on = touch.contact; }
  void operator()(const DamageTaken& damage) const { out.on = damage.hidden; }
  void operator()(const AlertExpired& expiry) const {
    out.origin = scenario.name_of(expiry.origin);
  }
  void operator()(const AlertAccepted& accepted) const {
    out.sender = scenario.name_of(accepted.alert.sender);
    out.origin = scenario.name_of(accepted.alert.origin);
    set_evidence(accepted.alert.observation);
    out.expires = scenario.tick_rate().time(accepted.alert.expires);
    out.hops = accepted.alert.hops;
  }
  void operator()(const StateChanged& change) const {
    out.from = change.from;
    out.to = change.to;
    out.meter = change.meter;
    if (change.last_known) set_evidence(*change.last_known);
  }
  void operator()(const PrimaryChanged& /*change*/) const {}
};

}  // namespace

TraceEvent to_trace_event(const Event& event, const Scenario& scenario) {
  TraceEvent out{event.tick, scenario.tick_rate().time(event.tick), kind_of(event),
                 scenario.name_of(event.observer),
                 event.target == nobody ? "" : scenario.name_of(event.target)};
  std::visit(Translate{scenario, out}, event.what);
  return out;
}

}  // namespace sightline
