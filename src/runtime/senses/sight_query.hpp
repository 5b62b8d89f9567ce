// All that one sample of one sight is given.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/senses/bystander.hpp"
#include "runtime/senses/sight.hpp"

namespace sightline::inline senses {

struct SightQuery {
  const Sight& sight;
  const View& view;
  PosedBody observer;
  PosedBody target;
  bool widened = false;  // The lose range and angle apply.
  bool gate_open = true;
  bool absent = false;
  State alertness = State::unknown;
  // Only a graded sight reads these.
  Billionths light = factor_one;
  MillimetresPerSecond speed;
  std::string_view stance = standing_stance;
  // Those in reach whose bodies block this sight. The target may be among them, under this id.
  std::span<const Bystander> bystanders;
  ActorId target_id = nobody;

  // Null if the sight has none for the target's stance.
  const StanceRule* stance_rule() const {
    for (const StanceRule& rule : sight.policy->by_stance) {
      if (rule.name == stance) return &rule;
    }
    return nullptr;
  }
};

}  // namespace sightline::inline senses
