#include "harness/trace/trace.hpp"

namespace sightline::inline trace {
namespace {

struct Translate {
  const Scenario& scenario;
  TraceEvent& out;

  void set_evidence(const Evidence& evidence) const {
    out.at = as_printed(evidence.at);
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
    out.at = as_printed(noise.at);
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

Point as_printed(Point at) {
  const auto round = [](std::int64_t length) {
    return to_micrometres(nearest_millimetre({length})).count;
  };
  return {round(at.x), round(at.y), round(at.z)};
}

std::optional<TraceEvent> within_scope(TraceEvent event, const BehaviorScope& scope) {
  if (!scope.holds(event.behavior->kind)) return std::nullopt;
  if (!scope.names_target(event.behavior->kind)) event.target.clear();
  if ((event.behavior->by && !scope.decisions) || (event.behavior->factors && !scope.factors)) {
    BehaviorLine line = *event.behavior;
    if (!scope.decisions) line.by.reset();
    if (!scope.factors) line.factors.reset();
    event.behavior = std::make_shared<const BehaviorLine>(std::move(line));
  }
  return event;
}

TraceEvent to_trace_event(const Event& event, const Scenario& scenario) {
  TraceEvent out{event.tick, scenario.tick_rate().time(event.tick), kind_of(event),
                 scenario.name_of(event.observer),
                 event.target == nobody ? "" : scenario.name_of(event.target)};
  std::visit(Translate{scenario, out}, event.what);
  return out;
}

}  // namespace sightline::inline trace
