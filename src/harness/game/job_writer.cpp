#include "harness/game/job_writer.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "harness/game/job_changes.hpp"
#include "harness/game/job_navigation.hpp"
#include "harness/game/job_values.hpp"
#include "harness/game/policy_writer.hpp"
#include "harness/scenario/door_settings.hpp"
#include "harness/scenario/features.hpp"
#include "harness/scenario/object_motion.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline game {
namespace {

Json index_json(std::uint32_t index) {
  return index == no_index ? Json() : Json(index);
}

void add_actors(const Scenario& scenario, Space space, JsonStream& job) {
  const Policy& policy = *scenario.policy;
  std::set<std::string> teams;
  for (const Actor& actor : scenario.actors) teams.insert(actor.spec.team);
  job.begin_list("actors");
  for (const Actor& actor : scenario.actors) {
    const ActorSpec& spec = actor.spec;
    std::vector<ActorId> targets;
    for (ActorId other = 0; spec.archetype && other < scenario.actors.size(); ++other) {
      if (forms_pair(policy, spec, scenario.actors[other].spec)) targets.push_back(other);
    }
    std::vector<std::string> friends;
    for (const std::string& team : teams) {
      if (policy.attitude(spec.team, team) == Attitude::friendly) friends.push_back(team);
    }
    job.item(
        {{"name", spec.name},
         {"archetype", spec.archetype ? Json(policy.archetypes[*spec.archetype].name) : Json()},
         {"team", spec.team},
         {"body", body_json(spec.body, space)},
         {"targets", targets},
         {"friendly_teams", friends},
         {"kind", word(spec.kind)}});
  }
}

Json uses_json(const Scenario& scenario) {
  Json used = Json::array();
  for (const std::string_view name : all_words<Feature>) {
    if (uses(scenario, *from_word<Feature>(name))) used.emplace_back(name);
  }
  return used;
}

Json volume_json(const PlacedVolume& placed, Space space) {
  const Volume& volume = placed.volume;
  Json min = point_json(volume.min, space);
  Json max = point_json(volume.max, space);
  for (std::size_t axis = 0; axis < min.size(); ++axis) {
    if (min[axis] > max[axis]) min[axis].swap(max[axis]);
  }
  Json keys = {{"name", volume.name},
               {"kind", word(volume.kind)},
               {"min", min},
               {"max", max},
               {"layer", volume.layer},
               {"factor", factor_json(volume.factor)},
               {"reveal", length_json(volume.reveal.count, space)},
               {"object", index_json(placed.object.value_or(no_index))}};
  if (volume.density) keys["density"] = factor_json(*volume.density);
  if (volume.see_out) keys["see_out"] = true;
  if (volume.stops_touch) keys["stops_touch"] = true;
  return keys;
}

void add_mesh(const Mesh& mesh, const Scenario& scenario, Space space, JsonStream& job) {
  job.begin_list("vertices");
  for (const Point& vertex : mesh.vertices) job.item(point_json(vertex, space));
  std::vector<std::vector<decltype(Face::corners)>> triangles(mesh.objects.size());
  for (const Face& face : mesh.faces) triangles[face.object].push_back(face.corners);
  std::map<std::size_t, Point> hinges;
  for (const Door& door : scenario.doors) {
    if (door.moves()) hinges.emplace(door.object, door.path.hinge);
  }
  const std::map<std::uint32_t, DoorSettings> doors = door_settings(scenario);
  job.begin_list("objects");
  for (std::size_t index = 0; index < mesh.objects.size(); ++index) {
    const MeshObject& object = mesh.objects[index];
    Json entry{{"name", object.name}, {"layer", object.layer}, {"triangles", triangles[index]}};
    if (hinges.contains(index)) entry["hinge"] = point_json(hinges[index], space);
    if (const auto door = doors.find(static_cast<std::uint32_t>(index)); door != doors.end())
      entry["door"] = door_json(door->second, space);
    job.item(entry);
  }
}

// Leaves out, and returns false for, what comes too late to take effect.
bool add_timed(const Scenario& scenario, Nanoseconds time, const Json& keys, JsonStream& job) {
  const Ticks tick = scenario.tick_rate().ticks_up(time);
  if (tick > scenario.last_tick()) return false;
  Json entry = {{"t", seconds_json(time)}, {"tick", tick.count}};
  entry.update(keys);
  job.item(entry);
  return true;
}

void add_noises(const Scenario& scenario, Space space, JsonStream& job) {
  std::set<std::pair<Nanoseconds, const RepeatedNoise*>> coming;
  for (const RepeatedNoise& noise : scenario.noises) coming.emplace(noise.first.time, &noise);
  job.begin_list("noises");
  while (!coming.empty()) {
    const auto [time, repeated] = coming.extract(coming.begin()).value();
    const Noise& noise = repeated->first;
    const Json keys = {{"source", noise.source},
                       {"loudness", factor_json(noise.loudness)},
                       {"at", noise.at ? point_json(*noise.at, space) : Json()},
                       {"kind", json_or_null(repeated->kind)}};
    if (!add_timed(scenario, time, keys, job)) return;
    const Nanoseconds again = time + repeated->every;
    if (again <= std::min(repeated->until, scenario.duration)) coming.emplace(again, repeated);
  }
}

void add_damage(const Scenario& scenario, JsonStream& job) {
  std::vector<Damage> hits = scenario.damage;
  std::stable_sort(hits.begin(), hits.end(),
                   [](const Damage& a, const Damage& b) { return a.time < b.time; });
  job.begin_list("damage");
  for (const Damage& hit : hits) {
    add_timed(scenario, hit.time,
              {{"source", hit.source}, {"victim", hit.victim}, {"hidden", hit.hidden}}, job);
  }
}

class PoseChanges {
 public:
  PoseChanges(const Scenario& scenario, Space space)
      : space_(space),
        rate_(scenario.tick_rate()),
        poses_(scenario.actors.size()),
        heads_(scenario.actors.size()) {
    for (const Door& door : scenario.doors) {
      if (door.moves()) objects_.emplace_back(&door, std::nullopt);
    }
    for (const Actor& actor : scenario.actors) {
      players_.emplace_back(actor.motion, scenario.tick_rate());
    }
  }

