#include "harness/commands/audit/playtest/sight_spans.hpp"

#include <algorithm>

namespace sightline::inline cmd_audit {
namespace {

constexpr std::size_t least_gaps = 3;

RowPeriod period_of(std::vector<Nanoseconds> gaps) {
  if (gaps.size() < least_gaps) return {};
  const auto tenths = [&](std::int64_t count) {
    const auto place = gaps.begin() + (std::ssize(gaps) - 1) * count / 10;
    std::ranges::nth_element(gaps, place);
    return *place;
  };
  const Nanoseconds length = tenths(9);
  return {length, length <= tenths(1) * 3};
}

}  // namespace

RowPeriod row_period(const Playtest& playtest, const PlaytestPair& pair) {
  // Where others repeat their rows, an observer with so few was soon gone.
  const bool is_brief =
      pair.rows.size() <= least_gaps && pair.rows.back().time - pair.rows.front().time < seconds(1);
  if (is_brief && playtest.repeats_rows) return {{}, true};
  std::vector<Nanoseconds> gaps;
  std::vector<Nanoseconds> quiet_gaps;
  for (std::size_t row = 1; row < pair.rows.size(); ++row) {
    gaps.push_back(pair.rows[row].time - pair.rows[row - 1].time);
    if (pair.rows[row].tells_the_same(pair.rows[row - 1])) quiet_gaps.push_back(gaps.back());
  }
  if (quiet_gaps.size() * 3 < gaps.size()) return {};
  RowPeriod period = period_of(std::move(quiet_gaps));
  period.is_steady = period.is_steady && playtest.repeats_rows;
  return period;
}

Nanoseconds pose_period(const PlaytestActor& actor) {
  std::vector<Nanoseconds> gaps;
  for (std::size_t row = 1; row < actor.poses.size(); ++row)
    gaps.push_back(actor.poses[row].time - actor.poses[row - 1].time);
  const RowPeriod period = period_of(std::move(gaps));
  return period.is_steady ? period.length : Nanoseconds{};
}

std::vector<LoggedSpan> sight_spans(const Playtest& playtest, const PlaytestPair& pair, bool sees) {
  const RowPeriod period = row_period(playtest, pair);
  const auto counts = [&](const SenseRow& row) {
    return row.sees == sees && (!sees || row.cause == 0);
  };
  std::vector<LoggedSpan> spans;
  for (std::size_t index = 0; index < pair.rows.size(); ++index) {
    const SenseRow& row = pair.rows[index];
    if (!counts(row)) continue;
    const bool is_last = index + 1 == pair.rows.size();
    Nanoseconds end = is_last ? playtest.last : pair.rows[index + 1].time;
    if (period.is_silence(end - row.time)) {
      end = row.time;
    } else if (is_last || !counts(pair.rows[index + 1])) {
      // The change may have come at any time since a row was last due.
      end = std::max(row.time, end - period.length);
    }
    if (spans.empty() || spans.back().to != row.time) spans.push_back({row.time, end});
    spans.back().to = end;
  }
  return spans;
}

const SenseRow& row_at(const PlaytestPair& pair, Nanoseconds time) {
  const auto later = std::ranges::upper_bound(pair.rows, time, {}, &SenseRow::time);
  return later == pair.rows.begin() ? *later : later[-1];
}

}  // namespace sightline::inline cmd_audit
