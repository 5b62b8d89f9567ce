#include "runtime/world/broad_phase.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace sightline::inline world {
namespace {

constexpr std::size_t few = 8;
constexpr auto anchor_lead = static_cast<double>(BroadPhase::margin.count) * 0.9;

// Up to the lead to either side, so that a crowd that sets off together does not stray together.
Point first_anchor(ActorId actor, Point feet) {
  const auto aside = [&](std::uint32_t mixer) {
    const double share = static_cast<double>(actor * mixer) * 0x1p-31 - 1;
    return static_cast<std::int64_t>(share * anchor_lead * 0.7);
  };
  return feet + Point{aside(0x9e3779b9), 0, aside(0x6a09e667)};
}

// Ahead of the actor, which will probably go on as it came.
Point next_anchor(Point last, Point feet) {
  const auto x = static_cast<double>(feet.x - last.x);
  const auto z = static_cast<double>(feet.z - last.z);
  const double share = anchor_lead / std::sqrt(x * x + z * z);
  return feet +
         Point{static_cast<std::int64_t>(x * share), 0, static_cast<std::int64_t>(z * share)};
}

}  // namespace

bool BroadPhase::sync(std::span<const ActorId> changed) {
  if (changed.empty()) return false;
  const std::size_t size = actor_table_.size();
  anchors_.resize(size);
  is_moving_.resize(size);
  if (entries_.capacity() < size) {
    grid_.reserve(2 * size);
    entries_.reserve(2 * size);
    moves_.reserve(2 * size);
    observers_.reserve(2 * size);
  }
  // A changed actor counts as at its anchor until it gets its new one.
  for (const ActorId actor : changed) is_moving_[actor] = 1;

  sort_observers();
  find_those_watched_for();
  const bool extent_grew =
      std::exchange(widest_extent_, actor_table_.widest_extent()) != actor_table_.widest_extent();
  return std::exchange(widest_radius_, actor_table_.widest_radius()) !=
             actor_table_.widest_radius() ||
         extent_grew;
}

void BroadPhase::sort_observers() {
  observers_.clear();
  radii_.clear();
  for (ActorId actor = 0; actor < actor_table_.size(); ++actor) {
    if (actor_table_.compiled(actor) == nullptr) continue;
    observers_.push_back(actor);
    radii_.push_back(longest_radius(actor));
  }
  const auto median = radii_.begin() + std::ssize(radii_) / 2;
  std::nth_element(radii_.begin(), median, radii_.end());
  const Micrometres most_usual = radii_.empty() ? Micrometres{} : *median * 2;

  usual_radius_ = {};
  far_sighted_.clear();
  radii_.assign(1, touch_radius());
  for (const ActorId observer : observers_) {
    const Micrometres radius = longest_radius(observer);
    if (radius > most_usual) far_sighted_.push_back(observer);
    if (radius <= most_usual) usual_radius_ = std::max(usual_radius_, radius);
    for (const Sight& sight : actor_table_.compiled(observer)->sights) {
      if (radii_.size() <= few && std::count(radii_.begin(), radii_.end(), radius_of(sight)) == 0) {
        radii_.push_back(radius_of(sight));
      }
    }
  }
  if (radii_.size() > few) radii_.clear();
}

// Most observers are nobody's target, and so need not say where they go.
void BroadPhase::find_those_watched_for() {
  std::array<ActorId, few> kinds{};
  std::size_t count = 0;
  is_target_.assign(actor_table_.size(), 1);
  for (const ActorId observer : observers_) {
    const auto is_alike = [&](ActorId other) { return actor_table_.watch_alike(observer, other); };
    if (std::ranges::any_of(std::span(kinds).first(count), is_alike)) continue;
    if (count == few) return;
    kinds[count++] = observer;
  }
  for (ActorId actor = 0; actor < actor_table_.size(); ++actor) {
    is_target_[actor] = std::ranges::any_of(std::span(kinds).first(count),
                                            [&](ActorId observer) {
                                              return actor_table_.watches_for(observer, actor);
                                            })
                            ? 1
                            : 0;
  }
}

