// Action sets and task sets, as values. keys.hpp says what each key means.
#pragma once

#include <optional>
#include <vector>

#include "runtime/behavior/body/melee.hpp"
#include "runtime/behavior/fraction.hpp"
#include "runtime/behavior/graph.hpp"

namespace sightline::inline behavior {

// What a reaction answers.
enum class Stimulus : std::uint8_t { hit, parried, alerted };
constexpr auto words_of(Stimulus) {
  return std::array<std::string_view, 3>{"hit", "parried", "alerted"};
}

struct Stimuli {
  std::uint8_t bits = 0;

  void add(Stimulus stimulus) { bits |= 1U << static_cast<unsigned>(stimulus); }
  bool has(Stimulus stimulus) const { return (bits >> static_cast<unsigned>(stimulus) & 1) != 0; }
};

// What an actor does for a while, however it was chosen. It does one at a time.
struct ActionBase : Definition {
  std::uint32_t id = 0;  // Its index in BehaviorLibrary::actions.
  Condition when;
  std::vector<NameRef> scorers;
  Nanoseconds duration = seconds(1);
  Nanoseconds cooldown;
  Nanoseconds recovery;
  Billionths stamina;
  bool roots = false;
  bool parries = false;
  bool interruptible = true;
  std::optional<StrikeSettings> strike;
  std::optional<Task> task;
  Effects effects;
};

struct Action : ActionBase {
  Billionths weight = full_share;
  std::vector<Micrometres> distance;
  std::vector<Nanodegrees> angle;
  std::vector<Billionths> health;
  std::vector<Billionths> target_health;
  Billionths novelty_cost{billion / 2};
  std::vector<NameRef> follows;  // Linked to the ids of actions.
  bool only_follows = false;
  std::optional<bool> needs_sight;
  bool defensive = false;
  std::vector<Stimulus> reacts_to;
  bool interrupts = true;
};

struct ActionSet : Definition {
  Nanoseconds interval = milliseconds(100);
  Billionths novelty_recovery{billion / 5};
  Billionths chain_bonus{3 * billion / 2};
  Nanoseconds chain_window = seconds(1);
  Billionths defensive_bonus{2 * billion};
  Billionths jitter;
  std::vector<Action> actions;  // By name.
};

struct ManagedTask : ActionBase {
  Billionths score = full_share;
  Nanoseconds recharge;
  bool pauses = false;
};

struct TaskSet : Definition {
  Nanoseconds interval = milliseconds(500);
  std::vector<ManagedTask> tasks;  // By name.
};

}  // namespace sightline::inline behavior
