// Sightline's runtime for games, in C++17: the C headers with owning handles and std::chrono.
// It needs neither exceptions nor RTTI. Each call keeps the contract of its namesake there.
#ifndef SIGHTLINE_SIGHTLINE_HPP
#define SIGHTLINE_SIGHTLINE_HPP

#include <chrono>
#include <memory>
#include <string_view>

#include "behavior.h"
#include "sightline.h"

namespace sightline {
// Keeps these names apart from the library's own when a program is linked.
inline namespace v1 {

using Actor = sightline_actor;
using BehaviorEvent = sightline_behavior_event;
using Body = sightline_body;
using BodyPoint = sightline_body_point;
using Conduct = sightline_conduct;
using Error = sightline_error;
using Event = sightline_event;
using Extension = sightline_extension;
using Object = sightline_object;
using Pair = sightline_pair;
using Part = sightline_part;
using Pose = sightline_pose;
using Status = sightline_status;
using Time = std::chrono::nanoseconds;
using Vec3 = sightline_vec3;
using Volume = sightline_volume;
using VolumeOptions = sightline_volume_options;

namespace detail {

template <class Raw, void (*Destroy)(Raw*)>
class Handle {
 public:
  // False before it is made and after a move. Calls on an empty handle are refused.
  explicit operator bool() const { return raw_ != nullptr; }
  // For the functions of sightline.h.
  Raw* get() const { return raw_.get(); }

 protected:
  // A failure leaves the handle as it was.
  template <class Make>
  Status replace(const Make& make) {
    Raw* made = nullptr;
    const Status status = make(&made);
    if (status == SIGHTLINE_OK) raw_.reset(made);
    return status;
  }

 private:
  struct Deleter {
    void operator()(Raw* raw) const { Destroy(raw); }
  };
  std::unique_ptr<Raw, Deleter> raw_;
};

}  // namespace detail

class Policy : public detail::Handle<sightline_policy, sightline_destroy_policy> {
 public:
  Status load(std::string_view text, const char* name = nullptr, Error* error = nullptr) {
    return replace([&](sightline_policy** made) {
      return sightline_load_policy(text.data(), text.size(), name, made, error);
    });
  }
};

class Navmesh : public detail::Handle<sightline_navmesh, sightline_destroy_navmesh> {
 public:
  Status load(std::string_view bytes, const char* name = nullptr, Error* error = nullptr) {
    return replace([&](sightline_navmesh** made) {
      return sightline_load_navmesh(bytes.data(), bytes.size(), name, made, error);
    });
  }
  // For the worlds that are made after it.
  Status add_links(const sightline_link* links, size_t count, bool keep_own = true,
                   Error* error = nullptr) {
    return replace([&](sightline_navmesh** made) {
      return sightline_link_navmesh(get(), links, count, keep_own, made, error);
    });
  }
};

class Level : public detail::Handle<sightline_level, sightline_destroy_level> {
 public:
  Status create(const Object* objects, size_t count, Error* error = nullptr) {
    return replace([&](sightline_level** made) {
      return sightline_create_level(objects, count, made, error);
    });
  }
};

class World : public detail::Handle<sightline_world, sightline_destroy_world> {
 public:
  Status create(const Policy& policy, const Level& level = {}, const Navmesh& navmesh = {},
                Error* error = nullptr) {
    return replace([&](sightline_world** made) {
      return sightline_create_world(policy.get(), level.get(), navmesh.get(), made, error);
    });
  }
  const char* last_error() const { return sightline_last_error(get()); }

  Status set_ray_callback(sightline_ray_callback callback, void* user_data) {
    return sightline_set_ray_callback(get(), callback, user_data);
  }
  Status set_object_present(size_t object, bool present) {
    return sightline_set_object_present(get(), object, present);
  }
  Status set_object_pose(size_t object, const sightline_vec3& offset, double turn = 0,
                         const sightline_vec3& hinge = {}) {
    return sightline_set_object_pose(get(), object, &offset, turn, &hinge);
  }
  Status set_door(size_t object, const sightline_door& door) {
    return sightline_set_door(get(), object, &door);
  }
  Status set_volumes(const Volume* volumes, size_t count) {
    return sightline_set_volumes(get(), volumes, count);
  }
  Status set_volumes(const Volume* volumes, const VolumeOptions* options, size_t count) {
    return sightline_set_volumes_with_options(get(), volumes, options, count);
  }
  Status set_job_system(size_t thread_count, sightline_parallel_for parallel_for, void* user_data) {
    return sightline_set_job_system(get(), thread_count, parallel_for, user_data);
  }
  Status set_stagger(bool staggered) { return sightline_set_stagger(get(), staggered); }
  Status set_seed(uint64_t seed) { return sightline_set_seed(get(), seed); }

  Status add_actor(const char* name, const char* archetype, const char* team, const Body* body,
                   const Pose& pose, Actor& actor) {
    return sightline_add_actor(get(), name, archetype, team, body, &pose, &actor);
  }
  Status add_clue(const char* name, sightline_clue_kind kind, const char* team, const Body* body,
                  const Pose& pose, Actor& actor) {
    return sightline_add_clue(get(), name, kind, team, body, &pose, &actor);
  }
  Status remove_actor(Actor actor) { return sightline_remove_actor(get(), actor); }
  Actor find_actor(const char* name) const { return sightline_find_actor(get(), name); }
  const char* actor_name(Actor actor) const { return sightline_actor_name(get(), actor); }

  Status set_pose(Actor actor, const Pose& pose) { return sightline_set_pose(get(), actor, &pose); }
  Status set_poses(const Actor* actors, const Pose* poses, size_t count) {
    return sightline_set_poses(get(), actors, poses, count);
  }
  Status set_head(Actor actor, double angle) { return sightline_set_head(get(), actor, angle); }
  Status define_stance(Actor actor, const char* name, double eye, const BodyPoint* points = nullptr,
                       size_t point_count = 0) {
    return sightline_define_stance(get(), actor, name, eye, points, point_count);
  }
  Status define_leaning_stance(Actor actor, const char* name, const BodyPoint& eye,
                               const BodyPoint* points = nullptr, size_t point_count = 0) {
    return sightline_define_leaning_stance(get(), actor, name, &eye, points, point_count);
  }
  Status set_stance(Actor actor, const char* name) {
    return sightline_set_stance(get(), actor, name);
  }
  Status set_light(Actor actor, double light) { return sightline_set_light(get(), actor, light); }
  Status set_presence(Actor actor, sightline_presence presence) {
    return sightline_set_presence(get(), actor, presence);
  }
  Status set_team(Actor actor, const char* team) { return sightline_set_team(get(), actor, team); }
  Status set_attitude(const char* team, const char* other, sightline_attitude attitude) {
    return sightline_set_attitude(get(), team, other, attitude);
  }
  Status set_archetype(Actor observer, const char* archetype) {
    return sightline_set_archetype(get(), observer, archetype);
  }
  Status forget(Actor observer, Actor target) { return sightline_forget(get(), observer, target); }

  Status report_noise(Time time, Actor source, double loudness = 1, const Vec3* at = nullptr) {
    return sightline_report_noise(get(), time.count(), source, loudness, at);
  }
  Status report_damage(Time time, Actor source, Actor victim) {
    return sightline_report_damage(get(), time.count(), source, victim);
  }
  Status report_noise_of_kind(Time time, Actor source, const char* kind, double loudness = 1,
                              const Vec3* at = nullptr) {
    return sightline_report_noise_of_kind(get(), time.count(), source, kind, loudness, at);
  }
  Status report_hidden_damage(Time time, Actor source, Actor victim) {
    return sightline_report_hidden_damage(get(), time.count(), source, victim);
  }

  Status set_clock(Time clock) { return sightline_set_clock(get(), clock.count()); }
  int32_t tick_rate() const { return sightline_tick_rate(get()); }
  int64_t ticks_due() const { return sightline_ticks_due(get()); }
  int64_t next_tick() const { return sightline_next_tick(get()); }
  Time next_tick_time() const { return Time(sightline_next_tick_time(get())); }
  Status run_tick() { return sightline_run_tick(get()); }
  Status run_frame(int64_t max_ticks = INT64_MAX) { return sightline_run_frame(get(), max_ticks); }

  Status get_pair(Actor observer, Actor target, Pair& pair) const {
    return sightline_get_pair(get(), observer, target, &pair, sizeof pair);
  }
  Status get_primary(Actor observer, Actor& target) const {
    return sightline_get_primary(get(), observer, &target);
  }
  size_t event_count() const { return sightline_event_count(get()); }
  Status get_event(size_t index, Event& event) const {
    return sightline_get_event(get(), index, &event, sizeof event);
  }
  Status get_events(Event* events, size_t count) const {
    return sightline_get_events(get(), events, count, sizeof *events);
  }

  // Calls visit(const Event&) for each event in order.
  template <class Visit>
  void for_each_event(Visit&& visit) const {
    Event event{};
    for (size_t index = 0; index < event_count(); ++index) {
      if (get_event(index, event) == SIGHTLINE_OK) visit(static_cast<const Event&>(event));
    }
  }

  Status start_behavior(const Extension* extensions = nullptr, size_t count = 0) {
    return sightline_start_behavior(get(), extensions, count);
  }
  Status enlist(Actor actor, const Part& part = {}) {
    return sightline_enlist(get(), actor, &part);
  }
  Status set_patrol(Actor actor, const sightline_patrol_stop* stops, size_t count) {
    return sightline_set_patrol(get(), actor, stops, count);
  }
  Status cue_hit(Time time, Actor attacker, Actor victim, int64_t damage) {
    return sightline_cue_hit(get(), time.count(), attacker, victim, damage);
  }
  Status cue_parry(Time time, Actor defender, Actor attacker) {
    return sightline_cue_parry(get(), time.count(), defender, attacker);
  }
  Status cue_action(Time time, Actor actor, const char* action) {
    return sightline_cue_action(get(), time.count(), actor, action);
  }
  Status cue_tag(Time time, Actor actor, const char* tag, bool present) {
    return sightline_cue_tag(get(), time.count(), actor, tag, present);
  }
  Status cue_threat(Time time, Actor actor, double amount) {
    return sightline_cue_threat(get(), time.count(), actor, amount);
  }
  Status cue_sets(Time time, Actor actor, const char* actions, const char* reactions) {
    return sightline_cue_sets(get(), time.count(), actor, actions, reactions);
  }
  Status get_conduct(Actor actor, Conduct& conduct) const {
    return sightline_get_conduct(get(), actor, &conduct, sizeof conduct);
  }
  size_t behavior_event_count() const { return sightline_behavior_event_count(get()); }
  Status get_behavior_event(size_t index, BehaviorEvent& event) const {
    return sightline_get_behavior_event(get(), index, &event, sizeof event);
  }
  Status get_behavior_events(BehaviorEvent* events, size_t count) const {
    return sightline_get_behavior_events(get(), events, count, sizeof *events);
  }

  Status save(std::string_view& bytes) {
    const void* data = nullptr;
    size_t size = 0;
    const Status status = sightline_save(get(), &data, &size);
    if (status == SIGHTLINE_OK) bytes = {static_cast<const char*>(data), size};
    return status;
  }
  Status restore(std::string_view bytes) {
    return sightline_restore(get(), bytes.data(), bytes.size());
  }
};

}  // namespace v1
}  // namespace sightline

#endif
