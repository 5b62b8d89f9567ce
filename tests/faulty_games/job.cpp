#include "job.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "harness/scenario/features.hpp"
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

Ticks tick_of(const Json& entry) {
  return {entry.value("tick", std::int64_t{0})};
}

std::vector<Job::Moment> moments_of(const Json& list, std::size_t actors) {
  std::vector<Job::Moment> moments;
  std::vector<Pose> poses(actors);
  for (const Json& entry : list) {
    for (const Json& pose : entry["poses"]) {
      poses.at(pose[0]) = {point_of(pose, 1), {scaled(pose[4], 1e3)}, {scaled(pose[5], 1e3)}};
    }
    moments.push_back({{scaled(entry["t"], 1e9)}, tick_of(entry), poses});
  }
  return moments;
}

}  // namespace

Job::Job(const std::string& text) {
  const Json job = Json::parse(text);
  for (const Json& used : job["uses"]) {
    const auto feature = from_word<Feature>(used.get<std::string>());
    if (!feature || *feature == Feature::navmesh || *feature > Feature::alerts) {
      unsupported.push_back(used);
    }
  }
  policy = read_policy(Field(*parse_yaml(job["policy"].dump(), "the policy")));
  ticks = moments_of(job["ticks"], job["actors"].size());
  if (!unsupported.empty()) return;
  poses_by_frame = job["poses"] == "frame";
  for (const Json& entry : job["actors"]) {
    Actor& actor = actors.emplace_back(Actor{
        entry["name"], nullptr, entry["team"], {}, entry["targets"], entry["friendly_teams"]});
    read_body(Field(*parse_yaml(entry["body"].dump(), "a body")), actor.body);
    for (const Archetype& archetype : policy.archetypes) {
      if (entry["archetype"] == archetype.name) actor.archetype = &archetype;
    }
  }
  for (const Json& entry : job["objects"]) {
    Object& object = objects.emplace_back(Object{entry["layer"]});
    const auto vertex = [&](std::size_t index) { return point_of(job["vertices"][index]); };
    for (const Json& corners : entry["triangles"]) {
      object.triangles.push_back({vertex(corners[0]), vertex(corners[1]), vertex(corners[2])});
    }
  }
  for (const Json& door : job["doors"]) {
    doors.push_back({tick_of(door), door["object"], door["present"]});
  }
  for (const Json& noise : job["noises"]) {
    noises.push_back({tick_of(noise), noise["source"], {scaled(noise["loudness"], 1e9)}});
    if (!noise["at"].is_null()) noises.back().at = point_of(noise["at"]);
  }
  for (const Json& hit : job["damage"])
    damage.push_back({tick_of(hit), hit["source"], hit["victim"]});
  frames = moments_of(job["frames"], actors.size());
}

std::string json_name(const std::string& name) {
  return Json(name).dump();
}

std::string json_names(const std::vector<std::string>& names) {
  return Json(names).dump();
}

}  // namespace sightline::faulty