  // An entry with these keys, and the poses, heads and moves that differ from those at the time
  // that was last asked for. It is text, since a long job has little else and most entries change
  // nothing.
  std::string entry(const std::string& keys, Instant time) {
    Json poses;
    Json heads;
    for (std::size_t actor = 0; actor < players_.size(); ++actor) {
      Pose pose = players_[actor].pose_at(time);
      const Millidegrees head = std::exchange(pose.head, {});
      if (std::exchange(heads_[actor], head) != head)
        heads.push_back(Json::array({actor, degrees_json(convert_turn(head, space_))}));
      if (std::exchange(poses_[actor], pose) == pose) continue;
      const Json at = point_json(pose.feet, space_);
      poses.push_back(Json::array({actor, at[0], at[1], at[2],
                                   degrees_json(yaw_from_facing(pose.facing, space_)),
                                   degrees_json(convert_pitch(pose.pitch, space_))}));
    }
    std::string text = '{' + keys + ",\"poses\":" + (poses.empty() ? "[]" : json_text(poses));
    if (!heads.empty()) text += ",\"heads\":" + json_text(heads);
    if (const Json moves = moves_at(time); !moves.empty()) text += ",\"moves\":" + json_text(moves);
    return text + '}';
  }

 private:
  Json moves_at(Instant time) {
    Json moves;
    for (auto& [door, last] : objects_) {
      const ObjectPose pose = object_pose(*door, time, rate_);
      if (std::exchange(last, pose) == pose) continue;
      const Json by = point_json(pose.offset, space_);
      moves.push_back(Json::array(
          {door->object, by[0], by[1], by[2], degrees_json(convert_turn(pose.turn, space_))}));
    }
    return moves;
  }

