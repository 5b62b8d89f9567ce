#include "harness/commands/explain/alert_account.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline cmd_explain {
namespace {

bool can_alert(const ExplainContext& inquiry, ActorId actor) {
  return inquiry.observes(actor) && inquiry.role_of(actor).rules.sharing;
}

// Of an alert that arrives on this tick, and is not accepted.
std::string refusal(const ExplainContext& inquiry) {
  const Presence presence = inquiry.presence_of(inquiry.observer);
  if (presence != Presence::active) return fmt::format("the observer was {}", word(presence));
  if (!inquiry.simulation.forms_pair(inquiry.observer, inquiry.target)) {
    return "the target was no longer among its targets";
  }
  return inquiry.pair().alert ? "it already knew as much"
                              : "it had the target detected and confirmed";
}

}  // namespace

void AlertAccount::on_stage(const ExplainContext& inquiry, const TickContext& stage) {
  links_.resize(stage.actors.size());
  for (ActorId actor = 0; actor < links_.size(); ++actor) {
    links_[actor].eye = stage.figure(actor).eye();
    if (actor != inquiry.observer && can_alert(inquiry, actor)) {
      links_[actor].reach = alert_reach(actor, inquiry.observer, stage);
    }
  }
}

// Why the runtime posted nothing from a sender to the observer on this tick.
std::string AlertAccount::obstacle(const ExplainContext& inquiry, ActorId sender) const {
  if (!can_alert(inquiry, sender)) return "its archetype has no alerts";
  const CompiledArchetype& role = inquiry.role_of(sender);
  const AlertPolicy& alerts = *role.archetype->alerts;
  const std::string& receiver = inquiry.name(inquiry.observer);
  const Millimetres apart =
      distance(inquiry.pose(sender).feet, inquiry.pose(inquiry.observer).feet);
  switch (links_[sender].reach) {
    case AlertReach::not_friendly:
      return fmt::format("it is {} to {}, and alerts only friends",
                         word(inquiry.simulation.attitude(sender, inquiry.observer)), receiver);
    case AlertReach::inactive:
      return fmt::format("{} was {}", receiver, word(inquiry.presence_of(inquiry.observer)));
    case AlertReach::other_channel:
      return fmt::format("it sends on the channel {}, and {} listens to [{}]", alerts.channel,
                         receiver, join_words(inquiry.archetype().listens));
    case AlertReach::out_of_range:
      return fmt::format("{} stood at {}", receiver,
                         inquiry.against(apart, alerts.range, "its range"));
    case AlertReach::muffled:
      return fmt::format(
          "{} stood at {}, behind {}", receiver,
          inquiry.against(apart, ring_reach(alerts.range, factor_one, alerts.muffle),
                          "its muffled range"),
          inquiry.blocker(links_[sender].eye, links_[inquiry.observer].eye, role.alert_filter));
    case AlertReach::reaches:
      break;
  }
  if (!inquiry.simulation.forms_pair(inquiry.observer, inquiry.target)) {
    return fmt::format("{} does not watch for {}", receiver, inquiry.name(inquiry.target));
  }
  return "the alert would have expired before it arrived";
}

// Each note says that nothing came. note_posts replaces it if something did.
void AlertAccount::note_news(const ExplainContext& inquiry, const Event& event) {
  const ActorId actor = event.observer;
  const auto note = [&](std::string_view news, const std::string& cause) {
    if (actor == inquiry.observer) return;
    occasions_[actor] = {event.tick,
                         fmt::format("{} {}, but {}", news, inquiry.when(event.tick), cause)};
  };
  if (const auto* accepted = std::get_if<AlertAccepted>(&event.what)) {
    const Alert& alert = accepted->alert;
    arrivals_.push_back({event.tick, actor, alert});
    if (alert.origin == inquiry.observer) return;
    note("was alerted",
         alert.hops_left == 0 ? "the alert had no hop left" : obstacle(inquiry, actor));
  }
  const auto* change = std::get_if<StateChanged>(&event.what);
  if (change == nullptr) return;
  const bool is_friend = inquiry.simulation.attitude(actor, inquiry.observer) == Attitude::friendly;
  const bool is_missed = is_friend && inquiry.pair().state != State::detected;
  if (!is_missed && !can_alert(inquiry, actor)) return;
  if (change->to == State::detected) note("detected the target", obstacle(inquiry, actor));
  if (change->to == State::suspicious && can_alert(inquiry, actor) &&
      change->last_known->sense != Sense::alert) {
    note("grew suspicious", inquiry.role_of(actor).rules.sharing->on_suspicion
                                ? obstacle(inquiry, actor)
                                : "it alerts others only once it detects");
  }
}

