#include "job.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "loader/navmesh/mset.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::faulty {
namespace {

using Json = nlohmann::json;

std::int64_t scaled(const Json& number, double scale) {
  return std::llround(number.get<double>() * scale);
}

Point point_of(const Json& list, std::size_t first = 0) {
  return {scaled(list[first], 1e6), scaled(list[first + 1], 1e6), scaled(list[first + 2], 1e6)};
}

Nanoseconds time_of(const Json& entry) {
  return {scaled(entry["t"], 1e9)};
}

template <class Enum>
Enum choice(const Json& text) {
  return from_word<Enum>(text.get<std::string>()).value();
}

void switch_to(TimeSpans& spans, bool on, Nanoseconds time) {
  const bool was_on = !spans.empty() && spans.back().to == never;
  if (on && !was_on) spans.push_back({time, never});
  if (was_on && !on) spans.back().to = time;
}

std::string from_base64(std::string text) {
  namespace iterators = boost::archive::iterators;
  using Bytes =
      iterators::transform_width<iterators::binary_from_base64<std::string::iterator>, 8, 6>;
  const auto padding = static_cast<std::size_t>(std::ranges::count(text, '='));
  std::string bytes(Bytes(text.begin()), Bytes(text.end()));
  bytes.resize(bytes.size() - padding);
  return bytes;
}

void read_actors(const Json& job, Scenario& scenario) {
  const std::vector<Archetype>& archetypes = scenario.policy->archetypes;
  for (const Json& entry : job["actors"]) {
    ActorSpec spec{.name = entry["name"], .team = entry["team"]};
    spec.kind = choice<ActorKind>(entry["kind"]);
    read_body(Field(*parse_yaml(entry["body"].dump(), "a body")), spec.body);
    for (std::uint32_t index = 0; index < archetypes.size(); ++index) {
      if (entry["archetype"] == archetypes[index].name) spec.archetype = index;
    }
    scenario.actors.push_back({spec});
  }
}

std::shared_ptr<const Navmesh> navmesh_of(const Json& entry) {
  std::vector<NavLink> links;
  for (const Json& link : entry["links"])
    links.push_back(
        {"", point_of(link["from"]), point_of(link["to"]), link["one_way"], link["sound"]});
  return std::make_shared<Navmesh>(
      read_mset(from_base64(entry["mset"]), "the navmesh").with_links(links));
}

void read_openings(const Json& job, Scenario& scenario) {
  for (Door& door : scenario.doors) {
    const Json opening = job["objects"][door.object].value("/door/npcs_open"_json_pointer, Json());
    if (opening.is_null()) continue;
    const Json& open_for = opening["shuts_after"];
    door.npcs_open = {{scaled(opening["within"], 1e6)},
                      open_for.is_null() ? never : Nanoseconds{scaled(open_for, 1e9)}};
  }
}

// Each pose of an object holds from the time at which it is read.
void read_moves(const Json& job, Scenario& scenario) {
  const bool by_frame = scenario.loop.poses == PoseMode::frame;
  Ticks tick;
  for (const Json& entry : job[by_frame ? "frames" : "ticks"]) {
    const Nanoseconds time = by_frame ? time_of(entry) : scenario.tick_rate().time(tick);
    tick += Ticks{1};
    for (const Json& move : entry.value("moves", Json::array())) {
      const std::uint32_t object = move[0];
      ObjectPath& path = std::ranges::find(scenario.doors, object, &Door::object)->path;
      path.hinge = point_of(job["objects"][object]["hinge"]);
      path.offset.push_back({time, point_of(move, 1), true});
      path.turn.push_back({time, {scaled(move[4], 1e3)}, true});
    }
  }
}

void read_level(const Json& job, Scenario& scenario) {
  Mesh mesh;
  for (const Json& vertex : job["vertices"]) mesh.vertices.push_back(point_of(vertex));
  for (const Json& entry : job["objects"]) {
    const auto object = static_cast<std::uint32_t>(mesh.objects.size());
    mesh.objects.push_back({entry["name"], entry["layer"]});
    for (const Json& corners : entry["triangles"]) mesh.faces.push_back({corners, object});
  }
  Workers this_thread;
  scenario.level.collision = std::make_shared<Collision>(std::move(mesh), this_thread);
  if (!job["navmesh"].is_null()) scenario.level.navmesh = navmesh_of(job["navmesh"]);
  for (const Json& entry : job["volumes"]) {
    scenario.volumes.push_back({{choice<VolumeKind>(entry["kind"]),
                                 point_of(entry["min"]),
                                 point_of(entry["max"]),
                                 entry["layer"],
                                 {scaled(entry["factor"], 1e9)},
                                 {scaled(entry["reveal"], 1e6)}}});
    Volume& volume = scenario.volumes.back().volume;
    if (entry.contains("density")) volume.density = {scaled(entry["density"], 1e9)};
    volume.see_out = entry.value("see_out", false);
    volume.stops_touch = entry.value("stops_touch", false);
    if (!entry["object"].is_null()) scenario.volumes.back().object = entry["object"];
  }
  for (const Json& entry : job["doors"]) {
    const std::uint32_t object = entry["object"];
    auto door = std::ranges::find(scenario.doors, object, &Door::object);
    if (door == scenario.doors.end()) door = scenario.doors.insert(door, {object});
    switch_to(door->present, entry["present"], time_of(entry));
  }
}

void read_change(const Json& entry, Scenario& scenario) {
  const std::string change = entry["change"];
  const Nanoseconds time = time_of(entry);
  const ActorId actor = entry.value("actor", nobody);
  const auto cue = [&](const auto& what) { scenario.cues.push_back({time, actor, what}); };
  if (change == "volume") {
    switch_to(scenario.volumes.at(entry["volume"]).present, entry["present"], time);
  } else if (change == "present") {
    switch_to(scenario.actors.at(actor).present, entry[change], time);
  } else if (change == "disabled") {
    switch_to(scenario.actors.at(actor).disabled, entry[change], time);
  } else if (change == "stance") {
    const Body& body = scenario.actors.at(actor).spec.body;
    cue(SetStance{body.find_stance(entry[change].get<std::string>()).value()});
  } else if (change == "light") {
    cue(SetLight{{scaled(entry[change], 1e9)}});
  } else if (change == "team") {
    cue(SetTeam{entry[change]});
  } else if (change == "forget") {
    cue(Forget{entry[change].is_null() ? nobody : entry[change].get<ActorId>()});
  } else {
    cue(AttitudeRule{entry["teams"], choice<Attitude>(entry["is"])});
  }
}

void read_stimuli(const Json& job, Scenario& scenario) {
  for (const Json& entry : job["noises"]) {
    RepeatedNoise noise{{time_of(entry), entry["source"], {scaled(entry["loudness"], 1e9)}}};
    if (!entry["at"].is_null()) noise.first.at = point_of(entry["at"]);
    if (!entry["kind"].is_null()) noise.kind = entry["kind"];
    scenario.noises.push_back(noise);
  }
  for (const Json& hit : job["damage"]) {
    scenario.damage.push_back({time_of(hit), hit["source"], hit["victim"], hit["hidden"]});
  }
}

std::vector<Job::Moment> moments_of(const Json& list, std::size_t actors) {
  std::vector<Job::Moment> moments;
  std::vector<Pose> poses(actors);
  for (const Json& entry : list) {
    for (const Json& values : entry["poses"]) {
      Pose& pose = poses.at(values[0]);
      pose = {point_of(values, 1), {scaled(values[4], 1e3)}, {scaled(values[5], 1e3)}, pose.head};
    }
    for (const Json& head : entry.value("heads", Json::array())) {
      poses.at(head[0]).head = {scaled(head[1], 1e3)};
    }
    moments.push_back({time_of(entry), {entry.value("tick", std::int64_t{0})}, poses});
  }
  return moments;
}

}  // namespace

Job read_job(const std::string& text) {
  const Json json = Json::parse(text);
  Job job;
  Scenario& scenario = job.scenario;
  scenario.policy = job.policy =
      std::make_shared<Policy>(read_policy(Field(*parse_yaml(json["policy"].dump(), "a policy"))));
  scenario.seed = json["seed"];
  scenario.loop.poses = choice<PoseMode>(json["poses"]);
  read_actors(json, scenario);
  read_level(json, scenario);
  read_openings(json, scenario);
  read_moves(json, scenario);
  read_stimuli(json, scenario);
  for (const Json& entry : json["changes"]) read_change(entry, scenario);
  job.ticks = moments_of(json["ticks"], scenario.actors.size());
  job.frames = moments_of(json["frames"], scenario.actors.size());
  scenario.duration = job.ticks.back().time;
  return job;
}

}  // namespace sightline::faulty
