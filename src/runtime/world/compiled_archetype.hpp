// A policy, made ready for the tick.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/awareness/rules.hpp"
#include "runtime/senses/sight.hpp"
#include "runtime/senses/speed_gate.hpp"

namespace sightline::inline world {

// What all observers of one archetype share.
struct CompiledArchetype {
  const Archetype* archetype;
  AwarenessRules rules;
  std::vector<Sight> sights;
  std::vector<std::optional<std::size_t>>
      gates;  // For each sight, an index into CompiledPolicy::gates.
  LayerFilter hearing_filter = SceneQuery::every_layer;
  unsigned detected_attitudes = 0;
  bool follows_alertness = false;
  std::uint32_t index = 0;  // Among the policy's archetypes.
  LayerFilter alert_filter = SceneQuery::every_layer;
  std::uint32_t channel = 0;  // Channels are numbered by CompiledPolicy.
  std::vector<std::uint32_t> listens;

  bool detects(Attitude attitude) const {
    return (detected_attitudes >> static_cast<unsigned>(attitude) & 1) != 0;
  }
};

struct CompiledPolicy {
  CompiledPolicy(const Policy& policy, SceneQuery& scene_query);

  std::vector<CompiledArchetype> by_archetype;
  // A gate depends on the target alone, so each actor keeps one of each kind for all observers.
  std::vector<SpeedGate> gates;
  bool gains_by_speed = false;
  Micrometres longest_ring;
  std::vector<std::string> noise_kinds;
};

}  // namespace sightline::inline world