  Space space_;
  TickRate rate_;
  std::vector<std::pair<const Door*, std::optional<ObjectPose>>> objects_;
  std::vector<MotionPlayer> players_;
  std::vector<std::optional<Pose>> poses_;
  std::vector<Millidegrees> heads_;
};

void add_ticks(const Scenario& scenario, Space space, JsonStream& job) {
  PoseChanges poses(scenario, space);
  job.begin_list("ticks");
  for (Ticks tick; tick <= scenario.last_tick(); tick += Ticks{1}) {
    const std::string time = decimal_text(scenario.tick_rate().time_up(tick).count, 9);
    job.written_item(poses.entry("\"t\":" + time, TickRate::instant(tick)));
  }
}

Nanoseconds add_frames(const Scenario& scenario, const std::optional<FrameRate>& rate, Space space,
                       JsonStream& job) {
  const TickRate tick_rate = scenario.tick_rate();
  FrameSchedule schedule(rate.value_or(FrameRate{.fps = tick_rate.per_second}),
                         scenario.interruptions);
  PoseChanges poses(scenario, space);
  job.begin_list("frames");
  while (true) {
    const Nanoseconds time = schedule.next();
    const Ticks due = std::min(tick_rate.ticks_down(time), scenario.last_tick());
    const std::string keys =
        "\"t\":" + decimal_text(time.count, 9) + ",\"tick\":" + std::to_string(due.count);
    job.written_item(poses.entry(keys, tick_rate.instant(time)));
    if (due == scenario.last_tick()) return time;
  }
}

}  // namespace

JobWriter::JobWriter(const Scenario& scenario, LevelCache& levels, Space space)
    : scenario_(scenario), space_(space) {
  JsonStream job([&](std::string_view text) { setup_ += text; });
  job.add({{"space", word(space)}, {"scene", json_or_null(scenario.scene)}});
  job.add({{"policy", scenario.has_policy ? policy_json(*scenario.policy, space) : Json()}});
  add_actors(scenario, space, job);
  const Mesh no_mesh;
  const Level& level = scenario.level;
  add_mesh(level.collision ? level.collision->mesh() : no_mesh, scenario, space, job);
  job.add({{"navmesh", level.navmesh ? navmesh_json(*level.navmesh,
                                                    *levels.navmesh_file({*scenario.recipe}), space)
                                     : Json()}});
  job.add({{"uses", uses_json(scenario)}, {"seed", scenario.seed}});
  job.begin_list("volumes");
  for (const PlacedVolume& volume : scenario.volumes) job.item(volume_json(volume, space));
  job.finish();
}

Nanoseconds JobWriter::write(const std::optional<FrameRate>& rate, const Sink& sink) const {
  JsonStream job(sink);
  job.add({{"format", "sightline-job"}, {"version", 1}});
  job.add({{"scenario", scenario_.file},
           {"case", json_or_null(scenario_.case_name)},
           {"fps", rate ? Json(to_string(*rate)) : Json()},
           {"poses", word(rate ? scenario_.loop.poses : PoseMode::tick)}});
  job.add_written(setup_);
  job.begin_list("doors");
  for (const auto& [time, keys] : job_doors(scenario_)) add_timed(scenario_, time, keys, job);
  add_noises(scenario_, space_, job);
  add_damage(scenario_, job);
  job.begin_list("changes");
  for (const auto& [time, keys] : job_changes(scenario_)) add_timed(scenario_, time, keys, job);
  add_ticks(scenario_, space_, job);
  const Nanoseconds last_frame = add_frames(scenario_, rate, space_, job);
  job.finish();
  return last_frame;
}

}  // namespace sightline::inline game
