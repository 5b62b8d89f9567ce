#include "runtime/geometry/moved_objects.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <tuple>
#include <utility>

namespace sightline::inline geometry {
namespace {

// An end is rounded on its way to the rest, before and after it has used up its slack.
Micrometres less_rounding(Micrometres slack) {
  return {std::max<std::int64_t>(slack.count - 2, 0)};
}

// Nearer to the object's box than `ample_gap`, its triangles are tested: they may leave more room.
LineProbe probe_stopped(const Collision& collision, const MovedObjects::Entry& entry, Point from,
                        Point to, double ample_gap = 250'000) {
  const Point start = entry.transform.to_rest(from);
  const Point end = entry.transform.to_rest(to);
  const double gap = collision.bounds(entry.object).gap_to(start, end);
  LineProbe found{false, {static_cast<std::int64_t>(gap)}};
  if (gap < ample_gap) found = collision.probe_object(entry.object, start, end);
  return {found.blocked, less_rounding(found.slack)};
}

LineProbe probe_under_way(const Collision& collision, const MovedObjects::Entry& entry, Point from,
                          Point to) {
  const double gap = entry.bounds.gap_to(from, to);
  if (gap > 0) return {false, {static_cast<std::int64_t>(gap)}};
  return {probe_stopped(collision, entry, from, to, 1).blocked, metres(-1)};
}

bool holds_box(const Aabb& outer, const Aabb& inner) {
  return outer.meets({inner.min, inner.min}) && outer.meets({inner.max, inner.max});
}

// Room for some more steps like the last. Wider bounds last longer, but keep more lines awake.
Aabb with_room_to_move(const Aabb& before, const Aabb& now) {
  constexpr std::int64_t steps = 12;
  constexpr std::int64_t most_room = metres(2).count;
  Point room;
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    const std::int64_t step = std::max(std::abs(now.min.*axis - before.min.*axis),
                                       std::abs(now.max.*axis - before.max.*axis));
    room.*axis = std::min(step * steps, most_room);
  }
  return {now.min - room, now.max + room};
}

}  // namespace

const MovedObjects::Entry* MovedObjects::find(std::uint32_t object) const {
  const auto entry = std::ranges::lower_bound(entries_, object, {}, &Entry::object);
  return entry != entries_.end() && entry->object == object ? &*entry : nullptr;
}

void MovedObjects::set(const Collision& collision, std::uint32_t object, const ObjectPose& pose) {
  auto entry = std::ranges::lower_bound(entries_, object, {}, &Entry::object);
  const bool is_listed = entry != entries_.end() && entry->object == object;
  if (pose.is_rest()) {
    if (is_listed) entries_.erase(entry);
    return by_least_x_.clear();
  }
  if (!is_listed)
    entry = entries_.insert(entry, {object, ObjectTransform(), collision.bounds(object)});
  entry->transform = ObjectTransform(pose);
  entry->was_just_set = true;
  const Aabb before =
      std::exchange(entry->tight, entry->transform.to_world(collision.bounds(object)));
  if (std::exchange(entry->is_under_way, true) && holds_box(entry->bounds, entry->tight)) return;
  entry->bounds = with_room_to_move(before, entry->tight);
  by_least_x_.clear();
}

void MovedObjects::index() {
  for (Entry& entry : entries_) {
    if (std::exchange(entry.was_just_set, false) || !entry.is_under_way) continue;
    entry.is_under_way = false;
    entry.bounds = entry.tight;
    by_least_x_.clear();
  }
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
    return probe_stopped(collision, entry, from, to, 1).blocked;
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
  LineProbe found = at_rest;
  if (found.blocked) return found;
  any_near(from, to, found.slack, passable, [&](const Entry& entry) {
    const LineProbe own = entry.is_under_way ? probe_under_way(collision, entry, from, to)
                                             : probe_stopped(collision, entry, from, to);
    if (own.blocked || own.slack < found.slack) found = own;
    return own.blocked;
  });
  return found;
}

}  // namespace sightline::inline geometry
