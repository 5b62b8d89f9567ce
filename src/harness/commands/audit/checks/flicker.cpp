#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "harness/commands/audit/checks/checks.hpp"
#include "harness/trace/played/cover.hpp"

namespace sightline::inline cmd_audit {
namespace {

// No player steps in and out of view three times in so short a time.
constexpr std::size_t least_flips = 6;
constexpr Nanoseconds flicker_window = seconds(3);

struct Flip {
  const SenseRow* before;
  const SenseRow* row;
  bool returns = false;  // To the value that the flip before it left.
};
using Burst = std::span<const Flip>;

// `value_of` gives nothing for a row that does not count.
template <class ValueOf>
std::vector<Flip> flips_of(const PlaytestPair& pair, const ValueOf& value_of) {
  std::vector<Flip> flips;
  for (std::size_t index = 1; index < pair.rows.size(); ++index) {
    const SenseRow& before = pair.rows[index - 1];
    const SenseRow& row = pair.rows[index];
    if (!value_of(before) || !value_of(row) || value_of(before) == value_of(row)) continue;
    flips.push_back(
        {&before, &row, !flips.empty() && value_of(*flips.back().before) == value_of(row)});
  }
  return flips;
}

// Bursts that overlap are joined.
template <class Counts>
std::vector<Burst> bursts_of(const std::vector<Flip>& flips, const Counts& counts) {
  std::vector<Burst> bursts;
  for (std::size_t first = 0; first + least_flips <= flips.size(); ++first) {
    const Burst burst(&flips[first], least_flips);
    if (burst.back().row->time - burst.front().row->time > flicker_window ||
        std::ranges::count(burst, true, &Flip::returns) < 3 || !counts(burst))
      continue;
    if (!bursts.empty() && &bursts.back().back() >= burst.data()) {
      bursts.back() = Burst(bursts.back().data(), burst.data() + least_flips);
    } else {
      bursts.push_back(burst);
    }
  }
  return bursts;
}

class FlickerCheck {
 public:
  FlickerCheck(const PlaytestScene& scene, const PlaytestPair& pair) : scene_(scene), pair_(pair) {}

  // A target that passes posts does come and go.
  bool level_explains(Burst burst) const {
    const bool is_still = stands_still(burst);
    return std::ranges::any_of(burst, [&](const Flip& flip) {
      const Nanoseconds time = flip.row->time;
      if (!is_still) return !is_in_the_open(time);
      return is_out_of_sight(scene_, pair_.observer, pair_.target, time);
    });
  }

  bool is_in_the_open(Nanoseconds time) const {
    const auto observer = scene_.body(pair_.observer, time);
    const auto target = scene_.body(pair_.target, time);
    return observer && target &&
           hides_none(scene_.blockers(pair_.observer, time), *observer, *target);
  }

  bool stands_still(Burst burst) const {
    return std::ranges::all_of(std::array{pair_.observer, pair_.target}, [&](ActorId actor) {
      const auto start = scene_.body(actor, burst.front().row->time);
      return std::ranges::all_of(burst, [&](const Flip& flip) {
        const auto now = scene_.body(actor, flip.row->time);
        if (!start || !now) return false;
        const bool turns = actor == pair_.observer &&
                           std::abs((now->pose.facing - start->pose.facing).count) > 2 * thousand;
        return !turns && within(start->pose.feet, now->pose.feet, Micrometres{100'000});
      });
    });
  }

  AuditFinding finding(Burst burst, const std::string& what) const {
    const Nanoseconds from = burst.front().row->time;
    const Nanoseconds to = burst.back().row->time;
    const Playtest& playtest = scene_.playtest();
    return {AuditKind::flicker, &pair_, from, to,
            fmt::format("{} flickered between {} {}, {} times in {} from {}",
                        playtest.name_of(pair_.observer), what, playtest.name_of(pair_.target),
                        burst.size(), tenths_text(to - from), play_clock_text(from))};
  }

 private:
  const PlaytestScene& scene_;
  const PlaytestPair& pair_;
};

}  // namespace

std::vector<AuditFinding> find_flicker(const PlaytestScene& scene, const PlaytestPair& pair,
                                       const StateWords& states) {
  const FlickerCheck check(scene, pair);
  const std::vector<std::string>& words = scene.playtest().words;
  std::vector<AuditFinding> findings;

  // Two words for one state, such as Chase and Attack, may well take turns.
  const std::vector<Flip> state_flips = flips_of(pair, [&](const SenseRow& row) {
    const std::optional<State>& state = states[row.state];
    return row.state == 0 ? std::nullopt : std::optional(std::pair(state, state ? 0 : row.state));
  });
  for (const Burst burst :
       bursts_of(state_flips, [&](Burst one) { return !check.level_explains(one); })) {
    const Flip& flip = *std::ranges::find(burst, true, &Flip::returns);
    findings.push_back(check.finding(burst, fmt::format("{} and {} towards", words[flip.row->state],
                                                        words[flip.before->state])));
  }

  // Under a steady state, rays that now hit and now miss a moving target do no harm.
  const bool has_states = std::ranges::any_of(pair.rows, &SenseRow::state);
  const auto is_own_flicker = [&](Burst burst) {
    const auto overlaps = [&](const AuditFinding& other) {
      return other.from <= burst.back().row->time && other.to >= burst.front().row->time;
    };
    const auto is_open = [&](const Flip& flip) { return check.is_in_the_open(flip.row->time); };
    return (!has_states || check.stands_still(burst)) && std::ranges::none_of(findings, overlaps) &&
           std::ranges::all_of(burst, is_open);
  };
  const std::vector<Flip> sight_flips =
      flips_of(pair, [](const SenseRow& row) { return row.cause == 0 ? row.sees : std::nullopt; });
  for (const Burst burst : bursts_of(sight_flips, is_own_flicker))
    findings.push_back(check.finding(burst, "seeing and not seeing"));
  return findings;
}

}  // namespace sightline::inline cmd_audit