void AlertAccount::note_wind_ups(const ExplainContext& inquiry, Ticks now) {
  for (ActorId actor = 0; actor < links_.size(); ++actor) {
    if (actor == inquiry.observer) continue;
    if (const WindUp* wind_up = find_target(inquiry.mind_of(actor).wind_ups, inquiry.target)) {
      wind_up_ends_[actor] = wind_up->ends;
      occasions_[actor] = {now, "is winding up to send an alert at " + inquiry.time(wind_up->ends)};
    } else if (const auto wound = wind_up_ends_.extract(actor)) {
      const bool is_sent = wound.mapped() == now &&
                           inquiry.presence_of(actor) == Presence::active &&
                           inquiry.simulation.pair(actor, inquiry.target).is_tracked();
      occasions_[actor] = {
          now, is_sent ? fmt::format("ended its wind-up {}, but {}", inquiry.when(now),
                                     obstacle(inquiry, actor))
                       : fmt::format("had its wind-up cancelled {}", inquiry.when(now))};
    }
  }
}

void AlertAccount::note_posts(const ExplainContext& inquiry, Ticks now) {
  for (auto& [sender, occasion] : occasions_) {
    if (occasion.arrives != now) continue;
    const std::optional<Alert> held = inquiry.pair().alert;
    const auto is_taken = [&](const Arrival& arrival) {
      return arrival.tick == now && arrival.receiver == inquiry.observer;
    };
    occasion.text =
        held && held->sender == sender && std::any_of(arrivals_.begin(), arrivals_.end(), is_taken)
            ? ""
            : fmt::format("sent an alert that arrived {}, but {}", inquiry.when(now),
                          refusal(inquiry));
  }
  for (const auto& [arrives, receiver, alert] : inquiry.simulation.state().alerts) {
    if (receiver != inquiry.observer || alert.target != inquiry.target) continue;
    if (!can_alert(inquiry, alert.sender) ||
        arrives != now + inquiry.role_of(alert.sender).rules.sharing->delay)
      continue;
    occasions_[alert.sender] = {now,
                                fmt::format("sent an alert {}, which arrives at {}",
                                            inquiry.when(now), inquiry.time(arrives)),
                                arrives};
  }
}

void AlertAccount::after_tick(const ExplainContext& inquiry, Ticks now) {
  for (const Event& event : inquiry.simulation.events()) {
    if (event.target == inquiry.target) note_news(inquiry, event);
  }
  note_wind_ups(inquiry, now);
  note_posts(inquiry, now);
}

Lines AlertAccount::road_of(const ExplainContext& inquiry, const Arrival& last) const {
  Lines road;
  for (const Arrival* hop = &last; hop != nullptr;) {
    const Alert& alert = hop->alert;
    road.push_back(fmt::format("  hop {}: from {} to {}, arrived {}", alert.hops,
                               inquiry.name(alert.sender), inquiry.name(hop->receiver),
                               inquiry.when(hop->tick)));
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
                             inquiry.name(last.alert.origin), word(observation.sense),
                             inquiry.when(observation.tick), inquiry.position(observation.at)));
  std::reverse(road.begin(), road.end());
  return road;
}

Lines AlertAccount::lines(const ExplainContext& inquiry) const {
  constexpr std::size_t most_listed = 8;
  const auto last = std::find_if(arrivals_.rbegin(), arrivals_.rend(), [&](const Arrival& arrival) {
    return arrival.receiver == inquiry.observer;
  });
  Lines all{"alert: none has come"};
  if (last != arrivals_.rend()) {
    const Ticks expires = last->alert.expires;
    all[0] = inquiry.pair().alert      ? "alert: held until " + inquiry.time(expires)
             : expires <= inquiry.tick ? "alert: the last one expired " + inquiry.when(expires)
                                       : "alert: the last one was forgotten";
    append(all, road_of(inquiry, *last));
  }
  std::vector<std::pair<Ticks, ActorId>> newest_first;
  for (const auto& [actor, occasion] : occasions_) {
    if (!occasion.text.empty()) newest_first.emplace_back(-occasion.tick, actor);
  }
  std::sort(newest_first.begin(), newest_first.end());
  for (std::size_t index = 0; index < std::min(newest_first.size(), most_listed); ++index) {
    const ActorId actor = newest_first[index].second;
    all.push_back(fmt::format("  {} {}", inquiry.name(actor), occasions_.at(actor).text));
  }
  if (newest_first.size() > most_listed) {
    all.push_back(fmt::format("  and {} more, earlier", newest_first.size() - most_listed));
  }
  // Nobody had anything to tell.
  return all.size() == 1 ? Lines{} : all;
}

}  // namespace sightline::inline cmd_explain
