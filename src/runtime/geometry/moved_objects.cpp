#include "runtime/geometry/moved_objects.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>

namespace sightline::inline geometry {
namespace {

// An end is rounded on its way to the rest, before and after it has used up its slack.
Micrometres less_rounding(Micrometres slack) {
  return {std::max<std::int64_t>(slack.count - 2, 0)};
}

}  // namespace

const MovedObjects::Entry* MovedObjects::find(std::uint32_t object) const {
  const auto entry = std::ranges::lower_bound(entries_, object, {}, &Entry::object);
  return entry != entries_.end() && entry->object == object ? &*entry : nullptr;
}

void MovedObjects::set(const Collision& collision, std::uint32_t object, const ObjectPose& pose) {
  by_least_x_.clear();
  auto entry = std::ranges::lower_bound(entries_, object, {}, &Entry::object);
  const bool is_listed = entry != entries_.end() && entry->object == object;
  if (pose.is_rest()) {
    if (is_listed) entries_.erase(entry);
    return;
  }
  if (!is_listed) entry = entries_.emplace(entry);
  const ObjectTransform transform(pose);
  *entry = {object, transform, transform.to_world(collision.bounds(object))};
}

void MovedObjects::index() {
  if (!by_least_x_.empty()) return;
  for (std::uint32_t entry = 0; entry < entries_.size(); ++entry)
    by_least_x_.push_back({entries_[entry].bounds, 0, entry});
  std::ranges::sort(by_least_x_, {},
                    [](const Slot& slot) { return std::tuple(slot.bounds.min.x, slot.entry); });
  std::int64_t reach = INT64_MIN;
  for (Slot& slot : by_least_x_) slot.reach = reach = std::max(reach, slot.bounds.max.x);
}

template <class Test>
bool MovedObjects::any_near(Point from, Point to, Micrometres margin, PassableObjects passable,
                            const Test& test) const {
  if (entries_.empty()) return false;
  const Point padding{margin.count, margin.count, margin.count};
  Aabb region{from, from};
  region.include(to);
  region = {region.min - padding, region.max + padding};
  const auto holds = [&](const Aabb& bounds, const Entry& entry) {
    return bounds.meets(region) && passable[entry.object] == has_moved && test(entry);
  };
  if (by_least_x_.empty())
    return std::ranges::any_of(entries_, [&](const Entry& one) { return holds(one.bounds, one); });
  auto slot = std::ranges::lower_bound(by_least_x_, region.min.x, {}, &Slot::reach);
  for (; slot != by_least_x_.end() && slot->bounds.min.x <= region.max.x; ++slot) {
    if (holds(slot->bounds, entries_[slot->entry])) return true;
  }
  return false;
}

bool MovedObjects::blocked(const Collision& collision, Point from, Point to,
                           PassableObjects passable) const {
  const auto blocks_it = [&](const Entry& entry) {
    const Point start = entry.transform.to_rest(from);
    const Point end = entry.transform.to_rest(to);
    return collision.bounds(entry.object).gap_to(start, end) <= 0 &&
           collision.probe_object(entry.object, start, end).blocked;
  };
  return collision.blocked(from, to, passable) || any_near(from, to, {}, passable, blocks_it);
}

std::optional<LineHit> MovedObjects::first_hit(const Collision& collision, Point from, Point to,
                                               PassableObjects passable) const {
  const auto rank = [&](const LineHit& hit) {
    return std::tuple(squared_length(hit.at - from),
                      std::string_view(collision.mesh().objects[hit.object].name), hit.object);
  };
  std::optional<LineHit> first = collision.first_hit(from, to, passable);
  any_near(from, to, {}, passable, [&](const Entry& entry) {
    const ObjectTransform& transform = entry.transform;
    auto hit = collision.first_hit_on(entry.object, transform.to_rest(from), transform.to_rest(to));
    if (hit) hit->at = transform.to_world(hit->at);
    if (hit && (!first || rank(*hit) < rank(*first))) first = hit;
    return false;
  });
  return first;
}

LineProbe MovedObjects::probe(const Collision& collision, Point from, Point to,
                              PassableObjects passable, LineProbe at_rest) const {
  // Nearer to an object's box than this, its triangles may leave much more room.
  constexpr double ample_gap = 250'000;
  LineProbe found = at_rest;
  if (found.blocked) return found;
  any_near(from, to, found.slack, passable, [&](const Entry& entry) {
    const Point start = entry.transform.to_rest(from);
    const Point end = entry.transform.to_rest(to);
    const double gap = collision.bounds(entry.object).gap_to(start, end);
    LineProbe own{false, {static_cast<std::int64_t>(gap)}};
    if (gap < ample_gap) own = collision.probe_object(entry.object, start, end);
    own.slack = less_rounding(own.slack);
    if (own.blocked || own.slack < found.slack) found = own;
    return own.blocked;
  });
  return found;
}

}  // namespace sightline::inline geometry
