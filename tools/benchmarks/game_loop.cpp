// The crowd as a game runs it through the C interface: it sets every pose, runs one tick and reads
// every event. Then it removes every actor.
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "crowd_files.hpp"
#include "sightline/sightline.h"
#include "tick_times.hpp"

namespace sightline {
namespace {

void must(sightline_status status) {
  if (status != SIGHTLINE_OK) throw std::runtime_error("status " + std::to_string(status));
}

sightline_level* level_of(const FloatMesh& mesh) {
  std::vector<sightline_vec3> vertices;
  vertices.reserve(mesh.vertices.size());
  for (const FloatPoint at : mesh.vertices) vertices.push_back({at.x, at.y, at.z});
  const sightline_object town{nullptr, vertices.data(), vertices.size(), mesh.faces[0].data(),
                              mesh.faces.size()};
  sightline_level* level = nullptr;
  must(sightline_create_level(&town, 1, &level, nullptr));
  return level;
}

bool ask_embree(void* scene, const sightline_vec3* from, const sightline_vec3* to,
                const char* const* /*ignored*/, std::size_t /*count*/) {
  const auto rounded = [](const sightline_vec3* at) {
    return FloatPoint{static_cast<float>(at->x), static_cast<float>(at->y),
                      static_cast<float>(at->z)};
  };
  return static_cast<const EmbreeScene*>(scene)->blocked(rounded(from), rounded(to));
}

std::vector<sightline_actor> add_actors(sightline_world* world, std::size_t count,
                                        const std::string& name, const char* archetype) {
  std::vector<sightline_actor> actors(count);
  const sightline_pose anywhere{};
  for (std::size_t index = 0; index < count; ++index) {
    must(sightline_add_actor(world, (name + std::to_string(index)).c_str(), archetype, nullptr,
                             nullptr, &anywhere, &actors[index]));
  }
  return actors;
}

void move(sightline_world* world, const std::vector<sightline_actor>& actors,
          std::vector<Walker>& walkers, int tick) {
  for (std::size_t index = 0; index < actors.size(); ++index) {
    const Key key = walkers[index].pose(static_cast<float>(tick) / crowd_tick_rate);
    const sightline_pose pose{{key.x, 0, key.z}, key.facing / radians_per_degree, 0};
    must(sightline_set_pose(world, actors[index], &pose));
  }
}

void play(sightline_world* world, Walks walks) {
  const auto guards = add_actors(world, walks.guards.size(), "guard", "guard");
  const auto targets = add_actors(world, walks.targets.size(), "target", nullptr);
  TickTimes times;
  std::size_t events = 0;
  for (int tick = 0; tick <= walks.last_tick; ++tick) {
    const TickTimes::Tick timed(times);
    move(world, guards, walks.guards, tick);
    move(world, targets, walks.targets, tick);
    must(sightline_set_clock(world, sightline_next_tick_time(world)));
    must(sightline_run_tick(world));
    sightline_event event;
    for (std::size_t index = 0; index < sightline_event_count(world); ++index, ++events) {
      must(sightline_get_event(world, index, &event, sizeof event));
    }
  }

  // The tick after is timed too, since it finishes the work.
  const double start = thread_milliseconds();
  for (const auto* actors : {&targets, &guards}) {
    for (const sightline_actor actor : *actors) must(sightline_remove_actor(world, actor));
  }
  must(sightline_set_clock(world, sightline_next_tick_time(world)));
  must(sightline_run_tick(world));
  std::printf("%s; %zu events; removing %zu actors: %.1f ms\n", times.summary().c_str(), events,
              guards.size() + targets.size(), thread_milliseconds() - start);
}

void run(const std::filesystem::path& folder, const Text& policy_text,
         const std::set<std::string>& options) {
  sightline_policy* policy = nullptr;
  must(sightline_load_policy(policy_text.bytes().data(), policy_text.bytes().size(), nullptr,
                             &policy, nullptr));
  const FloatMesh mesh = read_mesh(Text(folder / "town.obj"));
  std::optional<EmbreeScene> own_rays;
  if (options.contains("callback")) own_rays.emplace(mesh);
  sightline_level* level = own_rays ? nullptr : level_of(mesh);
  sightline_world* world = nullptr;
  must(sightline_create_world(policy, level, nullptr, &world, nullptr));
  if (own_rays) must(sightline_set_ray_callback(world, ask_embree, &*own_rays));
  must(sightline_set_stagger(world, options.contains("stagger")));

  play(world, Walks(Text(folder / "walks.txt")));
  sightline_destroy_world(world);
  sightline_destroy_level(level);
  sightline_destroy_policy(policy);
}

}  // namespace
}  // namespace sightline

int main(int argc, char** argv) {
  try {
    if (argc < 3)
      throw std::invalid_argument("usage: game_loop FOLDER POLICY [callback] [stagger]");
    sightline::run(argv[1], sightline::Text(argv[2]), {argv + 3, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "game_loop: %s\n", error.what());
    return 2;
  }
}
