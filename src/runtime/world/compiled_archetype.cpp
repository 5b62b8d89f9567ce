#include "runtime/world/compiled_archetype.hpp"

#include <algorithm>
#include <utility>

namespace sightline::inline world {
namespace {

// Past the end if it is not among them.
std::size_t gate_of(const SightPolicy& sight, const std::vector<SpeedGate>& gates) {
  const SpeedGate gate{sight.min_speed, sight.lose_speed};
  return static_cast<std::size_t>(std::find(gates.begin(), gates.end(), gate) - gates.begin());
}

template <class Place>
void note_if_faint(const Curve<Place>& curve, std::vector<Curve<Place>>& faint) {
  const auto is_zero = [](const Knot<Place>& knot) { return knot.factor.count == 0; };
  if (std::any_of(curve.begin(), curve.end(), is_zero) &&
      std::find(faint.begin(), faint.end(), curve) == faint.end()) {
    faint.push_back(curve);
  }
}

}  // namespace

std::unique_ptr<const CompiledArchetype> CompiledArchetypes::compile(std::size_t index) const {
  const Archetype& archetype = policy_.archetypes[index];
  CompiledArchetype compiled{&archetype, AwarenessRules(archetype, policy_.tick_rate)};
  compiled.index = static_cast<std::uint32_t>(index);
  compiled.follows_alertness = archetype.follows_alertness();
  for (const SightPolicy& sight : archetype.sights) {
    compiled.sights.emplace_back(sight, policy_.tick_rate, scene_query_);
    compiled.gates.emplace_back();
    if (sight.min_speed.count > 0) compiled.gates.back() = gate_of(sight, gates_);
  }
  if (const auto& alerts = archetype.alerts) {
    compiled.alert_filter = scene_query_.filter_ignoring(alerts->ignores);
    compiled.channel = number_of(alerts->channel);
  }
  for (const std::string& channel : archetype.listens)
    compiled.listens.push_back(number_of(channel));
  if (const auto& hearing = archetype.hearing) {
    compiled.hearing_filter = scene_query_.filter_ignoring(hearing->ignores);
  }
  for (const Attitude attitude : archetype.detects) {
    compiled.detected_attitudes |= 1U << static_cast<unsigned>(attitude);
  }
  for (const Attitude attitude : archetype.notices_disabled) {
    compiled.noticed_attitudes |= 1U << static_cast<unsigned>(attitude);
  }
  return std::make_unique<const CompiledArchetype>(std::move(compiled));
}

std::uint32_t CompiledArchetypes::number_of(std::string_view channel) const {
  return channels_.try_emplace(channel, static_cast<std::uint32_t>(channels_.size())).first->second;
}

CompiledPolicy::CompiledPolicy(const Policy& policy, SceneQuery& scene_query)
    : noise_kinds(policy.noise_kinds()), by_archetype(policy, gates, scene_query) {
  for (const Archetype& archetype : policy.archetypes) {
    for (const SightPolicy& sight : archetype.sights) {
      if (sight.min_speed.count > 0 && gate_of(sight, gates) == gates.size()) {
        gates.push_back({sight.min_speed, sight.lose_speed});
      }
      gains_by_speed = gains_by_speed || !sight.gain_by_speed.empty();
      gains_by_light = gains_by_light || !sight.gain_by_light.empty();
      note_if_faint(sight.gain_by_speed, faint_by_speed);
      note_if_faint(sight.gain_by_light, faint_by_light);
    }
    notices_disabled = notices_disabled || !archetype.notices_disabled.empty();
    if (archetype.hearing)
      longest_ring = std::max(longest_ring, archetype.hearing->rings.back().range);
  }
}

}  // namespace sightline::inline world
