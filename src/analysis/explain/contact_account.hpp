// Hearing, touch and damage: the senses that need no look.
#pragma once

#include <optional>

#include "analysis/explain/inquiry.hpp"

namespace sightline {

class ContactAccount {
 public:
  void on_stage(const Inquiry& inquiry, const Stage& stage);
  void after_tick(const Inquiry& inquiry);
  Lines lines(const Inquiry& inquiry) const;

 private:
  Lines noise_lines(const Inquiry& inquiry, Sound sound, const Stage& stage);

  Lines newest_noises_;  // Those of the target's last tick with any.
  Ticks newest_noise_tick_;
  std::optional<Ticks> last_heard_;
  std::string touch_;
  std::string damage_;
  NavScratch scratch_;
};

}  // namespace sightline
