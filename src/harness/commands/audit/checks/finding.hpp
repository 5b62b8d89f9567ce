#pragma once

#include <array>
#include <string>
#include <string_view>

#include "harness/commands/audit/playtest/playtest.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline cmd_audit {

// The worst first.
enum class AuditKind : std::uint8_t { seen_through, flicker, requirement, not_seen };
constexpr auto words_of(AuditKind) {
  return std::array<std::string_view, 4>{"seen_through", "flicker", "requirement", "not_seen"};
}

struct AuditFinding {
  AuditKind kind = AuditKind::seen_through;
  const PlaytestPair* pair = nullptr;
  Nanoseconds from;
  Nanoseconds to;
  std::string summary;
  std::string subject;  // The object that was seen through, or the requirement.
};

// Null if the log has no rows of it.
const PlaytestPair* find_pair(const Playtest& playtest, ActorId observer, ActorId target);

// "5:01.2" or "1:05:01.2", rounded down.
std::string play_clock_text(Nanoseconds time);
// "3.5 s".
std::string tenths_text(Nanoseconds length);

}  // namespace sightline::inline cmd_audit
