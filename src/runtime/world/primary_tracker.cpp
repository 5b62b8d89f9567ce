#include "runtime/world/primary_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/core/float_filter.hpp"

namespace sightline::inline world {
namespace {

// Without a step, a pair's rank changes only when the sense that gives it ceases to be current.
Ticks end_of_rank(const Pair& pair, const ObserverTick& tick) {
  for (const Sense sense : tick.rules.primary.priority) {
    if (!pair.is_current(sense, tick.now, tick.rules.sense_hold)) continue;
    if (sense == Sense::alert || (sense == Sense::sight && pair.seen)) break;
    return pair.last_offer[static_cast<std::size_t>(sense)] + tick.rules.sense_hold + Ticks{1};
  }
  return never_ticks;
}

// The least and the most that a pair's last known position is from the observer, now or when the
// next sample finds the target where it stands.
std::pair<double, double> distances_to(const Pair& pair, Point feet, const TickContext& context) {
  const double known = approx_squared_length(pair.last_known_position() - feet);
  return std::minmax(
      {known, pair.seen ? approx_squared_length(context.feet(pair.target) - feet) : known});
}

}  // namespace

ActorId PrimaryTracker::choose(const Pair* holder, std::span<const Pair* const> rivals,
                               const ObserverTick& tick, const TickContext& context) {
  if (holder != nullptr && sleep_on(*holder, rivals, tick, context)) return holder->target;

  const ActorId chosen =
      choose_primary(rivals, holder != nullptr ? holder->target : nobody,
                     context.feet(tick.observer), context.actor_table.name_ranks(), tick);
  limits_.clear();
  rank_ = any_rank;
  deadline_ = chosen == nobody ? never_ticks : Ticks{};
  return chosen;
}

// False unless the holder surely stays: no rival outranks it, or comes within two millimetres of
// beating it by the margin.
bool PrimaryTracker::sleep_on(const Pair& holder, std::span<const Pair* const> rivals,
                              const ObserverTick& tick, const TickContext& context) {
  const Point feet = context.feet(tick.observer);
  rank_ = priority_rank(holder, tick);
  deadline_ = end_of_rank(holder, tick);
  limits_.clear();
  // A rival must come nearer than this.
  const double to_beat = std::sqrt(distances_to(holder, feet, context).second) -
                         static_cast<double>(tick.rules.primary.margin.count - 2 * thousand);
  double least_gap = Slack::endless;
  for (const Pair* const rival : rivals) {
    if (rival == &holder) continue;
    const Pair& pair = *rival;
    const int rank = priority_rank(pair, tick);
    if (rank > rank_) continue;
    const double gap = (std::sqrt(distances_to(pair, feet, context).first) - to_beat) * 1e-3;
    if (rank < rank_ || gap <= 0) return false;
    least_gap = std::min(least_gap, gap);
    if (pair.seen) limits_.push_back({pair.target, Odometer::sleep_for(gap)});
  }
  if (least_gap == Slack::endless) return true;

  // The observer's travel closes a gap twice, and the holder's and the rival's once each.
  const std::int32_t quarter = Odometer::sleep_for(least_gap) / 4;
  for (Limit& limit : limits_) limit.travel -= 3 * quarter;
  limits_.push_back({tick.observer, quarter});
  if (holder.seen) limits_.push_back({holder.target, quarter});
  for (Limit& limit : limits_) limit.travel += context.poses().travel(limit.actor);
  return true;
}

}  // namespace sightline::inline world
