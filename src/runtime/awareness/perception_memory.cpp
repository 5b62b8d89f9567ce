#include "runtime/awareness/perception_memory.hpp"

#include <algorithm>

namespace sightline::inline awareness {
namespace {

void drop_blank_pairs(PerceptionMemory& memory) {
  for (const Pair& pair : memory.pairs) {
    if (!pair.is_blank() || pair.state != State::forgotten) continue;
    const auto mark =
        std::lower_bound(memory.forgotten.begin(), memory.forgotten.end(), pair.target);
    if (mark == memory.forgotten.end() || *mark != pair.target) {
      memory.forgotten.insert(mark, pair.target);
    }
  }
  std::erase_if(memory.pairs, [](const Pair& pair) { return pair.is_blank(); });
}

bool starts_alert(const Pair& pair, std::span<const PairStimulus> stimuli,
                  const ObserverTick& tick) {
  if (pair.entered != tick.now) return false;
  if (pair.state != State::suspicious) return pair.state == State::detected;
  const PairStimulus* stimulus = find_target(stimuli, pair.target);
  return tick.rules.alerts->on_suspicion && stimulus != nullptr && stimulus->sensed() &&
         pair.meter >= tick.rules.suspicious;
}

void alert_on_suspicion(const PerceptionMemory& memory, std::span<const PairStimulus> stimuli,
                        const ObserverTick& tick) {
  for (const Pair& pair : memory.pairs) {
    if (pair.state == State::suspicious && starts_alert(pair, stimuli, tick)) {
      send_alert(pair, tick);
    }
  }
}

// The pairs have sent as if there were no wind-up, which keeps this out of their loop.
void wind_up(PerceptionMemory& memory, std::span<const PairStimulus> stimuli,
             const ObserverTick& tick) {
  std::vector<WindUp>& running = memory.wind_ups;
  for (const Pair& pair : memory.pairs) {
    if (!starts_alert(pair, stimuli, tick) || find_target(running, pair.target) != nullptr) {
      continue;
    }
    running.insert(position_of(running, pair.target),
                   {pair.target, tick.now + tick.rules.alerts->windup});
  }
  std::erase_if(tick.alerts_sent, [&](const Alert& alert) {
    return alert.hops == 1 && find_target(running, alert.target) != nullptr;
  });
  std::erase_if(running,
                [&](const WindUp& one) { return !memory.recall(one.target).is_tracked(); });
  for (const WindUp& one : running) {
    if (one.ends == tick.now) send_alert(memory.recall(one.target), tick);
  }
  std::erase_if(running, [&](const WindUp& one) { return one.ends == tick.now; });
}

}  // namespace

State PerceptionMemory::alertness() const {
  State most = forgotten.empty() ? State::unknown : State::forgotten;
  for (const Pair& pair : pairs) most = std::max(most, pair.state);
  return most;
}

Pair PerceptionMemory::recall(ActorId target) const {
  if (const Pair* pair = find_target(pairs, target)) return *pair;
  const bool marked = std::binary_search(forgotten.begin(), forgotten.end(), target);
  return {.target = target, .state = marked ? State::forgotten : State::unknown};
}

void step_pairs(PerceptionMemory& memory, std::span<const PairStimulus> stimuli,
                std::span<const Alert> arrivals, const ObserverTick& tick) {
  PairCursor cursor{stimuli, arrivals};
  while (const std::optional<ActorId> new_target = step_known_pairs(memory.pairs, cursor, tick)) {
    memory.pairs.insert(position_of(memory.pairs, *new_target), memory.recall(*new_target));
  }
  if (cursor.any_blank) drop_blank_pairs(memory);

  const auto& alerts = tick.rules.alerts;
  if (alerts && alerts->windup.count > 0) {
    wind_up(memory, stimuli, tick);
  } else if (alerts && alerts->on_suspicion) {
    alert_on_suspicion(memory, stimuli, tick);
  }
}

}  // namespace sightline::inline awareness
