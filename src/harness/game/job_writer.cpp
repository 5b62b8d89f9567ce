#include "harness/game/job_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "harness/game/job_changes.hpp"
#include "harness/game/policy_writer.hpp"
#include "harness/platform/json_text.hpp"
#include "harness/scenario/features.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline game {
namespace {

constexpr std::string_view new_line = "\n";

std::string seconds_json(Nanoseconds time) {
  return decimal_text(time.count, 9);
}

std::string coordinates(Point at) {
  return decimal_text(at.x, 6) + ',' + decimal_text(at.y, 6) + ',' + decimal_text(at.z, 6);
}

std::string point_json(Point at) {
  return '[' + coordinates(at) + ']';
}

std::string index_json(std::uint32_t index) {
  return index == no_index ? "null" : std::to_string(index);
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t index = 0; index < group.size(); ++index) {
      bits |= std::uint32_t{static_cast<unsigned char>(group[index])} << (16 - 8 * index);
    }
    for (std::size_t index = 0; index < 4; ++index) {
      text += index <= group.size() ? digits[(bits >> (18 - 6 * index)) % 64] : '=';
    }
  }
  return text;
}

std::string actors_json(const Scenario& scenario) {
  const Policy& policy = *scenario.policy;
  std::set<std::string> teams;
  for (const Actor& actor : scenario.actors) teams.insert(actor.spec.team);
  const auto actor_json = [&](const Actor& actor) {
    const ActorSpec& spec = actor.spec;
    std::vector<ActorId> targets;
    for (ActorId other = 0; spec.archetype && other < scenario.actors.size(); ++other) {
      if (forms_pair(policy, spec, scenario.actors[other].spec)) targets.push_back(other);
    }
    std::vector<std::string_view> friends;
    for (const std::string& team : teams) {
      if (policy.attitude(spec.team, team) == Attitude::friendly) friends.emplace_back(team);
    }
    return fmt::format(
        R"({{"name":{},"archetype":{},"team":{},"body":{},"targets":{},"friendly_teams":{},"kind":"{}"}})",
        json_string(spec.name),
        spec.archetype ? json_string(policy.archetypes[*spec.archetype].name) : "null",
        json_string(spec.team), body_json(spec.body), json_list(targets, index_json),
        json_list(friends, json_string), word(spec.kind));
  };
  return json_list(scenario.actors, actor_json, new_line);
}

std::string uses_json(const Scenario& scenario) {
  std::vector<std::string_view> used;
  for (const std::string_view name : all_words<Feature>) {
    if (uses(scenario, *from_word<Feature>(name))) used.push_back(name);
  }
  return json_list(used, json_string);
}

std::string volume_json(const PlacedVolume& placed) {
  const Volume& volume = placed.volume;
  return fmt::format(
      R"({{"name":{},"kind":"{}","min":{},"max":{},"layer":{},"factor":{},"reveal":{},"object":{}}})",
      json_string(volume.name), word(volume.kind), point_json(volume.min), point_json(volume.max),
      json_string(volume.layer), decimal_text(volume.factor.count, 9),
      decimal_text(volume.reveal.count, 6), index_json(placed.object.value_or(no_index)));
}

std::string objects_json(const Mesh& mesh) {
  std::vector<std::string> triangles(mesh.objects.size());
  for (const Face& face : mesh.faces) {
    std::string& text = triangles[face.object];
    text.append(text.empty() ? "" : ",").append(json_list(face.corners, index_json));
  }
  const auto object_json = [&](const MeshObject& object) {
    return fmt::format(R"({{"name":{},"layer":{},"triangles":[{}]}})", json_string(object.name),
                       json_string(object.layer), triangles[&object - mesh.objects.data()]);
  };
  return json_list(mesh.objects, object_json, new_line);
}

