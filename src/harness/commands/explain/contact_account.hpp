// Hearing, touch and damage: the senses that need no look.
#pragma once

#include <optional>

#include "harness/commands/explain/explain_context.hpp"

namespace sightline::inline cmd_explain {

class ContactAccount {
 public:
  void on_tick(const ExplainContext& explanation, const TickContext& context);
  void after_tick(const ExplainContext& explanation);
  Lines lines(const ExplainContext& explanation) const;

 private:
  Lines noise_lines(const ExplainContext& explanation, Sound sound, const TickContext& context);

  Lines newest_noises_;  // Those of the target's last tick with any.
  Ticks newest_noise_tick_;
  std::optional<Ticks> last_heard_;
  std::string touch_;
  std::string damage_;
};

}  // namespace sightline::inline cmd_explain
