#include "runtime/capi/test_world.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "runtime/core/checksum.hpp"
#include "runtime/snapshot/archive.hpp"

namespace sightline {
namespace {

template <class Handle, class Make>
Owned<Handle> make_or_throw(void (*destroy)(Handle*), const Make& make) {
  Handle* made = nullptr;
  sightline_error error;
  if (make(&made, &error) != SIGHTLINE_OK) throw std::runtime_error(error.message);
  return {made, destroy};
}

}  // namespace

Owned<sightline_policy> policy_from(const std::string& text) {
  return make_or_throw(sightline_destroy_policy, [&](auto... results) {
    return sightline_load_policy(text.data(), text.size(), nullptr, results...);
  });
}

Owned<sightline_level> walls(const std::vector<const char*>& layers) {
  static constexpr std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
  std::vector<std::array<sightline_vec3, 4>> corners(layers.size());
  std::vector<sightline_object> objects;
  for (std::size_t wall = 0; wall < layers.size(); ++wall) {
    const auto x = static_cast<double>(wall + 1);
    corners[wall] = {{{x, 0, -10}, {x, 0, 10}, {x, 3, 10}, {x, 3, -10}}};
    objects.push_back({layers[wall], corners[wall].data(), 4, indices.data(), 2});
  }
  return make_or_throw(sightline_destroy_level, [&](auto... results) {
    return sightline_create_level(objects.data(), objects.size(), results...);
  });
}

TestWorld::TestWorld(const sightline_policy* policy, const sightline_level* level,
                     const sightline_navmesh* navmesh)
    : world_(make_or_throw(sightline_destroy_world, [&](auto... results) {
        return sightline_create_world(policy, level, navmesh, results...);
      })) {}

void TestWorld::ok(sightline_status status) const {
  if (status != SIGHTLINE_OK) throw std::runtime_error(sightline_last_error(*this));
}

sightline_actor TestWorld::add(const std::string& name, const char* archetype, sightline_pose pose,
                               const char* team) const {
  sightline_actor actor = SIGHTLINE_NOBODY;
  ok(sightline_add_actor(*this, name.c_str(), archetype, team, nullptr, &pose, &actor));
  return actor;
}

void TestWorld::move(sightline_actor actor, sightline_pose pose) const {
  ok(sightline_set_pose(*this, actor, &pose));
}

void TestWorld::advance_to_next_tick() const {
  if (sightline_ticks_due(*this) > 0) return;
  ok(sightline_set_clock(*this, sightline_next_tick_time(*this)));
}

std::string TestWorld::run(int ticks) const {
  constexpr std::array kinds{"",        "sight", "heard", "touch",  "damage",
                             "expired", "alert", "state", "primary"};
  const auto name = [&](sightline_actor actor) {
    return actor == SIGHTLINE_NOBODY ? "-" : sightline_actor_name(*this, actor);
  };
  std::string text;
  for (; ticks > 0; --ticks) {
    advance_to_next_tick();
    ok(sightline_run_tick(*this));
    for (std::size_t index = 0; index < sightline_event_count(*this); ++index) {
      const sightline_event it = event(index);
      text +=
          fmt::format("{} {}>{} {}", it.tick, name(it.observer), name(it.target), kinds[it.kind]);
      if (it.kind == SIGHTLINE_EVENT_STATE) text += fmt::format(" {}>{}", it.from, it.to);
      if (it.kind == SIGHTLINE_EVENT_SIGHT && !it.visible) text += " off";
      text += ';';
    }
  }
  return text;
}

std::string TestWorld::events_in_full() const {
  std::string text;
  for (std::size_t index = 0; index < sightline_event_count(*this); ++index) {
    const sightline_event it = event(index);
    const sightline_evidence& seen = it.evidence;
    text += fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}\n",
                        it.tick, it.observer, it.target, it.kind, it.why, it.sight ? it.sight : "",
                        it.visible, it.contact, it.hops, it.distance, it.angle, it.from, it.to,
                        it.meter, seen.at.x, seen.at.y, seen.at.z, seen.tick, seen.sense, it.origin,
                        it.sender, it.expires_tick, it.hidden);
  }
  return text;
}

sightline_event TestWorld::event(std::size_t index) const {
  sightline_event result;
  ok(sightline_get_event(*this, index, &result, sizeof result));
  return result;
}

sightline_pair TestWorld::pair(sightline_actor observer, sightline_actor target) const {
  sightline_pair result;
  ok(sightline_get_pair(*this, observer, target, &result, sizeof result));
  return result;
}

sightline_actor TestWorld::primary(sightline_actor observer) const {
  sightline_actor target = SIGHTLINE_NOBODY;
  ok(sightline_get_primary(*this, observer, &target));
  return target;
}

std::string TestWorld::save() const {
  const void* bytes = nullptr;
  std::size_t size = 0;
  ok(sightline_save(*this, &bytes, &size));
  return {static_cast<const char*>(bytes), size};
}

sightline_status TestWorld::restore(const std::string& bytes) const {
  return sightline_restore(*this, bytes.data(), bytes.size());
}

std::string with_right_checksum(std::string bytes) {
  bytes.resize(bytes.size() - 8);
  ByteWriter(bytes).word(checksum(bytes));
  return bytes;
}

std::set<std::string> causes_of_refusal(const TestWorld& world, const std::vector<int>& changes) {
  const std::string saved = world.save();
  std::set<std::string> causes;
  for (std::size_t index = 8; index < saved.size() - 8; ++index) {
    for (const int change : changes) {
      std::string changed = saved;
      changed[index] = static_cast<char>(changed[index] + change);
      changed = with_right_checksum(changed);
      if (world.restore(changed) != SIGHTLINE_OK) {
        causes.insert(sightline_last_error(world));
        continue;
      }
      world.run(5);
      world.ok(world.restore(world.save()));
    }
  }
  return causes;
}

}  // namespace sightline
