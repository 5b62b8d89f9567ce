// The observer's mode and action, from the records that its decisions leave.
#pragma once

#include "analysis/explain/inquiry.hpp"

namespace sightline {

class BehaviorAccount {
 public:
  void after_tick(const Inquiry& inquiry, const Troupe& troupe, Ticks now);
  Lines lines(const Inquiry& inquiry, const Troupe& troupe) const;

 private:
  Lines mode_lines(const Inquiry& inquiry, const Troupe& troupe) const;

  std::string swap_;
  std::string mode_entry_;
  std::string mode_cause_;
  std::string last_action_;
  Lines action_choice_;  // The one that started the running action.
  Lines idle_choice_;    // A later one that started nothing.
};

}  // namespace sightline
