#include "runtime/awareness/perception_memory.hpp"

#include <algorithm>

namespace sightline::inline awareness {
namespace {

void drop_blank_pairs(PerceptionMemory& mind) {
  for (const Pair& pair : mind.pairs) {
    if (!pair.is_blank() || pair.state != State::forgotten) continue;
    const auto mark = std::lower_bound(mind.forgotten.begin(), mind.forgotten.end(), pair.target);
    if (mark == mind.forgotten.end() || *mark != pair.target) {
      mind.forgotten.insert(mark, pair.target);
    }
  }
  std::erase_if(mind.pairs, [](const Pair& pair) { return pair.is_blank(); });
}

bool raises_alarm(const Pair& pair, std::span<const PairStimulus> stimuli,
                  const ObserverTick& tick) {
  if (pair.entered != tick.now) return false;
  if (pair.state != State::suspicious) return pair.state == State::detected;
  const PairStimulus* stimulus = find_target(stimuli, pair.target);
  return tick.rules.sharing->on_suspicion && stimulus != nullptr && stimulus->sensed() &&
         pair.meter >= tick.rules.suspicious;
}

void alert_on_suspicion(const PerceptionMemory& mind, std::span<const PairStimulus> stimuli,
                        const ObserverTick& tick) {
  for (const Pair& pair : mind.pairs) {
    if (pair.state == State::suspicious && raises_alarm(pair, stimuli, tick)) {
      send_alert(pair, tick);
    }
  }
}

// The pairs have sent as if there were no wind-up, which keeps this out of their loop.
void wind_up(PerceptionMemory& mind, std::span<const PairStimulus> stimuli,
             const ObserverTick& tick) {
  std::vector<WindUp>& running = mind.wind_ups;
  for (const Pair& pair : mind.pairs) {
    if (!raises_alarm(pair, stimuli, tick) || find_target(running, pair.target) != nullptr) {
      continue;
    }
    running.insert(position_of(running, pair.target),
                   {pair.target, tick.now + tick.rules.sharing->windup});
  }
  std::erase_if(tick.alerts_sent, [&](const Alert& alert) {
    return alert.hops == 1 && find_target(running, alert.target) != nullptr;
  });
  std::erase_if(running, [&](const WindUp& one) { return !mind.recall(one.target).is_tracked(); });
  for (const WindUp& one : running) {
    if (one.ends == tick.now) send_alert(mind.recall(one.target), tick);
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

void step_pairs(PerceptionMemory& mind, std::span<const PairStimulus> stimuli,
                std::span<const Alert> arrivals, const ObserverTick& tick) {
  PairWalk walk{stimuli, arrivals};
  while (const std::optional<ActorId> stranger = step_known_pairs(mind.pairs, walk, tick)) {
    mind.pairs.insert(position_of(mind.pairs, *stranger), mind.recall(*stranger));
  }
  if (walk.any_blank) drop_blank_pairs(mind);

  const auto& sharing = tick.rules.sharing;
  if (sharing && sharing->windup.count > 0) {
    wind_up(mind, stimuli, tick);
  } else if (sharing && sharing->on_suspicion) {
    alert_on_suspicion(mind, stimuli, tick);
  }
}

}  // namespace sightline::inline awareness
