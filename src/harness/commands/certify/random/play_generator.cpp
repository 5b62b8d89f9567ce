#include "harness/commands/certify/random/play_generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

namespace sightline::inline cmd_certify {
namespace {

Nanoseconds time_to_move(Millipoints amount, Millipoints per_second) {
  if (per_second == instant) return {};
  return milliseconds(amount.count * thousand / std::max<std::int64_t>(1, per_second.count));
}

Nanoseconds unless_never(Nanoseconds span) {
  return span == never ? Nanoseconds{} : span;
}

std::int64_t count_senses(const Archetype& archetype) {
  return std::ssize(archetype.sights) + (archetype.hearing ? 2 : 0) + (archetype.alerts ? 2 : 0) +
         (archetype.touch ? 1 : 0);
}

}  // namespace

std::optional<std::string> watched_team(const Policy& policy, const Archetype& archetype) {
  std::vector<std::string> teams{ActorSpec{}.team};
  for (const AttitudeRule& rule : policy.attitudes) {
    teams.insert(teams.end(), rule.teams.begin(), rule.teams.end());
  }
  for (const Archetype& other : policy.archetypes) teams.push_back(other.team);
  for (const std::string& team : teams) {
    if (std::ranges::count(archetype.detects, policy.attitude(archetype.team, team)) > 0)
      return team;
  }
  return std::nullopt;
}

std::vector<PlayPlan> plan_random_play(const Policy& policy, std::uint32_t seed) {
  struct Shape {
    const char* name;
    std::int64_t observers, targets, cycles;
    PlayTheme theme = PlayTheme::usual;
  };
  // The longest comes first, to be played at the lowest frame rate.
  constexpr std::array<Shape, 14> shapes{{{"long", 2, 1, 24},
                                          {"many_observers", 70, 3, 1},
                                          {"many_targets", 2, 36, 1},
                                          {"squad", 8, 2, 3},
                                          {"squad", 6, 3, 3},
                                          {"patrol", 4, 2, 4},
                                          {"patrol", 3, 3, 4},
                                          {"patrol", 3, 2, 4},
                                          {"post", 2, 4, 4, PlayTheme::cover},
                                          {"post", 1, 5, 4},
                                          {"post", 1, 3, 4},
                                          {"post", 1, 2, 4},
                                          {"factions", 6, 3, 4, PlayTheme::factions},
                                          {"melee", 2, 6, 3, PlayTheme::melee}}};
  std::vector<std::uint32_t> watchers;
  for (std::uint32_t index = 0; index < policy.archetypes.size(); ++index) {
    if (watched_team(policy, policy.archetypes[index])) watchers.push_back(index);
  }
  std::ranges::stable_sort(watchers, std::greater(), [&](std::uint32_t index) {
    return count_senses(policy.archetypes[index]);
  });
  std::vector<PlayPlan> plans;
  Random random(seed);
  for (std::size_t turn = 0; turn < watchers.size(); ++turn) {
    // The archetype with the most senses plays every shape, and the others some small ones.
    for (std::size_t index = turn == 0 ? 0 : 4; index < shapes.size(); index += turn == 0 ? 1 : 2) {
      const Shape& shape = shapes[index];
      plans.push_back({fmt::format("{}.random_{}_{}", policy.archetypes[watchers[turn]].name,
                                   index + 1, shape.name),
                       watchers[turn], static_cast<std::uint32_t>(random.next()), shape.observers,
                       shape.targets, shape.cycles, shape.theme});
    }
  }
  return plans;
}

PlayGenerator::PlayGenerator(const std::shared_ptr<const Policy>& policy, const PlayPlan& plan)
    : plan_(plan), archetype_(policy->archetypes[plan.archetype]), dice_(plan.seed) {
  scenario_.policy = policy;
  scenario_.seed = plan.seed;
  scenario_.golden.reset();
}

void PlayGenerator::measure_policy() {
  Nanoseconds to_fill;
  for (const SightPolicy& sight : archetype_.sights) {
    ranges_.insert(ranges_.end(), {sight.range, sight.lose_range});
    to_fill = std::max(to_fill, time_to_move(full_meter, sight.gain) + sight.interval);
  }
  for (const Ring& ring : archetype_.hearing.value_or(HearingPolicy{}).rings) {
    ranges_.push_back(ring.range);
  }
  if (ranges_.empty()) ranges_.push_back(metres(5));
  // Beyond these a float is too coarse, and a bake too slow.
  const Micrometres farthest = metres(on_navmesh_ ? 30 : 500);
  for (Micrometres& range : ranges_) range = std::clamp(range, metres(1), farthest);
  std::ranges::sort(ranges_);
  spacing_ = std::clamp(archetype_.alerts ? archetype_.alerts->range : ranges_.back(), metres(2),
                        on_navmesh_ ? metres(15) : metres(100));

  time_to_detect_ = std::clamp(to_fill + archetype_.acquire.delay, seconds(1), seconds(10));
  time_to_forget_ = std::clamp(
      unless_never(archetype_.release.delay) + unless_never(archetype_.meter.decay_delay) +
          time_to_move(full_meter, archetype_.meter.decay) + unless_never(archetype_.memory.lost),
      seconds(3), seconds(25));
  const Nanoseconds cycle = std::max(seconds(12), time_to_detect_ * 2 + time_to_forget_);
  const Nanoseconds longest = scenario_.tick_rate().time({1500 * plan_.cycles});
  scenario_.duration = milliseconds(std::min(cycle * plan_.cycles, longest).count / million);
}

Body PlayGenerator::random_body(Body body) {
  const auto length = [&](std::int64_t low, std::int64_t high) {
    return to_micrometres({dice_.between(low, high)});
  };
  const auto points_below = [&](Micrometres eye) {
    std::vector<BodyPoint> points(static_cast<std::size_t>(dice_.between(0, 4)));
    for (BodyPoint& point : points) {
      point = {length(-400, 400), length(100, eye.count / thousand + 100), length(-400, 400)};
    }
    return points;
  };
  if (dice_.one_in(2)) {
    body.eye = length(1000, 2400);
    body.radius = length(200, 900);
    body.points = points_below(body.eye);
  }
  std::set<std::string> stances{"crouch"};
  for (const Archetype& archetype : scenario_.policy->archetypes) {
    for (const SightPolicy& sight : archetype.sights) {
      for (const StanceRule& rule : sight.by_stance) stances.insert(rule.name);
    }
  }
  for (const std::string& name : stances) {
    if (body.find_stance(name)) continue;
    const Micrometres eye = length(400, 1000);
    body.stances.push_back({name, eye, points_below(eye)});
  }
  std::ranges::sort(body.stances, {}, &Stance::name);
  return body;
}

void PlayGenerator::add_actors() {
  const Policy& policy = *scenario_.policy;
  const std::string enemy = watched_team(policy, archetype_).value();
  const bool is_mixed = dice_.one_in(2);
  std::int64_t observers_left = plan_.observers;
  for (std::int64_t left = plan_.observers + plan_.targets; left > 0; --left) {
    const auto id = static_cast<ActorId>(scenario_.actors.size());
    const bool observes = dice_.between(1, left) <= observers_left;
    ActorSpec spec{fmt::format("n{:02}_{}", id + 1, observes ? "npc" : "target"), {}, enemy};
    if (observes) {
      --observers_left;
      spec.archetype = plan_.archetype;
      if (is_mixed && !observers_.empty() && dice_.one_in(2)) {
        spec.archetype = dice_.between(0, std::ssize(policy.archetypes) - 1);
      }
      spec.team = policy.archetypes[*spec.archetype].team;
    } else if (!targets_.empty() && dice_.one_in(4)) {
      // A clue, a bystander of any team, or an enemy that looks back.
      const std::int64_t choice = dice_.between(1, 4);
      if (choice == 1) spec.kind = any_of({ActorKind::object, ActorKind::sound});
      if (choice == 2) spec.team = archetype_.team;
      if (choice == 3 && !policy.attitudes.empty())
        spec.team = any_of(any_of(policy.attitudes).teams);
      if (choice == 4 && plan_.observers < 10) spec.archetype = plan_.archetype;
    }
    spec.body = random_body(spec.archetype ? policy.archetypes[*spec.archetype].body : Body{});
    on_navmesh_ =
        on_navmesh_ || (spec.archetype && policy.archetypes[*spec.archetype].needs_navmesh());
    (observes ? observers_ : targets_).push_back(id);
    scenario_.actors.push_back({spec});
  }
}

Scenario PlayGenerator::generate() {
  add_actors();
  measure_policy();
  centre_ = {dice_.between(-150, 150) * million, dice_.between(-40, 40) * million,
             dice_.between(-150, 150) * million};
  std::vector<Point> homes;
  for (const ActorId observer : observers_) {
    const Point neighbour = homes.empty() || on_navmesh_ ? centre_ : any_of(homes);
    homes.push_back(neighbour + any_offset(share(spacing_, 20, 110)));
    patrol(observer, homes.back());
  }
  for (const ActorId target : targets_) intrude(target);

  if (plan_.theme == PlayTheme::factions) add_factions();
  for (const Meeting& meeting : meetings_) {
    while (dice_.between(1, 5) <= 2) add_noise(meeting);
    if (dice_.one_in(8)) add_damage(meeting);
    while (dice_.one_in(3)) add_cue(meeting);
    if (dice_.one_in(plan_.theme == PlayTheme::melee ? 1 : 10)) add_absence(meeting);
  }
  add_volley(any_of(meetings_));
  std::ranges::stable_sort(scenario_.cues, {}, &Cue::time);
  add_obstacles();
  if (plan_.theme == PlayTheme::cover) add_covers();
  return scenario_;
}

}  // namespace sightline::inline cmd_certify
