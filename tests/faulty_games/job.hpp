// The job file of docs/games.md, as values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/geometry/triangle.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::faulty {

struct Job {
  struct Actor {
    std::string name;
    const Archetype* archetype = nullptr;
    std::string team;
    Body body;
    std::vector<std::size_t> targets;
    std::vector<std::string> friendly_teams;
  };
  struct Object {
    std::string layer;
    std::vector<Triangle> triangles;
  };
  struct Door {
    Ticks tick;
    std::size_t object;
    bool present;
  };
  struct Noise {
    Ticks tick;
    std::size_t source;
    Billionths loudness;
    std::optional<Point> at;
  };
  struct Damage {
    Ticks tick;
    std::size_t source;
    std::size_t victim;
  };
  struct Moment {
    Nanoseconds time;
    Ticks last_tick;  // Of a frame.
    std::vector<Pose> poses;
  };

  explicit Job(const std::string& text);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  Policy policy;
  bool poses_by_frame = false;
  std::vector<std::string> unsupported;  // If there are any, it has no actors and no frames.
  std::vector<Actor> actors;
  std::vector<Object> objects;
  std::vector<Door> doors;
  std::vector<Noise> noises;
  std::vector<Damage> damage;
  std::vector<Moment> ticks;
  std::vector<Moment> frames;
};

std::string json_name(const std::string& name);
std::string json_names(const std::vector<std::string>& names);

}  // namespace sightline::faulty
