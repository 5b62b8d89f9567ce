#include "runtime/awareness/perception_memory.hpp"

#include <algorithm>

#include "runtime/awareness/primary.hpp"

namespace sightline::inline awareness {
namespace {

Pair blank_pair(const PerceptionMemory& memory, ActorId target) {
  const bool marked = std::ranges::binary_search(memory.forgotten, target);
  return {.target = target, .state = marked ? State::forgotten : State::unknown};
}

PairSummary summary_of(const Pair& pair, Ticks deadline, const ObserverTick& tick) {
  return {pair.target,
          pair.is_tracked() ? static_cast<std::int16_t>(priority_rank(pair, tick))
                            : PairSummary::untracked,
          pair.seen && pair.meter < tick.rules.full, deadline};
}

void leave_mark(PerceptionMemory& memory, ActorId target) {
  const auto mark = std::lower_bound(memory.forgotten.begin(), memory.forgotten.end(), target);
  if (mark == memory.forgotten.end() || *mark != target) memory.forgotten.insert(mark, target);
}

// For an observer that has `alerts`.
void start_alert(PerceptionMemory& memory, const Pair& pair, const PairStimulus& stimulus,
                 const ObserverTick& tick) {
  const AwarenessRules::Alerts& alerts = *tick.rules.alerts;
  const bool on_suspicion = pair.state == State::suspicious && alerts.on_suspicion &&
                            stimulus.sensed() && pair.meter >= tick.rules.suspicious;
  if (alerts.windup.count == 0) {
    if (on_suspicion) send_alert(pair, tick);
  } else if ((on_suspicion || pair.state == State::detected) &&
             find_target(memory.wind_ups, pair.target) == nullptr) {
    memory.wind_ups.insert(position_of(memory.wind_ups, pair.target),
                           {pair.target, tick.now + alerts.windup});
  }
}

// The pairs have sent as if there were no wind-up, which keeps this out of their loop.
void wind_up(PerceptionMemory& memory, const ObserverTick& tick) {
  std::vector<WindUp>& running = memory.wind_ups;
  std::erase_if(tick.alerts_sent, [&](const Alert& alert) {
    return alert.hops == 1 && find_target(running, alert.target) != nullptr;
  });
  std::erase_if(running, [&](const WindUp& one) {
    const Pair* pair = memory.find(one.target);
    return pair == nullptr || !pair->is_tracked();
  });
  for (const WindUp& one : running) {
    if (one.ends == tick.now) send_alert(memory.recall(one.target), tick);
  }
  std::erase_if(running, [&](const WindUp& one) { return one.ends == tick.now; });
}

}  // namespace

void PerceptionMemory::summarize() {
  if (summaries.size() == pairs.size()) return;
  summaries.clear();
  for (const Pair& pair : pairs) summaries.push_back({pair.target});
}

State PerceptionMemory::alertness() const {
  State most = forgotten.empty() ? State::unknown : State::forgotten;
  for (const Pair& pair : pairs) most = std::max(most, pair.state);
  return most;
}

Pair PerceptionMemory::recall(ActorId target) const {
  if (const Pair* pair = find_target(pairs, target)) return *pair;
  return blank_pair(*this, target);
}

void step_pairs(PerceptionMemory& memory, std::span<const PairStimulus> stimuli,
                std::span<const Alert> arrivals, const ObserverTick& tick) {
  for (const PairStimulus& stimulus : stimuli) {
    auto summary = position_of(memory.summaries, stimulus.target);
    auto pair = memory.pairs.begin() + (summary - memory.summaries.begin());
    if (summary == memory.summaries.end() || summary->target != stimulus.target) {
      summary = memory.summaries.emplace(summary);
      pair = memory.pairs.insert(pair, blank_pair(memory, stimulus.target));
    }
    const Ticks deadline = step_pair(*pair, stimulus, find_target(arrivals, stimulus.target), tick);
    if (tick.rules.alerts && pair->entered == tick.now) start_alert(memory, *pair, stimulus, tick);
    *summary = summary_of(*pair, deadline, tick);
    if (!pair->is_blank()) continue;
    if (pair->state == State::forgotten) leave_mark(memory, pair->target);
    memory.pairs.erase(pair);
    memory.summaries.erase(summary);
  }
  if (!memory.wind_ups.empty()) wind_up(memory, tick);
}

}  // namespace sightline::inline awareness
