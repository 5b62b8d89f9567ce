#include "harness/commands/explain/alert_account.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline cmd_explain {
namespace {

bool can_alert(const ExplainContext& explanation, ActorId actor) {
  return explanation.observes(actor) && explanation.compiled_of(actor).rules.alerts;
}

// Of an alert that arrives on this tick, and is not accepted.
std::string refusal(const ExplainContext& explanation) {
  const Presence presence = explanation.presence_of(explanation.observer);
  if (presence != Presence::active) return fmt::format("the observer was {}", word(presence));
  if (!explanation.simulation.forms_pair(explanation.observer, explanation.target)) {
    return "the target was no longer among its targets";
  }
  return explanation.pair().alert ? "it already knew as much"
                                  : "it had the target detected and confirmed";
}

}  // namespace

void AlertAccount::on_tick(const ExplainContext& explanation, const TickContext& context) {
  links_.resize(context.actors.size());
  for (ActorId actor = 0; actor < links_.size(); ++actor) {
    links_[actor].eye = context.body(actor).eye();
    if (actor != explanation.observer && can_alert(explanation, actor)) {
      links_[actor].reach = alert_reach(actor, explanation.observer, context);
    }
  }
}

// Why the runtime posted nothing from a sender to the observer on this tick.
std::string AlertAccount::obstacle(const ExplainContext& explanation, ActorId sender) const {
  if (!can_alert(explanation, sender)) return "its archetype has no alerts";
  const CompiledArchetype& compiled = explanation.compiled_of(sender);
  const AlertPolicy& alerts = *compiled.archetype->alerts;
  const std::string& receiver = explanation.name(explanation.observer);
  const Millimetres apart =
      distance(explanation.pose(sender).feet, explanation.pose(explanation.observer).feet);
  switch (links_[sender].reach) {
    case AlertReach::not_friendly:
      return fmt::format("it is {} to {}, and alerts only friends",
                         word(explanation.simulation.attitude(sender, explanation.observer)),
                         receiver);
    case AlertReach::inactive:
      return fmt::format("{} was {}", receiver,
                         word(explanation.presence_of(explanation.observer)));
    case AlertReach::other_channel:
      return fmt::format("it sends on the channel {}, and {} listens to [{}]", alerts.channel,
                         receiver, join_words(explanation.archetype().listens));
    case AlertReach::out_of_range:
      return fmt::format("{} stood at {}", receiver,
                         explanation.against(apart, alerts.range, "its range"));
    case AlertReach::muffled:
      return fmt::format(
          "{} stood at {}, behind {}", receiver,
          explanation.against(apart, ring_reach(alerts.range, factor_one, alerts.muffle),
                              "its muffled range"),
          explanation.blocker(links_[sender].eye, links_[explanation.observer].eye,
                              compiled.alert_filter));
    case AlertReach::reaches:
      break;
  }
  if (!explanation.simulation.forms_pair(explanation.observer, explanation.target)) {
    return fmt::format("{} does not watch for {}", receiver, explanation.name(explanation.target));
  }
  return "the alert would have expired before it arrived";
}

// Each note says that nothing came. note_posts replaces it if something did.
void AlertAccount::note_state_change(const ExplainContext& explanation, const Event& event) {
  const ActorId actor = event.observer;
  const auto note = [&](std::string_view change_text, const std::string& cause) {
    if (actor == explanation.observer) return;
    occasions_[actor] = {
        event.tick, fmt::format("{} {}, but {}", change_text, explanation.when(event.tick), cause)};
  };
  if (const auto* accepted = std::get_if<AlertAccepted>(&event.what)) {
    const Alert& alert = accepted->alert;
    arrivals_.push_back({event.tick, actor, alert});
    if (alert.origin == explanation.observer) return;
    note("was alerted",
         alert.hops_left == 0 ? "the alert had no hop left" : obstacle(explanation, actor));
  }
  const auto* change = std::get_if<StateChanged>(&event.what);
  if (change == nullptr) return;
  const bool is_friend =
      explanation.simulation.attitude(actor, explanation.observer) == Attitude::friendly;
  const bool is_missed = is_friend && explanation.pair().state != State::detected;
  if (!is_missed && !can_alert(explanation, actor)) return;
  if (change->to == State::detected) note("detected the target", obstacle(explanation, actor));
  if (change->to == State::suspicious && can_alert(explanation, actor) &&
      change->last_known->sense != Sense::alert) {
    note("grew suspicious", explanation.compiled_of(actor).rules.alerts->on_suspicion
                                ? obstacle(explanation, actor)
                                : "it alerts others only once it detects");
  }
}

