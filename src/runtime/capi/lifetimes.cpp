// The part of the C interface that makes, destroys, saves and restores.
#include <array>
#include <span>
#include <utility>

#include "runtime/capi/arguments.hpp"
#include "runtime/capi/handles.hpp"
#include "runtime/capi/results.hpp"
#include "runtime/snapshot/fingerprint.hpp"
#include "runtime/snapshot/snapshot.hpp"

using namespace sightline;

namespace {

constexpr std::size_t most_in_a_level = std::size_t{1} << 28;

// The object's vertices are the last of the mesh, and those of `previous` may serve as they are.
void add_object(Mesh& mesh, const sightline_object& object, const sightline_object* previous) {
  if (object.vertex_count > most_in_a_level - mesh.vertices.size() ||
      object.triangle_count > most_in_a_level - mesh.faces.size()) {
    throw Refusal("a level holds at most 2^28 vertices and as many triangles");
  }
  required_array(object.vertices, object.vertex_count, "vertices");
  required_array(object.indices, object.triangle_count, "indices");
  if (previous == nullptr || previous->vertices != object.vertices ||
      previous->vertex_count != object.vertex_count) {
    for (const sightline_vec3& vertex : std::span(object.vertices, object.vertex_count)) {
      mesh.vertices.push_back(point_from(vertex, "each coordinate of a vertex"));
    }
  }

  const auto first = static_cast<std::uint32_t>(mesh.vertices.size() - object.vertex_count);
  const auto corner = [&](std::size_t index) {
    if (object.indices[index] < object.vertex_count) return first + object.indices[index];
    throw Refusal("indices[" + std::to_string(index) + "] is not below vertex_count");
  };
  const auto id = static_cast<std::uint32_t>(mesh.objects.size());
  for (std::size_t index = 0; index < 3 * object.triangle_count; index += 3) {
    mesh.faces.push_back({{corner(index), corner(index + 1), corner(index + 2)}, id});
  }
  mesh.objects.emplace_back();
  if (object.layer != nullptr) mesh.objects.back().layer = name_from(object.layer, "layer");
}

Mesh mesh_from(const sightline_object* objects, std::size_t count) {
  if (count > most_in_a_level) throw Refusal("a level holds at most 2^28 objects");
  required_array(objects, count, "objects");
  Mesh mesh;
  for (std::size_t index = 0; index < count; ++index) {
    try {
      add_object(mesh, objects[index], index > 0 ? &objects[index - 1] : nullptr);
    } catch (const Refusal& refusal) {
      throw Refusal("object " + std::to_string(index) + ": " + refusal.what());
    }
  }
  return mesh;
}

class GameRays {
 public:
  GameRays(sightline_ray_callback callback, void* user_data)
      : callback_(callback), user_data_(user_data) {}

  // Threads may ask side by side. Only a long list of layers takes memory.
  bool operator()(Point from, Point to, std::span<const std::string> ignores) const {
    std::array<const char*, 32> few;
    std::vector<const char*> many(ignores.size() > few.size() ? ignores.size() : 0);
    const char** layers = many.empty() ? few.data() : many.data();
    for (std::size_t index = 0; index < ignores.size(); ++index)
      layers[index] = ignores[index].c_str();
    const sightline_vec3 start = to_game(from);
    const sightline_vec3 end = to_game(to);
    return callback_(user_data_, &start, &end, layers, ignores.size());
  }

 private:
  sightline_ray_callback callback_;
  void* user_data_;
};

}  // namespace

void sightline::capi::refuse_while_ticking() {
  throw Refusal("the ray callback must not use the world", SIGHTLINE_WRONG_TIME);
}

void sightline::capi::refuse_while_broken() {
  throw Refusal("an earlier call failed half way; restore a snapshot or destroy the world",
                SIGHTLINE_BROKEN);
}

sightline_policy::sightline_policy(Policy tuning)
    : policy(std::make_shared<const Policy>(std::move(tuning))),
      fingerprint(fingerprint_of(*policy)) {}

void sightline_destroy_policy(sightline_policy* policy) {
  delete policy;
}

void sightline_destroy_navmesh(sightline_navmesh* navmesh) {
  delete navmesh;
}

sightline_status sightline_create_level(const sightline_object* objects, size_t object_count,
                                        sightline_level** level, sightline_error* error) {
  return create(level, error, [&] {
    Workers this_thread;
    return sightline_level{
        std::make_shared<const Collision>(mesh_from(objects, object_count), this_thread)};
  });
}

void sightline_destroy_level(sightline_level* level) {
  delete level;
}

sightline_status sightline_create_world(const sightline_policy* policy,
                                        const sightline_level* level,
                                        const sightline_navmesh* navmesh, sightline_world** world,
                                        sightline_error* error) {
  return create(world, error, [&] {
    sightline_world made{required(policy, "policy")};
    if (level != nullptr) made.level.collision = level->collision;
    if (navmesh != nullptr) made.level.navmesh = navmesh->navmesh;
    made.simulation = made.new_simulation();
    return made;
  });
}

void sightline_destroy_world(sightline_world* world) {
  delete world;
}

const char* sightline_last_error(const sightline_world* world) {
  return world != nullptr ? world->error.message : "world is NULL";
}

sightline_status sightline_set_ray_callback(sightline_world* world, sightline_ray_callback callback,
                                            void* user_data) {
  return change(world, [&](Simulation& simulation) {
    world->level.ray_is_blocked = nullptr;
    if (callback != nullptr) world->level.ray_is_blocked = GameRays(callback, user_data);
    simulation.set_ray_callback(world->level.ray_is_blocked);
  });
}

sightline_status sightline_save(sightline_world* world, const void** bytes, size_t* size) {
  return inspect(world, [&](const Simulation& /*simulation*/) {
    required(bytes, "bytes");
    required(size, "size");
    write_snapshot(*world->simulation, world->policy.fingerprint, world->snapshot,
                   {world->behavior_system.get(), world->behavior_fingerprint});
    *bytes = world->snapshot.data();
    *size = world->snapshot.size();
  });
}

sightline_status sightline_restore(sightline_world* world, const void* bytes, size_t size) {
  return attempt(world, [&] {
    const char* first = required_array(static_cast<const char*>(bytes), size, "bytes");
    std::unique_ptr<Simulation> restored = world->new_simulation();
    auto behavior_system = world->behavior_system
                               ? std::make_unique<BehaviorSystem>(*restored, world->registry)
                               : nullptr;
    read_snapshot({first, size}, world->policy.fingerprint, *restored,
                  {behavior_system.get(), world->behavior_fingerprint});
    sightline_world::Names living;
    const std::vector<ActorState>& actors = restored->state().actors;
    for (ActorId actor = 0; actor < actors.size(); ++actor) {
      if (actors[actor].removed) continue;
      living.emplace(actors[actor].spec.name, actor);
      restored->reserve_for(actor);
    }
    world->events.reserve(restored->event_capacity());

    world->behavior_system = std::move(behavior_system);
    world->simulation = std::move(restored);
    world->living = std::move(living);
    world->clear_events();
    world->broken = false;
  });
}
