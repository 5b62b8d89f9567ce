#include "harness/commands/audit/playtest/playtest_level.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include "loader/text/suggestion.hpp"

namespace sightline::inline cmd_audit {
namespace {

// A door that is logged at a steady rate may have opened at any time since its last row.
Nanoseconds door_period(const std::vector<PresenceRow>& rows) {
  Nanoseconds longest;
  std::size_t repeats = 0;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].is_present != rows[row - 1].is_present) continue;
    longest = std::max(longest, rows[row].time - rows[row - 1].time);
    ++repeats;
  }
  return repeats >= 3 ? longest : Nanoseconds{};
}

// A first row later than the log's own is taken for a change.
TimeSpans door_spans(const std::vector<PresenceRow>& rows, Nanoseconds log_start) {
  const Nanoseconds period = door_period(rows);
  TimeSpans spans;
  if (rows.front().is_present == (rows.front().time == log_start)) spans.push_back(always);
  Nanoseconds before;
  for (const PresenceRow& row : rows) {
    const bool was_present = !spans.empty() && spans.back().to == never;
    if (row.is_present && !was_present) spans.push_back({row.time, never});
    if (!row.is_present && was_present) spans.back().to = std::max(before, row.time - period);
    before = row.time;
  }
  return spans;
}

// An export of a whole scene holds its characters too, where they stood in the editor.
bool takes_part(const Playtest& playtest, const std::string& name) {
  const auto actor = std::ranges::lower_bound(playtest.actors, name, {}, &PlaytestActor::name);
  return actor != playtest.actors.end() && actor->name == name &&
         (actor->observes || actor->is_target);
}

void refuse_unknown_door(const std::string& name, const Playtest& playtest, const Mesh& mesh) {
  const auto actor = std::ranges::lower_bound(playtest.actors, name, {}, &PlaytestActor::name);
  if (takes_part(playtest, name) || !actor->poses.empty()) return;
  std::set<std::string_view> names;
  for (const MeshObject& object : mesh.objects) names.insert(object.name);
  throw InputError({playtest.file, playtest.presence.at(name).front().line},
                   "this row opens or shuts an " +
                       unknown_name("object", name, std::vector(names.begin(), names.end())));
}

}  // namespace

PlaytestLevel load_playtest_level(const std::string& file, const LevelSource& source,
                                  const Playtest& playtest, Workers& workers) {
  PlaytestLevel loaded{file, std::make_shared<LevelRecipe>(source.recipe),
                       LevelCache().load(source, workers)};
  if (!loaded.level.collision || loaded.mesh().faces.empty())
    throw InputError({file}, "this level has no triangles, so nothing could be seen through");
  const std::vector<MeshObject>& objects = loaded.mesh().objects;
  std::set<std::string> found;
  for (std::uint32_t object = 0; object < objects.size(); ++object) {
    if (takes_part(playtest, objects[object].name)) {
      found.insert(objects[object].name);
      loaded.doors.push_back({object, {}});
      continue;
    }
    const auto rows = playtest.presence.find(objects[object].name);
    if (rows == playtest.presence.end()) continue;
    found.insert(rows->first);
    loaded.doors.push_back({object, door_spans(rows->second, playtest.first)});
  }
  for (const auto& [name, rows] : playtest.presence) {
    if (!found.contains(name)) refuse_unknown_door(name, playtest, loaded.mesh());
  }
  for (const Door& door : doors_of(source, loaded.mesh())) {
    const std::string& name = objects[door.object].name;
    if (found.contains(name)) continue;
    loaded.doors.push_back({door.object, {}});
    loaded.unlogged_doors.push_back(name);
  }
  return loaded;
}

}  // namespace sightline::inline cmd_audit