void AlertAccount::note_wind_ups(const ExplainContext& explanation, Ticks now) {
  for (ActorId actor = 0; actor < links_.size(); ++actor) {
    if (actor == explanation.observer) continue;
    if (const WindUp* wind_up =
            find_target(explanation.memory_of(actor).wind_ups, explanation.target)) {
      wind_up_ends_[actor] = wind_up->ends;
      occasions_[actor] = {now,
                           "is winding up to send an alert at " + explanation.time(wind_up->ends)};
    } else if (const auto ended = wind_up_ends_.extract(actor)) {
      const bool is_sent = ended.mapped() == now &&
                           explanation.presence_of(actor) == Presence::active &&
                           explanation.simulation.pair(actor, explanation.target).is_tracked();
      occasions_[actor] = {
          now, is_sent ? fmt::format("ended its wind-up {}, but {}", explanation.when(now),
                                     obstacle(explanation, actor))
                       : fmt::format("had its wind-up cancelled {}", explanation.when(now))};
    }
  }
}

void AlertAccount::note_posts(const ExplainContext& explanation, Ticks now) {
  for (auto& [sender, occasion] : occasions_) {
    if (occasion.arrives != now) continue;
    const std::optional<Alert> held = explanation.pair().alert;
    const auto is_taken = [&](const Arrival& arrival) {
      return arrival.tick == now && arrival.receiver == explanation.observer;
    };
    occasion.text =
        held && held->sender == sender && std::any_of(arrivals_.begin(), arrivals_.end(), is_taken)
            ? ""
            : fmt::format("sent an alert that arrived {}, but {}", explanation.when(now),
                          refusal(explanation));
  }
  for (const auto& [arrives, receiver, alert] : explanation.simulation.state().alerts) {
    if (receiver != explanation.observer || alert.target != explanation.target) continue;
    if (!can_alert(explanation, alert.sender) ||
        arrives != now + explanation.compiled_of(alert.sender).rules.alerts->delay)
      continue;
    occasions_[alert.sender] = {now,
                                fmt::format("sent an alert {}, which arrives at {}",
                                            explanation.when(now), explanation.time(arrives)),
                                arrives};
  }
}

void AlertAccount::after_tick(const ExplainContext& explanation, Ticks now) {
  for (const Event& event : explanation.simulation.events()) {
    if (event.target == explanation.target) note_state_change(explanation, event);
  }
  note_wind_ups(explanation, now);
  note_posts(explanation, now);
}

Lines AlertAccount::road_of(const ExplainContext& explanation, const Arrival& last) const {
  Lines road;
  for (const Arrival* hop = &last; hop != nullptr;) {
    const Alert& alert = hop->alert;
    road.push_back(fmt::format("  hop {}: from {} to {}, arrived {}", alert.hops,
                               explanation.name(alert.sender), explanation.name(hop->receiver),
                               explanation.when(hop->tick)));
    const auto before =
        std::find_if(arrivals_.rbegin(), arrivals_.rend(), [&](const Arrival& other) {
          return other.receiver == alert.sender && other.tick < hop->tick &&
                 other.alert.origin == alert.origin && other.alert.hops == alert.hops - 1 &&
                 other.alert.observation.tick == alert.observation.tick;
        });
    hop = before == arrivals_.rend() ? nullptr : &*before;
  }
  const Evidence& observation = last.alert.observation;
  road.push_back(fmt::format("  {} sensed the target by {} {}, at {}",
                             explanation.name(last.alert.origin), word(observation.sense),
                             explanation.when(observation.tick),
                             explanation.position(observation.at)));
  std::reverse(road.begin(), road.end());
  return road;
}

Lines AlertAccount::lines(const ExplainContext& explanation) const {
  constexpr std::size_t most_listed = 8;
  const auto last = std::find_if(arrivals_.rbegin(), arrivals_.rend(), [&](const Arrival& arrival) {
    return arrival.receiver == explanation.observer;
  });
  Lines all{"alert: none has come"};
  if (last != arrivals_.rend()) {
    const Ticks expires = last->alert.expires;
    all[0] = explanation.pair().alert ? "alert: held until " + explanation.time(expires)
             : expires <= explanation.tick
                 ? "alert: the last one expired " + explanation.when(expires)
                 : "alert: the last one was forgotten";
    append(all, road_of(explanation, *last));
  }
  std::vector<std::pair<Ticks, ActorId>> newest_first;
  for (const auto& [actor, occasion] : occasions_) {
    if (!occasion.text.empty()) newest_first.emplace_back(-occasion.tick, actor);
  }
  std::sort(newest_first.begin(), newest_first.end());
  for (std::size_t index = 0; index < std::min(newest_first.size(), most_listed); ++index) {
    const ActorId actor = newest_first[index].second;
    all.push_back(fmt::format("  {} {}", explanation.name(actor), occasions_.at(actor).text));
  }
  if (newest_first.size() > most_listed) {
    all.push_back(fmt::format("  and {} more, earlier", newest_first.size() - most_listed));
  }
  // Nobody had anything to tell.
  return all.size() == 1 ? Lines{} : all;
}

}  // namespace sightline::inline cmd_explain
