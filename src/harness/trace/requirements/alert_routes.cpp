#include "harness/trace/requirements/alert_routes.hpp"

#include <algorithm>
#include <tuple>

namespace sightline::inline trace {
namespace {

// An alert that has come to `holder`.
struct AlertHop {
  const Archetype* holder = nullptr;
  Ticks time;
  Micrometres length;
  std::size_t previous = 0;
};

// Of the hops from `first` on, keeps those that no other to the same holder beats in both ways.
void drop_beaten(std::vector<AlertHop>& hops, std::size_t first) {
  const auto order = [](const AlertHop& hop) {
    return std::tuple(std::string_view(hop.holder->name), hop.time, -hop.length, hop.previous);
  };
  std::sort(hops.begin() + static_cast<std::ptrdiff_t>(first), hops.end(),
            [&](const AlertHop& a, const AlertHop& b) { return order(a) < order(b); });
  std::size_t kept = first;
  for (std::size_t index = first; index < hops.size(); ++index) {
    const bool beaten = kept > first && hops[kept - 1].holder == hops[index].holder &&
                        hops[kept - 1].length >= hops[index].length;
    if (!beaten) hops[kept++] = hops[index];
  }
  hops.resize(kept);
}

AlertRoute route_to(AlertHop last, const std::vector<AlertHop>& hops) {
  AlertRoute route{last.length, {last.holder}};
  for (std::size_t index = last.previous;; index = hops[index].previous) {
    route.stops.push_back(hops[index].holder);
    if (index == 0) break;
  }
  std::ranges::reverse(route.stops);
  return route;
}

}  // namespace

bool teams_limit_alerts(const Policy& policy) {
  return std::ranges::any_of(policy.archetypes, [&](const Archetype& sender) {
    return std::ranges::any_of(policy.archetypes, [&](const Archetype& receiver) {
      return listens_to(receiver, sender) &&
             policy.attitude(sender.team, receiver.team) != Attitude::friendly;
    });
  });
}

Ticks hop_time(const AlertPolicy& alerts, TickRate rate) {
  return std::max(Ticks{1}, rate.ticks_up(alerts.delay));
}

Micrometres distance_walked(MicrometresPerSecond speed, Ticks span, TickRate rate) {
  return first_measured(Micrometres{divide_up(speed.count * span.count, rate.per_second)});
}

// An observer keeps the team of the archetype that it started as.
bool AlertRoutes::can_tell(const Archetype& sender, const Archetype& receiver) const {
  if (!listens_to(receiver, sender) || !receiver.has_targets()) return false;
  return bounds_.any_team || std::ranges::any_of(swaps_.earlier(sender), [&](const Archetype* one) {
           return std::ranges::any_of(swaps_.earlier(receiver), [&](const Archetype* other) {
             return policy_.attitude(one->team, other->team) == Attitude::friendly;
           });
         });
}

// No route is longer than its hops at the longest length, nor than its life at the best speed.
Micrometres AlertRoutes::length_bound(const Archetype& origin, Ticks life) const {
  Int128 by_hops = 0;
  Int128 by_time = 0;
  for (const Archetype& relay : policy_.archetypes) {
    if (!relay.alerts) continue;
    const Ticks time = hop_time(*relay.alerts, policy_.tick_rate);
    const Int128 length = (whole_millimetres(relay.alerts->range) +
                           distance_walked(bounds_.relay_speed, time, policy_.tick_rate))
                              .count;
    by_hops = std::max(by_hops, length * origin.alerts->hops);
    by_time = std::max(by_time, length * (life.count - 1) / time.count);
  }
  return {static_cast<std::int64_t>(std::min(by_hops, by_time))};
}

AlertRoute AlertRoutes::longest_from(const Archetype& origin) const {
  constexpr std::size_t most_hops_kept = 100'000;
  if (!origin.alerts) return {};
  // A swap can leave it with a target that it would not have noticed.
  if (std::ranges::none_of(swaps_.earlier(origin), &Archetype::has_targets)) return {};
  const TickRate rate = policy_.tick_rate;
  const Ticks life = rate.ticks_up(origin.alerts->expiry);
  std::vector<AlertHop> hops{{&origin}};
  AlertHop farthest;
  std::size_t first = 0;
  for (std::int64_t made = 0; made < origin.alerts->hops && first < hops.size(); ++made) {
    const std::size_t end = hops.size();
    for (std::size_t index = first; index < end; ++index) {
      const AlertHop hop = hops[index];
      const Ticks flight = hop_time(*hop.holder->alerts, rate);
      if (hop.time + flight >= life) continue;
      const Micrometres length = hop.length + whole_millimetres(hop.holder->alerts->range);
      const Micrometres walked = distance_walked(bounds_.relay_speed, flight, rate);
      for (const Archetype& receiver : policy_.archetypes) {
        if (!can_tell(*hop.holder, receiver)) continue;
        if (!farthest.holder || length > farthest.length) farthest = {&receiver, {}, length, index};
        // It relays as what it has become when the alert arrives.
        for (const Archetype* relay : swaps_.later(receiver)) {
          if (relay->alerts) hops.push_back({relay, hop.time + flight, length + walked, index});
        }
        if (hops.size() > most_hops_kept) return {length_bound(origin, life)};
      }
    }
    drop_beaten(hops, end);
    first = end;
  }
  return farthest.holder ? route_to(farthest, hops) : AlertRoute{};
}

Archetypes AlertRoutes::origins_for(const Archetypes& receivers) const {
  const TickRate rate = policy_.tick_rate;
  Archetypes origins;
  Archetypes met;
  Archetypes frontier = receivers;
  for (std::int64_t hops = 1; !frontier.empty(); ++hops) {
    Archetypes relays;  // As they were when the alert was sent to them.
    for (const Archetype& sender : policy_.archetypes) {
      const auto is_told = [&](const Archetype* next) { return can_tell(sender, *next); };
      if (lists(met, &sender) || std::ranges::none_of(frontier, is_told)) continue;
      met.push_back(&sender);
      const Archetypes& earlier = swaps_.earlier(sender);
      if (std::ranges::none_of(earlier, &Archetype::has_targets)) continue;
      relays.insert(relays.end(), earlier.begin(), earlier.end());
      const AlertPolicy& alerts = *sender.alerts;
      if (alerts.hops >= hops && hop_time(alerts, rate) < rate.ticks_up(alerts.expiry)) {
        origins.push_back(&sender);
      }
    }
    frontier = std::move(relays);
  }
  return origins;
}

}  // namespace sightline::inline trace
