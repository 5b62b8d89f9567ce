// The part of SpaceTimeSearch that tries one wait or one move.
#include <algorithm>
#include <utility>

#include "harness/route/space_time_search.hpp"

namespace sightline::inline route {

void SpaceTimeSearch::try_wait(const Candidate& wait) {
  const Way& from = *wait.from;
  const NodeId node = from.hop->node;
  Arrivals& here = arrivals_[node];
  Tried tried{Danger(), here.safe_stance};
  const bool is_at_rest =
      from.progress.last_feet == from.progress.at && from.progress.open_gates == 0;
  if (is_at_rest && from.progress.is_blank() && here.is_safe_at(from.hop->time) &&
      here.is_safe_at(wait.time)) {
    best_ = from.progress;
    best_.time = wait.time;
  } else {
    const Danger least =
        Danger::least_at(wait.time, from.progress, stepper_.cast(), settings_.forbidden);
    const std::int64_t step = step_of(node, wait.time);
    if (here.beats(step, least)) return;
    tried =
        try_stances(from, {from.progress.at, wait.time - from.hop->time}, paces_.back().stances);
    if (!tried.danger) return;
    here.add_try(step, least, &*tried.danger);
  }
  Way way{add_hop(from.hop, node, wait.time, tried.stance), best_};
  if (graph_.nodes[node].fineness.step.count > 1) way.before_wait = from.progress;
  note_lures(from, way);
  arrive(std::move(way), *tried.danger);
}

void SpaceTimeSearch::try_move(const Candidate& move) {
  const Way& from = *move.from;
  const WalkLink& link = *move.link;
  Arrivals& there = arrivals_[link.to];
  if (there.is_safe_at(move.time)) return;
  const std::int64_t step = step_of(link.to, move.time);
  const Danger least =
      Danger::least_at(move.time, from.progress, stepper_.cast(), settings_.forbidden);
  if (link.to != WalkGraph::goal && !there.is_worth_trying(step, least)) return;
  const Tried tried =
      try_stances(from, {graph_.nodes[link.to].spot.feet, move.time - from.hop->time},
                  paces_[move.pace].stances);
  there.add_try(step, least, tried.danger ? &*tried.danger : nullptr);
  for (std::size_t slower = move.pace + 1; tried.was_sensed && slower < paces_.size(); ++slower) {
    if (paces_[slower].is_creep && !tried.speed_mattered) continue;
    offer(move.from, link, slower, move.danger);
    break;
  }
  if (!tried.danger) return;
  Way way{add_hop(from.hop, link.to, move.time, tried.stance, link.is_off_mesh), best_};
  note_lures(from, way);
  if (from.before_wait && there.was_empty_before(step)) leave_sooner(move, tried.stance);
  arrive(std::move(way), *tried.danger);
}

// The way has just opened. Finds the tick on which it did, lest a narrow window be lost between two
// steps of time.
void SpaceTimeSearch::leave_sooner(const Candidate& move, StanceId stance) {
  const Hop& hop = *move.from->hop;
  const Progress& before = *move.from->before_wait;
  const PathStep step{graph_.nodes[move.link->to].spot.feet, move.time - hop.time, stance};
  Ticks shut = rate_.ticks_down(before.time + Nanoseconds{1});
  Ticks open = rate_.ticks_up(hop.time);
  while (open - shut > Ticks{1}) {
    const Ticks middle{(shut.count + open.count) / 2};
    trial_ = before;
    const PathStep wait{before.at, rate_.time(middle) - before.time, hop.stance};
    if (stepper_.take(wait, settings_.forbidden, trial_).stop ||
        stepper_.take(step, settings_.forbidden, trial_).stop) {
      shut = middle;
    } else {
      open = middle;
      std::swap(best_, trial_);
    }
  }
  if (open == rate_.ticks_up(hop.time)) return;
  const HopPtr waited = add_hop(move.from->hop, hop.node, rate_.time(open), hop.stance);
  arrive({add_hop(waited, move.link->to, best_.time, stance, move.link->is_off_mesh), best_},
         Danger(best_, stepper_.cast(), settings_.forbidden));
}

// The stance that the actor is in comes first, and the rest only if somebody sensed that.
SpaceTimeSearch::Tried SpaceTimeSearch::try_stances(const Way& from, PathStep step,
                                                    const std::vector<StanceId>& stances) {
  const auto own = std::ranges::find(stances, from.hop->stance);
  const auto first = static_cast<std::size_t>(own == stances.end() ? 0 : own - stances.begin());
  Tried tried;
  for (std::size_t index = 0; index < stances.size(); ++index) {
    step.stance = stances[(first + index) % stances.size()];
    trial_ = from.progress;
    const StepResult result = stepper_.take(step, settings_.forbidden, trial_);
    tried.was_sensed = tried.was_sensed || result.was_sensed;
    tried.speed_mattered = tried.speed_mattered || result.speed_mattered;
    if (result.stop) {
      note_stop(*result.stop, from.hop);
    } else if (const Danger danger(trial_, stepper_.cast(), settings_.forbidden);
               !tried.danger || danger.total() < tried.danger->total()) {
      tried.danger = danger;
      tried.stance = step.stance;
      std::swap(best_, trial_);
    }
    if (!result.was_sensed) break;
  }
  return tried;
}

}  // namespace sightline::inline route
