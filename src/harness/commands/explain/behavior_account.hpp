// The observer's mode and action, from the records that its decisions leave.
#pragma once

#include "harness/commands/explain/explain_context.hpp"
#include "harness/scenario/play/stuck_watch.hpp"

namespace sightline::inline cmd_explain {

class BehaviorAccount {
 public:
  void after_tick(const ExplainContext& explanation, const BehaviorSystem& behavior_system,
                  Ticks now);
  Lines lines(const ExplainContext& explanation, const BehaviorSystem& behavior_system) const;

 private:
  Lines mode_lines(const ExplainContext& explanation, const BehaviorSystem& behavior_system) const;

  StuckWatch stuck_watch_;
  std::string swap_;
  std::string mode_entry_;
  std::string mode_cause_;
  std::string last_action_;
  Lines action_choice_;  // The one that started the running action.
  Lines idle_choice_;    // A later one that started nothing.
};

}  // namespace sightline::inline cmd_explain