std::string navmesh_json(const Navmesh& navmesh, std::string_view mset) {
  std::vector<std::uint32_t> polygons(navmesh.polygon_count());
  std::iota(polygons.begin(), polygons.end(), 0);
  const auto polygon_json = [&](std::uint32_t polygon) {
    const auto edges = navmesh.edges(polygon);
    return fmt::format(
        R"({{"corners":{},"neighbours":{}}})",
        json_list(edges, [](const NavEdge& edge) { return point_json(edge.start); }),
        json_list(edges, [](const NavEdge& edge) { return index_json(edge.neighbour); }));
  };
  return fmt::format("{{\"polygons\":{},\n\"mset\":\"{}\"}}",
                     json_list(polygons, polygon_json, new_line), base64(mset));
}

// Hands its text on in blocks, since a long run's lists would not fit in memory.
class TimedLists {
 public:
  TimedLists(const Scenario& scenario, const JobWriter::Sink& sink)
      : scenario_(scenario), sink_(sink) {}

  void begin(std::string_view key) {
    text_ += fmt::format("{},\n\"{}\":[", std::exchange(begun_, true) ? "]" : "", key);
    is_first_ = true;
  }
  void add(const std::string& item) {
    constexpr std::size_t block_size = std::size_t{1} << 16;
    text_.append(std::exchange(is_first_, false) ? "\n" : ",\n").append(item);
    if (text_.size() >= block_size) sink_(std::exchange(text_, {}));
  }
  // Leaves out, and returns false for, what comes too late to take effect.
  bool add_happening(Nanoseconds time, const std::string& keys) {
    const Ticks tick = scenario_.tick_rate().ticks_up(time);
    if (tick > scenario_.last_tick()) return false;
    add(fmt::format(R"({{"t":{},"tick":{},{}}})", seconds_json(time), tick.count, keys));
    return true;
  }
  void finish() { sink_(text_ + "]}\n"); }

 private:
  const Scenario& scenario_;
  const JobWriter::Sink& sink_;
  std::string text_;
  bool begun_ = false;
  bool is_first_ = true;
};

void add_noises(const Scenario& scenario, TimedLists& lists) {
  std::set<std::pair<Nanoseconds, const RepeatedNoise*>> coming;
  for (const RepeatedNoise& noise : scenario.noises) coming.emplace(noise.first.time, &noise);
  while (!coming.empty()) {
    const auto [time, repeated] = coming.extract(coming.begin()).value();
    const Noise& noise = repeated->first;
    const std::string keys = fmt::format(
        R"("source":{},"loudness":{},"at":{},"kind":{})", noise.source,
        decimal_text(noise.loudness.count, 9), noise.at ? point_json(*noise.at) : "null",
        repeated->kind.empty() ? "null" : json_string(repeated->kind));
    if (!lists.add_happening(time, keys)) return;
    const Nanoseconds again = time + repeated->every;
    if (again <= std::min(repeated->until, scenario.duration)) coming.emplace(again, repeated);
  }
}

void add_damage(const Scenario& scenario, TimedLists& lists) {
  std::vector<Damage> hits = scenario.damage;
  std::stable_sort(hits.begin(), hits.end(),
                   [](const Damage& a, const Damage& b) { return a.time < b.time; });
  for (const Damage& hit : hits) {
    lists.add_happening(hit.time, fmt::format(R"("source":{},"victim":{},"hidden":{})", hit.source,
                                              hit.victim, hit.hidden));
  }
}

class PoseChanges {
 public:
  explicit PoseChanges(const Scenario& scenario)
      : poses_(scenario.actors.size()), heads_(scenario.actors.size()) {
    for (const Actor& actor : scenario.actors) {
      players_.emplace_back(actor.motion, scenario.tick_rate());
    }
  }

