#include "harness/commands/certify/generator/forecast.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "harness/commands/certify/generator/alertness.hpp"
#include "harness/commands/certify/generator/belief.hpp"
#include "harness/trace/requirements/worst_case.hpp"

namespace sightline::inline cmd_certify {
namespace {

using Person = Setting::Person;

class Forecaster {
 public:
  Forecaster(const Policy& policy, const Scene& scene, Millidegrees facing,
             const Archetype* stand_in);

  void step(Ticks now);
  std::optional<State> first_state() const;
  Forecast result() const;

 private:
  struct Watch {
    const Person* observer;
    const Person* target;
    Perceiver perceiver;
    Belief belief;
    PairForecast record;
    int trend = 0;
    std::multimap<Ticks, Rumour> inbox;
  };

  static std::optional<Rumour> take_best_arrival(Watch& watch, Ticks now);
  void post(const Watch& sender, const Rumour& rumour, Ticks now);
  void record(Watch& watch, Ticks now, bool seen, std::int64_t meter_before) const;
  void choose_primary(Ticks now);

  const Policy& policy_;
  Scene scene_;
  Setting setting_;
  std::vector<State> alertness_;  // By person.
  std::vector<Watch> watches_;
  const Watch* primary_ = nullptr;
  std::vector<Reign> reigns_;
};

Forecaster::Forecaster(const Policy& policy, const Scene& scene, Millidegrees facing,
                       const Archetype* stand_in)
    : policy_(policy),
      scene_(with_decoy(scene, policy.tick_rate)),
      setting_(scene_, policy.tick_rate, facing, stand_in) {
  // What is known of one target bears on another only through the primary and through alertness.
  const bool all_matter =
      scene.checks_primary || std::ranges::any_of(setting_.people(), [](const Person& person) {
        return person.archetype != nullptr && person.archetype->follows_alertness();
      });
  for (const Person& observer : setting_.people()) {
    if (observer.archetype == nullptr) continue;
    const std::vector<Attitude>& detects = observer.archetype->detects;
    for (const Person& target : setting_.people()) {
      if (&target == &observer || !(target.player->is_subject || all_matter)) continue;
      const Attitude attitude = policy.attitude(observer.player->team, target.player->team);
      if (std::count(detects.begin(), detects.end(), attitude) == 0) continue;
      watches_.push_back({&observer,
                          &target,
                          Perceiver(setting_, observer, target),
                          Belief(*observer.archetype, observer.player->name, policy.tick_rate),
                          {observer.player->name, target.player->name}});
    }
  }
}

std::optional<State> Forecaster::first_state() const {
  for (const Watch& watch : watches_) {
    if (watch.target->player->is_subject) return watch.belief.state();
  }
  return std::nullopt;
}

std::optional<Rumour> Forecaster::take_best_arrival(Watch& watch, Ticks now) {
  const auto order = [](const Rumour& rumour) {
    return std::tuple(-rumour.clue.tick, -rumour.expires, -rumour.hops_left, rumour.origin,
                      rumour.sender);
  };
  std::optional<Rumour> best;
  while (!watch.inbox.empty() && watch.inbox.begin()->first == now) {
    const Rumour& rumour = watch.inbox.begin()->second;
    if (now < rumour.expires && (!best || order(rumour) < order(*best))) best = rumour;
    watch.inbox.erase(watch.inbox.begin());
  }
  return best;
}

void Forecaster::post(const Watch& sender, const Rumour& rumour, Ticks now) {
  const Person& from = *sender.observer;
  const AlertPolicy& alerts = *from.archetype->alerts;
  if (from.is_disabled(now)) return;
  const Micrometres muffled{
      static_cast<std::int64_t>(Int128{alerts.range.count} * alerts.muffle.count / billion)};
  const auto reach = [&](const Person& to) {
    return setting_.is_blocked(from.eye(), to.eye(), alerts.ignores) ? muffled : alerts.range;
  };
  const Ticks arrives = now + std::max(Ticks{1}, policy_.tick_rate.ticks_up(alerts.delay));
  for (Watch& watch : watches_) {
    const Person& to = *watch.observer;
    if (watch.target == sender.target && &to != &from && to.player->name != rumour.origin &&
        policy_.attitude(from.player->team, to.player->team) == Attitude::friendly &&
        listens_to(*to.archetype, *from.archetype) && !to.is_disabled(arrives) &&
        within(from.feet, to.feet, reach(to))) {
      watch.inbox.emplace(arrives, rumour);
    }
  }
}

void Forecaster::record(Watch& watch, Ticks now, bool seen, std::int64_t meter_before) const {
  const Belief& belief = watch.belief;
  const Millipoints meter{belief.meter() / policy_.tick_rate.per_second};
  const bool is_at_rest = belief.meter() == 0 || meter == full_meter;
  const int trend = is_at_rest ? 0 : sign(belief.meter() - meter_before);
  const std::optional<Point> known =
      seen || !setting_.scene().facings.empty() ? std::nullopt : belief.last_known();
  std::vector<Stretch>& stretches = watch.record.stretches;
  if (!stretches.empty()) {
    Stretch& last = stretches.back();
    if (last.state == belief.state() && last.visible == seen && last.last_known == known &&
        last.alerted == belief.is_alerted() && trend == watch.trend &&
        (trend != 0 || meter == last.low)) {
      last.last = now;
      last.low = std::min(last.low, meter);
      last.high = std::max(last.high, meter);
      return;
    }
  }
  stretches.push_back({now, now, belief.state(), seen, belief.is_alerted(), known, meter, meter});
  watch.trend = trend;
}

void Forecaster::choose_primary(Ticks now) {
  const Person& observer = setting_.people().front();
  const auto standing = [&](const Watch& watch) {
    const State state = watch.belief.state();
    return std::tuple(state != State::detected, watch.belief.sense_rank(now), state != State::lost);
  };
  const auto length = [&](const Watch& watch) {
    return to_micrometres(distance(observer.feet, *watch.belief.last_known()));
  };
  const auto order = [&](const Watch& watch) {
    return std::tuple(standing(watch), length(watch), std::string_view(watch.record.target));
  };
  const Watch* best = nullptr;
  for (const Watch& watch : watches_) {
    if (watch.observer != &observer || !watch.belief.is_tracked()) continue;
    if (best == nullptr || order(watch) < order(*best)) best = &watch;
  }
  if (best == nullptr || primary_ == nullptr || !primary_->belief.is_tracked() ||
      standing(*best) < standing(*primary_) ||
      length(*primary_) - length(*best) > observer.archetype->primary.margin) {
    primary_ = best;
  }
  const std::string_view name = primary_ == nullptr ? "none" : primary_->record.target.c_str();
  if (reigns_.empty() || reigns_.back().primary != name) {
    reigns_.push_back({now, now, std::string(name)});
  }
  reigns_.back().last = now;
}

void Forecaster::step(Ticks now) {
  setting_.move_to(now);
  alertness_.assign(setting_.people().size(), State::unknown);
  const auto alertness = [&](const Watch& watch) -> State& {
    return alertness_[watch.observer - setting_.people().data()];
  };
  for (const Watch& watch : watches_) {
    alertness(watch) = std::max(alertness(watch), watch.belief.state());
  }
  for (Watch& watch : watches_) {
    const Percepts percepts =
        watch.perceiver.perceive(now, watch.belief.state() == State::detected, alertness(watch));
    const std::optional<Rumour> arrival = take_best_arrival(watch, now);
    const std::int64_t meter_before = watch.belief.meter();
    for (const Rumour& rumour : watch.belief.step(now, percepts, arrival ? &*arrival : nullptr)) {
      post(watch, rumour, now);
    }
    watch.record.heard += percepts.noises;
    record(watch, now, percepts.seen(), meter_before);
  }
  if (setting_.scene().checks_primary) choose_primary(now);
}

Forecast Forecaster::result() const {
  Forecast result{.reigns = reigns_};
  for (const Watch& watch : watches_) {
    if (watch.target->player->is_subject) result.pairs.push_back(watch.record);
  }
  return result;
}

std::vector<std::pair<Ticks, State>> changes_of(const PairForecast& pair) {
  std::vector<std::pair<Ticks, State>> changes;
  for (const Stretch& stretch : pair.stretches) {
    if (changes.empty() || changes.back().second != stretch.state) {
      changes.emplace_back(stretch.first, stretch.state);
    }
  }
  return changes;
}

}  // namespace

Forecast forecast(const Policy& policy, const Scene& scene, Millidegrees facing,
                  const Archetype* stand_in) {
  Forecaster forecaster(policy, scene, facing, stand_in);
  for (Ticks now; now <= scene.last_tick; ++now.count) forecaster.step(now);
  return forecaster.result();
}

std::optional<Ticks> first_tick_in(const Policy& policy, const Scene& scene, State state,
                                   Ticks from) {
  if (!scene.fits_the_world(policy.tick_rate)) return std::nullopt;
  Forecaster forecaster(policy, scene, {}, nullptr);
  for (Ticks now; now <= scene.last_tick; ++now.count) {
    forecaster.step(now);
    if (now >= from && forecaster.first_state() == state) return now;
  }
  return std::nullopt;
}

bool states_agree(const Forecast& a, const Forecast& b) {
  return a.reigns == b.reigns &&
         std::equal(a.pairs.begin(), a.pairs.end(), b.pairs.begin(), b.pairs.end(),
                    [](const auto& x, const auto& y) { return changes_of(x) == changes_of(y); });
}

}  // namespace sightline::inline cmd_certify
