#include "runtime/world/compiled_archetype.hpp"

#include <algorithm>
#include <map>

namespace sightline::inline world {
namespace {

std::optional<std::size_t> gate_of(const SightPolicy& sight, std::vector<SpeedGate>& gates) {
  if (sight.min_speed.count == 0) return std::nullopt;
  const SpeedGate gate{sight.min_speed, sight.lose_speed};
  const auto index =
      static_cast<std::size_t>(std::find(gates.begin(), gates.end(), gate) - gates.begin());
  if (index == gates.size()) gates.push_back(gate);
  return index;
}

}  // namespace

CompiledPolicy::CompiledPolicy(const Policy& policy, SceneQuery& scene_query)
    : noise_kinds(policy.noise_kinds()) {
  std::map<std::string_view, std::uint32_t> channels;
  const auto number_of = [&](std::string_view channel) {
    return channels.try_emplace(channel, static_cast<std::uint32_t>(channels.size())).first->second;
  };
  for (const Archetype& archetype : policy.archetypes) {
    CompiledArchetype compiled{&archetype, AwarenessRules(archetype, policy.tick_rate)};
    compiled.index = static_cast<std::uint32_t>(by_archetype.size());
    compiled.follows_alertness = archetype.follows_alertness();
    for (const SightPolicy& sight : archetype.sights) {
      compiled.sights.emplace_back(sight, policy.tick_rate, scene_query);
      compiled.gates.push_back(gate_of(sight, gates));
      gains_by_speed = gains_by_speed || !sight.gain_by_speed.empty();
    }
    if (const auto& alerts = archetype.alerts) {
      compiled.alert_filter = scene_query.filter_ignoring(alerts->ignores);
      compiled.channel = number_of(alerts->channel);
    }
    for (const std::string& channel : archetype.listens)
      compiled.listens.push_back(number_of(channel));
    if (const auto& hearing = archetype.hearing) {
      compiled.hearing_filter = scene_query.filter_ignoring(hearing->ignores);
      longest_ring = std::max(longest_ring, hearing->rings.back().range);
    }
    for (const Attitude attitude : archetype.detects) {
      compiled.detected_attitudes |= 1U << static_cast<unsigned>(attitude);
    }
    by_archetype.push_back(std::move(compiled));
  }
}

}  // namespace sightline::inline world