  // The keys for the poses and heads that differ from those at the time that was last asked for.
  std::string json_at(Instant time) {
    std::string text;
    std::string heads;
    for (std::size_t actor = 0; actor < players_.size(); ++actor) {
      Pose pose = players_[actor].pose_at(time);
      const Millidegrees head = std::exchange(pose.head, {});
      if (std::exchange(heads_[actor], head) != head) {
        heads +=
            fmt::format("{}[{},{}]", heads.empty() ? "" : ",", actor, decimal_text(head.count, 3));
      }
      if (std::exchange(poses_[actor], pose) == pose) continue;
      text += fmt::format("{}[{},{},{},{}]", text.empty() ? "" : ",", actor, coordinates(pose.feet),
                          decimal_text(pose.facing.count, 3), decimal_text(pose.pitch.count, 3));
    }
    return "\"poses\":[" + text + ']' + (heads.empty() ? "" : ",\"heads\":[" + heads + ']');
  }

 private:
  std::vector<MotionPlayer> players_;
  std::vector<std::optional<Pose>> poses_;
  std::vector<Millidegrees> heads_;
};

void add_ticks(const Scenario& scenario, TimedLists& lists) {
  PoseChanges poses(scenario);
  for (Ticks tick; tick <= scenario.last_tick(); tick += Ticks{1}) {
    lists.add(fmt::format(R"({{"t":{},{}}})", seconds_json(scenario.tick_rate().time_up(tick)),
                          poses.json_at(TickRate::instant(tick))));
  }
}

Nanoseconds add_frames(const Scenario& scenario, const std::optional<FrameRate>& rate,
                       TimedLists& lists) {
  const TickRate tick_rate = scenario.tick_rate();
  FrameSchedule schedule(rate.value_or(FrameRate{.fps = tick_rate.per_second}));
  PoseChanges poses(scenario);
  while (true) {
    const Nanoseconds time = schedule.next();
    const Ticks due = std::min(tick_rate.ticks_down(time), scenario.last_tick());
    lists.add(fmt::format(R"({{"t":{},"tick":{},{}}})", seconds_json(time), due.count,
                          poses.json_at(tick_rate.instant(time))));
    if (due == scenario.last_tick()) return time;
  }
}

}  // namespace

JobWriter::JobWriter(const Scenario& scenario, const ScenarioFile& file, std::size_t case_index,
                     LevelCache& levels)
    : scenario_(scenario) {
  const Mesh no_mesh;
  const Level& level = scenario.level;
  const Mesh& mesh = level.collision ? level.collision->mesh() : no_mesh;
  stage_ = fmt::format(
      "\"policy\":{},\n\"actors\":{},\n\"vertices\":{},\n\"objects\":{},\n\"navmesh\":{},\n"
      "\"uses\":{},\"seed\":{},\n\"volumes\":{}",
      policy_json(*scenario.policy), actors_json(scenario), json_list(mesh.vertices, point_json),
      objects_json(mesh),
      level.navmesh
          ? navmesh_json(*level.navmesh, *levels.navmesh_file(file.read_level_source(case_index)))
          : "null",
      uses_json(scenario), scenario.seed, json_list(scenario.volumes, volume_json, new_line));
}

Nanoseconds JobWriter::write(const std::optional<FrameRate>& rate, const Sink& sink) const {
  sink(
      fmt::format("{{\"format\":\"sightline-job\",\"version\":1,\n"
                  "\"scenario\":{},\"case\":{},\"fps\":{},\"poses\":\"{}\",\n",
                  json_string(scenario_.file),
                  scenario_.case_name.empty() ? "null" : json_string(scenario_.case_name),
                  rate ? json_string(to_string(*rate)) : "null",
                  word(rate ? scenario_.loop.poses : PoseMode::tick)));
  sink(stage_);

  TimedLists lists(scenario_, sink);
  lists.begin("doors");
  for (const auto& [time, keys] : job_doors(scenario_)) lists.add_happening(time, keys);
  lists.begin("noises");
  add_noises(scenario_, lists);
  lists.begin("damage");
  add_damage(scenario_, lists);
  lists.begin("changes");
  for (const auto& [time, keys] : job_changes(scenario_)) lists.add_happening(time, keys);
  lists.begin("ticks");
  add_ticks(scenario_, lists);
  lists.begin("frames");
  const Nanoseconds last_frame = add_frames(scenario_, rate, lists);
  lists.finish();
  return last_frame;
}

}  // namespace sightline::inline game
