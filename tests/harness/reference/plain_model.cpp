#include "harness/reference/plain_model.hpp"

#include <algorithm>
#include <compare>
#include <map>

#include "harness/reference/plain_pair.hpp"

namespace sightline::plain {
namespace {

struct Observer {
  std::map<ActorId, Pair> pairs;
  ActorId primary = nobody;
};
using Observers = std::map<ActorId, Observer>;

// A pair for each target that an observer watches for on any tick.
Observers observers_of(const TickContext& stage) {
  const Scenario& scenario = stage.scenario();
  Observers observers;
  const auto add_pairs = [&](const TickContext& sides) {
    for (ActorId id = 0; id < scenario.actors.size(); ++id) {
      if (!scenario.actors[id].spec.archetype) continue;
      for (ActorId target = 0; target < scenario.actors.size(); ++target) {
        if (target != id && sides.watches_for(id, target)) {
          observers[id].pairs.try_emplace(target, stage, id, target);
        }
      }
    }
  };
  add_pairs(stage);
  TickContext rehearsal(scenario);
  for (const Cue& cue : scenario.cues) {
    if (!std::holds_alternative<SetTeam>(cue.change) &&
        !std::holds_alternative<AttitudeRule>(cue.change)) {
      continue;
    }
    while (rehearsal.tick() < stage.ticks(cue.time)) rehearsal.advance({});
    add_pairs(rehearsal);
  }
  return observers;
}

bool carries(const TickContext& stage, ActorId sender, ActorId receiver,
             const AlertPolicy& policy) {
  const Micrometres apart = to_micrometres(distance(stage.feet(sender), stage.feet(receiver)));
  return Int128{apart.count} * billion <= Int128{policy.range.count} * policy.muffle.count ||
         (apart <= policy.range &&
          !stage.blocked(stage.eye(sender), stage.eye(receiver), policy.ignores));
}

void send(const TickContext& stage, const Alert& alert, const AlertPolicy& policy,
          Observers& observers) {
  const Ticks arrives = stage.tick() + std::max(Ticks{1}, stage.ticks(policy.delay));
  for (auto& [id, receiver] : observers) {
    if (id != alert.sender && id != alert.origin && receiver.pairs.contains(alert.target) &&
        carries(stage, alert.sender, id, policy) && stage.is_awake(id) &&
        stage.watches_for(id, alert.target) &&
        std::ranges::count(stage.scenario().archetype_of(id).listens, policy.channel) > 0 &&
        stage.attitude(alert.sender, id) == Attitude::friendly) {
      receiver.pairs.at(alert.target).post({alert, stage.tick(), arrives});
    }
  }
}

// The least is the best.
struct Standing {
  struct Tier {
    bool undetected = false;
    std::ptrdiff_t first_current_sense = 0;
    bool suspicious = false;

    friend auto operator<=>(const Tier&, const Tier&) = default;
  };

  Tier tier;
  Millimetres distance;
  ActorId target = nobody;

  friend auto operator<=>(const Standing&, const Standing&) = default;
};

ActorId choose_primary(const TickContext& stage, ActorId id, const Observer& observer) {
  const PrimaryPolicy& policy = stage.scenario().archetype_of(id).primary;
  std::vector<Standing> standings;
  for (const auto& entry : observer.pairs) {
    const Pair& pair = entry.second;
    if (pair.state() < State::suspicious) continue;
    const auto sense =
        std::ranges::find_if(policy.priority, [&](Sense each) { return pair.is_current(each); });
    standings.push_back({{pair.state() != State::detected, sense - policy.priority.begin(),
                          pair.state() == State::suspicious},
                         distance(stage.feet(id), pair.last_known().value_or(Evidence{}).at),
                         pair.target()});
  }
  if (standings.empty()) return nobody;
  const Standing best = *std::min_element(standings.begin(), standings.end());
  const auto present = std::ranges::find(standings, observer.primary, &Standing::target);
  const bool replaced = present == standings.end() || best.tier < present->tier ||
                        to_micrometres(present->distance - best.distance) > policy.margin;
  return replaced ? best.target : observer.primary;
}

void run_tick(const TickContext& stage, Observers& observers, std::vector<Event>& events) {
  for (auto& [id, observer] : observers) {
    const std::optional<AlertPolicy>& sharing = stage.scenario().archetype_of(id).alerts;
    State alertness = State::unknown;
    for (auto& [target, pair] : observer.pairs) {
      if (stage.forgets(id, target)) pair.forget();
      alertness = std::max(alertness, pair.state());
    }
    for (auto& [target, pair] : observer.pairs) {
      std::vector<Report> reports;
      for (const Alert& alert : pair.step(alertness, reports)) {
        if (sharing) send(stage, alert, *sharing, observers);
      }
      for (const Report& report : reports) events.push_back({stage.tick(), id, target, report});
    }
    const ActorId primary = choose_primary(stage, id, observer);
    if (primary != observer.primary)
      events.push_back({stage.tick(), id, primary, PrimaryChanged{}});
    observer.primary = primary;
  }
}

}  // namespace

std::vector<Event> run(const Scenario& scenario, std::optional<FrameRate> poses_per_frame) {
  TickContext stage(scenario);
  Observers observers = observers_of(stage);
  FrameSchedule frames(poses_per_frame.value_or(FrameRate{}));
  Instant frame{-1};
  std::vector<Event> events;
  for (Ticks tick; tick <= scenario.last_tick(); tick += Ticks{1}) {
    const Instant due = TickRate::instant(tick);
    while (poses_per_frame && frame < due) frame = scenario.tick_rate().instant(frames.next());
    stage.advance(poses_per_frame ? frame : due);
    run_tick(stage, observers, events);
  }
  return events;
}

}  // namespace sightline::plain
