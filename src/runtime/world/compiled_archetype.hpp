// A policy, made ready for the tick.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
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
  unsigned noticed_attitudes = 0;  // Of those who are disabled.
  bool follows_alertness = false;
  std::uint32_t index = 0;  // Among the policy's archetypes.
  LayerFilter alert_filter = SceneQuery::every_layer;
  std::uint32_t channel = 0;  // Channels are numbered by CompiledArchetypes.
  std::vector<std::uint32_t> listens;

  bool detects(Attitude attitude) const {
    return (detected_attitudes >> static_cast<unsigned>(attitude) & 1) != 0;
  }
  bool notices(Attitude attitude) const {
    return (noticed_attitudes >> static_cast<unsigned>(attitude) & 1) != 0;
  }
};

// Each is compiled when it is first asked for, so that a short run does not pay for a long policy.
// Only a tick's own thread may ask.
class CompiledArchetypes {
 public:
  CompiledArchetypes(const Policy& policy, const std::vector<SpeedGate>& gates,
                     SceneQuery& scene_query)
      : policy_(policy),
        gates_(gates),
        scene_query_(scene_query),
        compiled_(policy.archetypes.size()) {}

  std::size_t size() const { return compiled_.size(); }
  const CompiledArchetype& operator[](std::size_t index) const {
    if (!compiled_[index]) compiled_[index] = compile(index);
    return *compiled_[index];
  }

 private:
  std::unique_ptr<const CompiledArchetype> compile(std::size_t index) const;
  std::uint32_t number_of(std::string_view channel) const;

  const Policy& policy_;
  const std::vector<SpeedGate>& gates_;
  SceneQuery& scene_query_;
  mutable std::vector<std::unique_ptr<const CompiledArchetype>> compiled_;
  mutable std::map<std::string_view, std::uint32_t> channels_;
};

struct CompiledPolicy {
  CompiledPolicy(const Policy& policy, SceneQuery& scene_query);

  // A gate depends on the target alone, so each actor keeps one of each kind for all observers.
  std::vector<SpeedGate> gates;
  bool gains_by_speed = false;
  bool gains_by_light = false;
  bool notices_disabled = false;
  // The gain curves that reach 0, each once.
  std::vector<Curve<MicrometresPerSecond>> faint_by_speed;
  std::vector<Curve<Billionths>> faint_by_light;
  Micrometres longest_ring;
  std::vector<std::string> noise_kinds;
  CompiledArchetypes by_archetype;
};

}  // namespace sightline::inline world
