// The families of boundary scenes, and what they share.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "harness/commands/certify/generator/generator.hpp"
#include "harness/commands/certify/generator/scenario_edits.hpp"

namespace sightline::inline cmd_certify {

// Just inside a limit, on it and just outside: each one's name, and its steps past the limit.
inline constexpr std::array<std::pair<const char*, std::int64_t>, 3> sides_of_an_edge{
    {{"inside", -1}, {"on_edge", 0}, {"outside", 1}}};

// A game may decide an exact tie either way, so a scene that is not about a limit stays clear of
// it.
inline Micrometres just_within(Micrometres limit) {
  return std::max(whole_millimetres(limit) - one_millimetre * 2, Micrometres{});
}

// An observer that has the same targets as the archetype, which must have a target team.
struct Ally {
  const Archetype* archetype = nullptr;
  std::string team;

  ActorId join(SceneBuilder& scene, std::string name, const Spot& spot) const;
};
// One that takes the archetype's alerts, or one whose alerts it takes. Its own kind comes first.
std::optional<Ally> find_listener(const ScenarioGenerator& generator);
std::optional<Ally> find_informant(const ScenarioGenerator& generator);
// One of this kind, on a friendly team, whatever the channels.
std::optional<Ally> ally_of_kind(const ScenarioGenerator& generator, const Archetype& kind);

// Scenes that make a target suspected and no more, and last until it is due to be forgotten.
std::vector<SceneBuilder> suspicion_scenes(const ScenarioGenerator& generator);

void add_edge_scenes(ScenarioGenerator& generator, const Placement& view);
void add_cover_scenes(ScenarioGenerator& generator, const Placement& view);
void add_sight_timing_scenes(ScenarioGenerator& generator, const Placement& view);
void add_shape_scenes(ScenarioGenerator& generator, const Placement& view);
void add_factor_scenes(ScenarioGenerator& generator, const Placement& view);
void add_bystander_scenes(ScenarioGenerator& generator, const Placement& view);
void add_girth_scene(ScenarioGenerator& generator);
void add_disabled_scenes(ScenarioGenerator& generator);
void add_ring_choice_scenes(ScenarioGenerator& generator);
void add_alert_rule_scenes(ScenarioGenerator& generator);
void add_stance_scenes(ScenarioGenerator& generator);  // After all others, which it draws on.
void add_memory_scenes(ScenarioGenerator& generator);
void add_hearing_scenes(ScenarioGenerator& generator);
void add_detour_scenes(ScenarioGenerator& generator, const HearingPolicy& hearing);
void add_contact_scenes(ScenarioGenerator& generator);
void add_alert_scenes(ScenarioGenerator& generator);
void add_team_scenes(ScenarioGenerator& generator);
void add_primary_scenes(ScenarioGenerator& generator);

inline KeyPath sight_key(const Placement& view, const char* key) {
  return {"sight", view.sight->name, key};
}
inline std::string sight_topic(const Placement& view, const std::string& topic) {
  return "sight_" + view.sight->name + "_" + topic;
}
inline Micrometres scaled(Micrometres length, Billionths factor) {
  return {static_cast<std::int64_t>(Int128{length.count} * factor.count / billion)};
}

}  // namespace sightline::inline cmd_certify
