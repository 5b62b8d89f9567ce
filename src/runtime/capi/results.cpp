#include "runtime/capi/results.hpp"

#include "runtime/world/limits.hpp"

namespace sightline::inline capi {
namespace {

// The header's numbers are frozen. These conversions lean on ours being in step with them.
constexpr sightline_senses bit_of(Sense sense) {
  return 1U << static_cast<unsigned>(sense);
}
constexpr sightline_why number_of(Why why) {
  return static_cast<sightline_why>(why) + 1;
}
constexpr sightline_state number_of(State state) {
  return static_cast<sightline_state>(state);
}
static_assert(bit_of(Sense::alert) == SIGHTLINE_SENSE_ALERT);
static_assert(number_of(Why::off_navmesh) == SIGHTLINE_WHY_OFF_NAVMESH);
static_assert(number_of(Why::disabled) == SIGHTLINE_WHY_DISABLED);
static_assert(number_of(State::detected) == SIGHTLINE_STATE_DETECTED);

sightline_evidence evidence_of(const std::optional<Evidence>& evidence) {
  if (!evidence) return {};
  return {to_game(evidence->at), evidence->tick.count, bit_of(evidence->sense)};
}

struct EventFiller {
  const Simulation& simulation;
  const Event& event;
  sightline_event& result;

  sightline_event_kind operator()(const SightFlipped& flip) const {
    result.sight = simulation.policy().archetypes[flip.archetype].sights[flip.sight].name.c_str();
    result.visible = flip.visible;
    if (!flip.visible) result.why = number_of(flip.why);
    result.distance = from_thousandths(flip.distance.count);
    result.angle = from_thousandths(flip.angle.count);
    return SIGHTLINE_EVENT_SIGHT;
  }
  sightline_event_kind operator()(const NoiseHeard& noise) const {
    result.evidence = evidence_of(Evidence{noise.at, event.tick, Sense::hearing});
    result.distance = from_thousandths(noise.distance.count);
    return SIGHTLINE_EVENT_HEARD;
  }
  sightline_event_kind operator()(const TouchFlipped& touch) const {
    result.contact = touch.contact;
    return SIGHTLINE_EVENT_TOUCH;
  }
  sightline_event_kind operator()(const DamageTaken& damage) const {
    result.hidden = damage.hidden;
    return SIGHTLINE_EVENT_DAMAGE;
  }
  sightline_event_kind operator()(const AlertExpired& expiry) const {
    result.origin = to_game(expiry.origin, simulation.state());
    return SIGHTLINE_EVENT_ALERT_EXPIRED;
  }
  sightline_event_kind operator()(const AlertAccepted& accepted) const {
    const Alert& alert = accepted.alert;
    result.evidence = evidence_of(alert.observation);
    result.origin = to_game(alert.origin, simulation.state());
    result.sender = to_game(alert.sender, simulation.state());
    result.expires_tick = alert.expires.count;
    result.hops = alert.hops;
    return SIGHTLINE_EVENT_ALERT;
  }
  sightline_event_kind operator()(const StateChanged& change) const {
    result.from = number_of(change.from);
    result.to = number_of(change.to);
    result.meter = from_thousandths(change.meter.count);
    result.evidence = evidence_of(change.last_known);
    return SIGHTLINE_EVENT_STATE;
  }
  sightline_event_kind operator()(const PrimaryChanged& /*change*/) const {
    return SIGHTLINE_EVENT_PRIMARY;
  }
};

}  // namespace

sightline_vec3 to_game(Point at) {
  const auto in_metres = [](std::int64_t length) { return static_cast<double>(length) / million; };
  return {in_metres(at.x), in_metres(at.y), in_metres(at.z)};
}

sightline_actor to_game(ActorId actor, const SimulationState& state) {
  if (actor == nobody) return SIGHTLINE_NOBODY;
  return static_cast<sightline_actor>(state.actors[actor].serial) << actor_id_bits | actor;
}

sightline_event to_game(const Event& event, const Simulation& simulation) {
  sightline_event result{.tick = event.tick.count,
                         .observer = to_game(event.observer, simulation.state()),
                         .target = to_game(event.target, simulation.state())};
  result.kind = std::visit(EventFiller{simulation, event, result}, event.what);
  return result;
}

sightline_pair to_game(const Pair& pair, const AwarenessRules& rules, Ticks last_tick) {
  const std::optional<Evidence> last_known = pair.last_known();
  sightline_pair result{
      .state = number_of(pair.state),
      .visible = pair.seen,
      .meter = from_thousandths(rules.rounded_down(pair.meter).count),
      .last_known = evidence_of(last_known),
      .age_ns = last_known ? rules.rate.time(last_tick - last_known->tick).count : 0};
  for (std::size_t index = 0; index < all_words<Sense>.size(); ++index) {
    const auto sense = static_cast<Sense>(index);
    if (pair.is_current(sense, last_tick, rules.sense_hold)) result.current_senses |= bit_of(sense);
  }
  return result;
}

}  // namespace sightline::inline capi
