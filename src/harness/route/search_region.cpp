#include "harness/route/search_region.hpp"

#include <algorithm>
#include <cstdint>

#include "runtime/senses/hearing.hpp"

namespace sightline::inline route {
namespace {

Micrometres sensing_reach(const Archetype& archetype, Billionths loudest) {
  Micrometres reach = archetype.body.radius;
  for (const SightPolicy& sight : archetype.sights) reach = std::max(reach, sight.lose_reach());
  if (archetype.hearing && !archetype.hearing->rings.empty())
    reach = std::max(reach, ring_reach(archetype.hearing->rings.back().range, loudest));
  return reach;
}

// Without a navmesh the ground has no end, but beyond this there is nothing to go round.
void include_sensed(const Scenario& scenario, ActorId actor, const CastRecording& cast,
                    RegionXZ& region) {
  Billionths loudest;
  for (const RepeatedNoise& noise : scenario.noises) {
    if (noise.first.source == actor) loudest = std::max(loudest, noise.first.loudness);
  }
  const Micrometres margin = Shape(scenario.actors[actor].spec.body).xz_extent +
                             scenario.actors[actor].spec.body.radius + metres(2);
  for (const RecordedObserver& observer : cast.observers()) {
    for (const ObserverFrame& frame : observer.frames)
      region.include(frame.pose.feet, sensing_reach(*frame.compiled->archetype, loudest) + margin);
  }
  if (!scenario.level.collision) return;
  for (const Point vertex : scenario.level.collision->mesh().vertices)
    region.include(vertex, margin);
}

}  // namespace

RegionXZ search_region(const Scenario& scenario, const RouteQuestion& question,
                       const CastRecording& cast) {
  const Point start = scenario.actors[question.actor].motion.position.front().value;
  RegionXZ ends;
  ends.include(start, metres(3));
  ends.include(question.to, metres(3));

  RegionXZ region = ends;
  const Navmesh* navmesh = scenario.level.navmesh.get();
  if (navmesh == nullptr) include_sensed(scenario, question.actor, cast, region);
  for (std::uint32_t polygon = 0; navmesh != nullptr && polygon < navmesh->polygon_count();
       ++polygon) {
    for (const NavEdge& edge : navmesh->edges(polygon)) region.include(edge.start, metres(1));
  }

  const MicrometresPerSecond fastest = std::ranges::max(question.gaits, {}, &Gait::speed).speed;
  const Int128 way = Int128{fastest.count} * question.by.count / billion;
  RegionXZ in_time = ends;
  in_time.include({(start.x + question.to.x) / 2, 0, (start.z + question.to.z) / 2},
                  Micrometres{static_cast<std::int64_t>(way / 2)} + metres(1));
  return region.shared_with(in_time);
}

}  // namespace sightline::inline route