void BroadPhase::anchor(std::span<const ActorId> changed, std::span<const ActorId> strayed) {
  moves_.clear();
  if (changed.empty() && strayed.empty()) return;
  const PoseBuffer& poses = actor_table_.pose_buffer();
  for (const ActorId actor : changed) {
    if (!actor_table_.lives(actor)) continue;
    moves_.push_back({actor});
    anchors_[actor] = first_anchor(actor, poses.feet(actor));
  }
  for (const ActorId actor : strayed) {
    if (std::exchange(is_moving_[actor], 1) != 0) continue;
    moves_.push_back({actor, anchors_[actor]});
    anchors_[actor] = next_anchor(anchors_[actor], poses.feet(actor));
  }

  entries_.clear();
  for (const Move& move : moves_)
    entries_.push_back({anchors_[move.actor].x, anchors_[move.actor].z, move.actor});
  grid_.update([&](const Grid::Entry& entry) { return is_moving_[entry.actor] != 0; }, entries_);
  for (const auto& actors : {changed, strayed}) {
    for (const ActorId actor : actors) is_moving_[actor] = 0;
  }
  // Without a branch, which could not be predicted.
  observers_.resize(grid_.entries().size());
  std::size_t count = 0;
  for (const Grid::Entry& entry : grid_.entries()) {
    observers_[count] = entry.actor;
    count += actor_table_.compiled(entry.actor) != nullptr ? 1 : 0;
  }
  observers_.resize(count);
}

Micrometres BroadPhase::longest_radius(ActorId observer) const {
  const CompiledArchetype& compiled = *actor_table_.compiled(observer);
  Micrometres longest = compiled.archetype->touch ? touch_radius() : Micrometres{};
  for (const Sight& sight : compiled.sights) longest = std::max(longest, radius_of(sight));
  return longest;
}

// With their anchors. Some come twice, and among them are actors that do not observe.
template <class Visit>
void BroadPhase::visit_observers(Point centre, Micrometres spread, const Visit& visit) const {
  grid_.visit_square(centre, usual_radius_ + spread, [&](const Grid::Entry& entry) {
    visit(entry.actor, Point{entry.x, 0, entry.z});
  });
  for (const ActorId observer : far_sighted_) visit(observer, anchors_[observer]);
}

void BroadPhase::find_targets(ActorId observer, Micrometres radius,
                              std::vector<ActorId>& found) const {
  const Point centre = anchors_[observer];
  std::array<ActorId, 64> likely;
  std::size_t count = 0;
  const auto keep_true_targets = [&] {
    for (const ActorId actor : std::span(likely).first(std::exchange(count, 0))) {
      if (actor_table_.can_see(observer, actor)) found.push_back(actor);
    }
  };
  grid_.visit_square(centre, radius, [&](const Grid::Entry& entry) {
    likely[count] = entry.actor;
    count += is_within(squared_apart(centre, {entry.x, 0, entry.z}), radius)
                 ? is_target_[entry.actor]
                 : 0;
    if (count == likely.size()) keep_true_targets();
  });
  keep_true_targets();
}

void BroadPhase::find_newly_near(const Move& move, std::vector<ActorId>& found) const {
  if (is_target_[move.actor] == 0 || !actor_table_.is_solid(move.actor)) return;
  constexpr Point nowhere{INT64_MAX / 2, 0, 0};
  const Point from = move.from.value_or(nowhere);
  const Point to = anchors_[move.actor];
  visit_observers(to, {}, [&](ActorId observer, Point anchor) {
    const double now = squared_apart(anchor, to);
    const double before = squared_apart(anchor, from);
    // Few cross any radius, and those are found without a branch.
    const auto crosses = [&](Micrometres radius) {
      return is_within(now, radius) > is_within(before, radius);
    };
    bool may_cross = radii_.empty();
    for (const Micrometres radius : radii_) may_cross |= crosses(radius);
    if (!may_cross || !actor_table_.forms_pair(observer, move.actor)) return;
    const CompiledArchetype& compiled = *actor_table_.compiled(observer);
    if ((compiled.archetype->touch && crosses(touch_radius())) ||
        std::any_of(compiled.sights.begin(), compiled.sights.end(),
                    [&](const Sight& sight) { return crosses(radius_of(sight)); })) {
      found.push_back(observer);
    }
  });
}

void BroadPhase::find_near(const Aabb& box, std::vector<ActorId>& found) const {
  const Point size = box.max - box.min;
  const Point centre = box.min + Point{size.x / 2, 0, size.z / 2};
  visit_observers(centre, {(size.x + size.z) / 2 + 2}, [&](ActorId observer, Point anchor) {
    if (actor_table_.compiled(observer) == nullptr) return;
    const Point nearest{std::clamp(anchor.x, box.min.x, box.max.x), 0,
                        std::clamp(anchor.z, box.min.z, box.max.z)};
    if (is_within(squared_apart(anchor, nearest), longest_radius(observer)))
      found.push_back(observer);
  });
}

}  // namespace sightline::inline world
