#include "runtime/senses/muffling_doors.hpp"

#include <algorithm>
#include <cstddef>

namespace sightline::inline senses {

void MufflingDoors::gather(const SceneQuery& scene_query, const std::vector<std::string>& ignores) {
  obstacles_.clear();
  names_.clear();
  const auto add = [&](const Obstacle& door, const std::string& name, const std::string& layer) {
    if (door.passes.count == billion || door.footprint.empty() ||
        std::find(ignores.begin(), ignores.end(), layer) != ignores.end()) {
      return;
    }
    obstacles_.push_back(&door);
    names_.emplace_back(name);
  };
  for (const DoorSet::Entry& door : scene_query.doors().all()) {
    const MeshObject& object = scene_query.level().collision->mesh().objects[door.object];
    if (scene_query.is_present(door.object)) add(door.placed, object.name, object.layer);
  }
  const std::span volumes = scene_query.volumes(VolumeKind::door);
  of_volumes_.resize(std::max(of_volumes_.size(), volumes.size()));
  for (std::size_t index = 0; index < volumes.size(); ++index) {
    const Volume& volume = volumes[index];
    Obstacle& door = of_volumes_[index];
    if (door.footprint.empty() || door.bounds.min != volume.min || door.bounds.max != volume.max)
      door.enclose({volume.min, volume.max});
    door.passes = volume.factor;
    add(door, volume.name, volume.layer);
  }
}

}  // namespace sightline::inline senses
