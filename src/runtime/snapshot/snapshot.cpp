#include "runtime/snapshot/snapshot.hpp"

#include <utility>

#include "runtime/snapshot/archive.hpp"
#include "runtime/snapshot/behavior_layout.hpp"
#include "runtime/snapshot/consistency.hpp"
#include "runtime/snapshot/fingerprint.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline snapshot {
namespace {

// The line ends show up a file that was written in text mode.
constexpr std::string_view signature = "SLSNP\r\n\n";
constexpr std::size_t checksum_size = 8;

// What lies between the signature and the checksum.
std::string_view unwrap(std::string_view bytes) {
  if (!bytes.starts_with(signature)) throw InputError("these bytes are not a Sightline snapshot");
  require_in_snapshot(bytes.size() >= signature.size() + checksum_size, "it ends early");
  const std::string_view covered = bytes.substr(0, bytes.size() - checksum_size);
  require_in_snapshot(ByteReader(bytes.substr(covered.size())).word() == checksum(covered),
                      "its checksum is wrong");
  return covered.substr(signature.size());
}

template <class Archive>
void transfer_object_poses(Archive& archive, auto& poses, std::int64_t object_count) {
  if (!archive.since(3)) return;
  archive.list(poses, [&](auto& moved) {
    archive.number(moved.first, {0, object_count - 1});
    for (auto* at : {&moved.second.hinge, &moved.second.offset}) {
      for (auto* part : {&at->x, &at->y, &at->z}) archive.number(*part, any_coordinate);
    }
    archive.number(moved.second.turn.count, any_turn);
  });
}

template <class Archive>
void transfer_doors(Archive& archive, auto& doors, std::int64_t object_count) {
  if (!archive.since(3)) return;
  archive.list(doors, [&](auto& door) {
    archive.number(door.object, {0, object_count - 1});
    archive.number(door.settings.is_baked, {0, 1});
    archive.number(door.settings.muffle.count, any_fraction);
    archive.optional(door.settings.npcs_open, [&](auto& opening) {
      archive.number(opening.within.count, any_door_reach);
      archive.number(opening.shuts_after.count, {0, never.count});
    });
    archive.number(door.is_shut, {0, 1});
    archive.number(door.open_until.count, {-1, 2 * never_ticks.count});
  });
}

void read_doors(ByteReader& reader, std::int64_t object_count, Simulation& fresh) {
  std::vector<DoorState> doors;
  transfer_doors(reader, doors, object_count);
  for (const DoorState& door : doors) {
    const Nanoseconds open_for = door.settings.npcs_open.value_or(DoorOpening{}).shuts_after;
    require_in_snapshot(open_for <= max_time || open_for == never, "a door stays open too long");
    fresh.resume_door(door);
  }
}

void read_objects(ByteReader& reader, Simulation& fresh) {
  std::int64_t count = 0;
  reader.number(count, {0, UINT32_MAX});
  const std::size_t here = fresh.scene_query().object_count();
  if (std::cmp_not_equal(count, here)) {
    throw SnapshotMismatch("the snapshot is of a level of " + std::to_string(count) +
                           " objects, and this one has " + std::to_string(here));
  }
  std::vector<std::uint32_t> absent;
  reader.list(absent, [&](std::uint32_t& object) { reader.number(object, {0, count - 1}); });
  for (const std::uint32_t object : absent) fresh.set_present(object, false);
  std::vector<std::pair<std::uint32_t, ObjectPose>> poses;
  transfer_object_poses(reader, poses, count);
  for (const auto& [object, pose] : poses) fresh.set_object_pose(object, pose);
  read_doors(reader, count, fresh);
}

void write_objects(ByteWriter& writer, const SceneQuery& scene_query) {
  writer.number(scene_query.object_count(), {});
  std::vector<std::uint32_t> absent;
  for (std::uint32_t object = 0; object < scene_query.object_count(); ++object) {
    if (!scene_query.is_present(object)) absent.push_back(object);
  }
  writer.list(absent, [&](std::uint32_t object) { writer.number(object, {}); });
  std::vector<std::pair<std::uint32_t, ObjectPose>> poses;
  for (const MovedObjects::Entry& moved : scene_query.moved_objects().all())
    poses.emplace_back(moved.object, moved.transform.pose());
  transfer_object_poses(writer, poses, 0);
  const std::span entries = scene_query.doors().all();
  const std::vector<DoorState> doors(entries.begin(), entries.end());
  transfer_doors(writer, doors, 0);
}

}  // namespace

void write_snapshot(Simulation& simulation, std::uint64_t fingerprint, std::string& bytes,
                    SnapshotBehavior behavior) {
  simulation.finish_removals();
  if (behavior.behavior_system != nullptr) behavior.behavior_system->finish_removals();
  bytes = signature;
  ByteWriter writer(bytes);
  writer.number(current_version, {});
  writer.word(fingerprint);
  write_objects(writer, simulation.scene_query());
  Layout layout(writer, simulation.policy().tick_rate);
  layout.state(simulation.state(), simulation.observers());
  layout.volumes(simulation.scene_query().volumes());
  writer.number(behavior.behavior_system != nullptr, {});
  if (behavior.behavior_system != nullptr) {
    writer.word(behavior.fingerprint);
    BehaviorLayout(writer, layout, simulation.policy()).state(behavior.behavior_system->state());
  }
  writer.word(checksum(bytes));
}

void read_snapshot(std::string_view bytes, std::uint64_t fingerprint, Simulation& fresh,
                   SnapshotBehavior behavior) {
  ByteReader reader(unwrap(bytes));
  if (const std::int64_t stated = reader.read_version(); stated > current_version) {
    throw SnapshotMismatch("the snapshot has version " + std::to_string(stated) +
                           ", which only a later release of Sightline reads");
  }
  if (reader.word() != fingerprint) throw SnapshotMismatch("the snapshot is of another policy");
  read_objects(reader, fresh);

  SimulationState state;
  std::vector<ObserverState> observers;
  std::vector<Volume> volumes;
  Layout layout(reader, fresh.policy().tick_rate);
  layout.state(state, observers);
  layout.volumes(volumes);
  bool has_behavior = false;
  layout.flag(has_behavior);
  BehaviorSystemState behavior_system;
  if (has_behavior) {
    if (behavior.behavior_system == nullptr) {
      throw SnapshotMismatch("the snapshot holds behaviour, which this world has not started");
    }
    if (reader.word() != behavior.fingerprint) {
      throw SnapshotMismatch("the snapshot is of a policy with other behaviour");
    }
    BehaviorLayout(reader, layout, fresh.policy()).state(behavior_system);
  }
  require_in_snapshot(reader.at_end(), "bytes follow its state");
  check_consistency(state, observers, fresh);
  check_consistency(behavior_system, state, fresh);
  for (const Volume& volume : volumes) {
    require_in_snapshot(volume.contains(volume.min), "a volume is inside out");
    require_in_snapshot(volume.options_fit_kind(), "a volume has an option of another kind");
  }
  fresh.set_volumes(volumes);
  fresh.resume(std::move(state), std::move(observers));
  if (has_behavior) behavior.behavior_system->resume(std::move(behavior_system));
}

}  // namespace sightline::inline snapshot
