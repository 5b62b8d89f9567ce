// The record of one choice: every candidate, with its score or the reason why it had none.
#pragma once

#include <span>
#include <vector>

#include "runtime/behavior/body/setback.hpp"
#include "runtime/behavior/graph.hpp"

namespace sightline::inline behavior {

// The first of these that applies keeps a candidate from being chosen.
enum class RejectReason : std::uint8_t {
  none,
  other_stimulus,  // It reacts to something else.
  busy,            // It may not interrupt what is running.
  cooldown,
  recovery,
  stamina,
  no_target,
  unseen,    // The target is not both detected and seen.
  no_combo,  // It only follows other actions.
  condition,
  zero_score  // Unlike the others, this one has its factors.
};
constexpr auto words_of(RejectReason) {
  return std::array<std::string_view, 11>{"none",     "other_stimulus", "busy",      "cooldown",
                                          "recovery", "stamina",        "no_target", "unseen",
                                          "no_combo", "condition",      "zero_score"};
}

struct Candidate {
  std::string_view name;
  RejectReason reject_reason = RejectReason::none;
  Factors factors;
};

struct Decision {
  ActorId actor = nobody;
  ActorId target = nobody;
  Chooser by = Chooser::utility;
  std::string_view set;
  std::string_view chosen;  // Empty if none was eligible.
  Millimetres distance;
  Millidegrees angle;
  std::size_t first = 0;
  std::size_t count = 0;
};

// How an actor came to change its mode.
struct ModeSwitch {
  ActorId actor = nobody;
  const Transition* transition = nullptr;   // Null if a graph started, or a variant was swapped in.
  TaskStatus status = TaskStatus::running;  // Of the mode that was left.
};

// Those of one tick.
struct Decisions {
  std::vector<Decision> choices;
  std::vector<Candidate> candidates;
  std::vector<ModeSwitch> mode_switches;
  std::vector<Setback> setbacks;

  std::span<const Candidate> candidates_of(const Decision& choice) const {
    return std::span(candidates).subspan(choice.first, choice.count);
  }
};

}  // namespace sightline::inline behavior
