#include "runtime/world/neighbour_list.hpp"

#include <algorithm>
#include <utility>

namespace sightline::inline world {
namespace {

// Whether more than `room` parts the box from the segment along X or along Z.
bool lies_aside(const Aabb& box, Point from, Point to, Micrometres room) {
  return std::max({std::min(from.x, to.x) - box.max.x, box.min.x - std::max(from.x, to.x),
                   std::min(from.z, to.z) - box.max.z, box.min.z - std::max(from.z, to.z)}) >
         room.count;
}

}  // namespace

void NeighbourList::reserve(std::size_t count) {
  neighbours_.reserve(count);
  caches_.reserve(count);
}

void NeighbourList::update(ActorId observer, Micrometres radius, const Inbox& inbox,
                           const std::vector<Sighting>& sightings, const TickContext& context,
                           WorkerScratch& scratch) {
  // Nobody tells of a target that leaves, so an observer that stands still must look now and then.
  if (inbox.moved || 2 * added_ > neighbours_.size() + 8) {
    find_anew(observer, radius, sightings, context, scratch);
  } else {
    for (const ActorId target : inbox.newly_near) {
      const auto is_it = [&](const Neighbour& neighbour) { return neighbour.target == target; };
      if (context.broad_phase.are_within(observer, target, radius) &&
          std::none_of(neighbours_.begin(), neighbours_.end(), is_it)) {
        add(target);
        ++added_;
      }
    }
  }
  if (inbox.roster_changed) check_roster(observer, sightings, context.actor_table);
  if (inbox.wakes_all) wake_all();
  for (const std::uint32_t box : inbox.changed_boxes)
    avoid(context.changed_boxes[box], observer, context.poses());
}

void NeighbourList::wake(ActorId target) {
  for (Neighbour& neighbour : neighbours_) {
    if (neighbour.target == target) neighbour.wake();
  }
}

void NeighbourList::wake_all() {
  for (Neighbour& neighbour : neighbours_) neighbour.wake();
}

void NeighbourList::add(ActorId target) {
  neighbours_.push_back({target & Neighbour::id_mask});
  caches_.emplace_back();
}

void NeighbourList::erase(std::size_t index) {
  neighbours_[index] = neighbours_.back();
  neighbours_.pop_back();
  caches_[index] = caches_.back();
  caches_.pop_back();
}

// The new list is those near enough, and those still seen, however far: their flip is yet to come.
void NeighbourList::find_anew(ActorId observer, Micrometres radius,
                              const std::vector<Sighting>& sightings, const TickContext& context,
                              WorkerScratch& scratch) {
  std::vector<std::uint8_t>& marks = scratch.marks;
  constexpr std::uint8_t listed = 1;
  constexpr std::uint8_t wanted = 2;
  constexpr std::uint8_t seen = 4;
  for (const Neighbour& neighbour : neighbours_) marks[neighbour.target] = listed;
  const auto want = [&](ActorId target) {
    if (marks[target] == 0) add(target);
    marks[target] |= wanted;
  };
  scratch.near.clear();
  context.broad_phase.find_targets(observer, radius, scratch.near);
  for (const ActorId target : scratch.near) want(target);
  for (const Sighting& sighting : sightings) {
    want(sighting.target);
    marks[sighting.target] |= seen;
  }

  for (std::size_t index = neighbours_.size(); index-- > 0;) {
    const std::uint8_t mark = std::exchange(marks[neighbours_[index].target], 0);
    neighbours_[index].sees = (mark & seen) != 0;
    // It was not told of changes that are near only its new anchor.
    if (context.last_box_change >= made_) caches_[index].drop_capsule();
    if ((mark & wanted) == 0) erase(index);
  }
  made_ = context.now;
  added_ = 0;
}

void NeighbourList::check_roster(ActorId observer, const std::vector<Sighting>& sightings,
                                 const ActorTable& actor_table) {
  for (std::size_t index = neighbours_.size(); index-- > 0;) {
    Neighbour& neighbour = neighbours_[index];
    const bool absent = !actor_table.can_see(observer, neighbour.target);
    if (absent != neighbour.absent) neighbour.wake();
    neighbour.absent = absent;
    if (absent && find_target(sightings, neighbour.target) == nullptr) erase(index);
  }
}

// A verdict cannot feel the change before one of its lines has come to the box.
void NeighbourList::avoid(const Aabb& box, ActorId observer, const PoseBuffer& poses) {
  const Point eye = poses.body(observer).eye();
  for (std::size_t index = 0; index < neighbours_.size(); ++index) {
    Neighbour& neighbour = neighbours_[index];
    caches_[index].avoid(box);
    const Point feet = poses.feet(neighbour.target);
    const Micrometres extent = poses.shape(neighbour.target).extent + Micrometres{2};
    // Most lines are so far off that a verdict which rests on the level wakes first anyway.
    if (lies_aside(box, eye, feet, most_line_slack + extent)) continue;
    const double gap = box.gap_to(eye, feet) - static_cast<double>(extent.count);
    const std::int32_t travel = gap <= 0 ? -1 : Odometer::sleep_for(gap * 1e-3);
    neighbour.target_travel =
        std::min(neighbour.target_travel, poses.travel(neighbour.target) + travel);
    neighbour.observer_travel =
        std::min(neighbour.observer_travel, poses.travel(observer) + travel);
  }
}

}  // namespace sightline::inline world
