#include "runtime/snapshot/snapshot.hpp"

#include <utility>

#include "runtime/snapshot/archive.hpp"
#include "runtime/snapshot/consistency.hpp"
#include "runtime/snapshot/fingerprint.hpp"
#include "runtime/snapshot/troupe_layout.hpp"
#include "runtime/troupe/troupe.hpp"

namespace sightline {
namespace {

// The line ends show up a file that was written in text mode.
constexpr std::string_view signature = "SLSNP\r\n\n";
constexpr std::int64_t snapshot_version = 2;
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

void read_objects(ByteReader& reader, Simulation& fresh) {
  std::int64_t count = 0;
  reader.number(count, {0, UINT32_MAX});
  const std::size_t here = fresh.surroundings().object_count();
  if (std::cmp_not_equal(count, here)) {
    throw SnapshotMismatch("the snapshot is of a level of " + std::to_string(count) +
                           " objects, and this one has " + std::to_string(here));
  }
  std::vector<std::uint32_t> absent;
  reader.list(absent, [&](std::uint32_t& object) { reader.number(object, {0, count - 1}); });
  for (const std::uint32_t object : absent) fresh.set_present(object, false);
}

void write_objects(ByteWriter& writer, const Surroundings& surroundings) {
  writer.number(surroundings.object_count(), {});
  std::vector<std::uint32_t> absent;
  for (std::uint32_t object = 0; object < surroundings.object_count(); ++object) {
    if (!surroundings.is_present(object)) absent.push_back(object);
  }
  writer.list(absent, [&](std::uint32_t object) { writer.number(object, {}); });
}

}  // namespace

void write_snapshot(const Simulation& simulation, std::uint64_t fingerprint, std::string& bytes,
                    SnapshotBehavior behavior) {
  bytes = signature;
  ByteWriter writer(bytes);
  writer.number(snapshot_version, {});
  writer.word(fingerprint);
  write_objects(writer, simulation.surroundings());
  Layout layout(writer, simulation.policy().tick_rate, snapshot_version);
  layout.state(simulation.state());
  layout.volumes(simulation.surroundings().volumes());
  writer.number(behavior.troupe != nullptr, {});
  if (behavior.troupe != nullptr) {
    writer.word(behavior.fingerprint);
    TroupeLayout(writer, layout, simulation.policy()).state(behavior.troupe->state());
  }
  writer.word(checksum(bytes));
}

void read_snapshot(std::string_view bytes, std::uint64_t fingerprint, Simulation& fresh,
                   SnapshotBehavior behavior) {
  ByteReader reader(unwrap(bytes));
  std::int64_t stated = 0;
  reader.number(stated, {1, INT64_MAX});
  if (stated > snapshot_version) {
    throw SnapshotMismatch("the snapshot has version " + std::to_string(stated) +
                           ", which only a later release of Sightline reads");
  }
  if (reader.word() != fingerprint) throw SnapshotMismatch("the snapshot is of another policy");
  read_objects(reader, fresh);

  SimulationState state;
  std::vector<Volume> volumes;
  Layout layout(reader, fresh.policy().tick_rate, stated);
  layout.state(state);
  layout.volumes(volumes);
  bool has_behavior = false;
  if (stated >= 2) layout.flag(has_behavior);
  TroupeState troupe;
  if (has_behavior) {
    if (behavior.troupe == nullptr) {
      throw SnapshotMismatch("the snapshot holds behaviour, which this world has not started");
    }
    if (reader.word() != behavior.fingerprint) {
      throw SnapshotMismatch("the snapshot is of a policy with other behaviour");
    }
    TroupeLayout(reader, layout, fresh.policy()).state(troupe);
  }
  require_in_snapshot(reader.at_end(), "bytes follow its state");
  check_consistency(state, fresh);
  check_consistency(troupe, state, fresh);
  for (const Volume& volume : volumes) {
    require_in_snapshot(volume.contains(volume.min), "a volume is inside out");
  }
  fresh.set_volumes(volumes);
  fresh.resume(std::move(state));
  if (has_behavior) behavior.troupe->resume(std::move(troupe));
}

}  // namespace sightline
