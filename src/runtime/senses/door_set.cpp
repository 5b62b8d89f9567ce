#include "runtime/senses/door_set.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "runtime/senses/door_shapes.hpp"

namespace sightline::inline senses {

std::size_t DoorSet::place_of(std::uint32_t object) const {
  const auto is_before = [&](const Entry& entry) { return entry.object < object; };
  return static_cast<std::size_t>(
      std::partition_point(entries_.begin(), entries_.end(), is_before) - entries_.begin());
}

const DoorSet::Entry* DoorSet::find(std::uint32_t object) const {
  const std::size_t place = place_of(object);
  return place < entries_.size() && entries_[place].object == object ? &entries_[place] : nullptr;
}

void DoorSet::set(const DoorState& state) {
  const std::size_t place = place_of(state.object);
  if (find(state.object) == nullptr)
    entries_.emplace(entries_.begin() + static_cast<std::ptrdiff_t>(place));
  static_cast<DoorState&>(entries_[place]) = state;
  has_changed_ = true;
}

void DoorSet::set_shut(std::uint32_t object, bool is_shut) {
  if (find(object) != nullptr) entries_[place_of(object)].is_shut = is_shut;
}

void DoorSet::refresh(const Collision& collision, const MovedObjects& moved) {
  bool needs_index = std::exchange(has_changed_, false);
  if (needs_index) find_shapes(collision);
  for (Entry& entry : entries_) {
    const MovedObjects::Entry* away = moved.find(entry.object);
    const ObjectPose pose = away != nullptr ? away->transform.pose() : ObjectPose{};
    if (std::exchange(entry.pose, pose) == pose) continue;
    place_obstacle(entry.at_rest, pose, entry.placed);
    needs_index = needs_index || entry.settings.npcs_open.has_value();
  }
  if (needs_index) index_opening();
}

void DoorSet::find_shapes(const Collision& collision) {
  std::vector<std::uint32_t> objects;
  for (Entry& entry : entries_) {
    if (!std::exchange(entry.has_shape, true)) objects.push_back(entry.object);
  }
  for (const Obstacle& shape : obstacles_at_rest(collision.mesh(), objects)) {
    Entry& entry = entries_[place_of(shape.object)];
    entry.at_rest = entry.placed = shape;
  }
  for (Entry& entry : entries_) entry.placed.passes = entry.settings.muffle;
}

void DoorSet::index_opening() {
  opening_.clear();
  std::vector<Aabb> boxes;
  for (std::size_t place = 0; place < entries_.size(); ++place) {
    const Entry& entry = entries_[place];
    if (!entry.settings.npcs_open) continue;
    opening_.push_back(place);
    const std::int64_t reach = entry.settings.npcs_open->within.count + thousand;
    const Point margin{reach, walker_band.high.count, reach};
    boxes.push_back({entry.placed.bounds.min - margin, entry.placed.bounds.max + margin});
  }
  near_opening_ = BoxTree(boxes);
}

void DoorSet::open_for(Point before, Point feet, Ticks now, TickRate rate) {
  near_opening_.for_each_meeting({feet, feet}, [&](std::uint32_t index) {
    Entry& entry = entries_[opening_[index]];
    const DoorOpening& opening = *entry.settings.npcs_open;
    const PointXZ step = in_xz(feet - before);
    const std::int64_t length = square_root(xz_dot(step, step));
    const auto along_step = [&](std::int64_t far) {
      if (length == 0) return Point{};
      return Point{scale_nearest(step.x, far, length), 0, scale_nearest(step.z, far, length)};
    };
    // It looks back too, for a step that has passed the door already; but not along a whole jump.
    const Point behind = feet - along_step(std::min(length, opening.within.count));
    if (stops_step(entry.placed, behind, feet + along_step(opening.within.count)))
      entry.open_until = now + rate.ticks_up(opening.shuts_after);
  });
}

}  // namespace sightline::inline senses
