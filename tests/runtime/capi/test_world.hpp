// A world behind the C interface, with shorthands that fail the test on any refusal.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sightline/sightline.h"

namespace sightline {

inline constexpr std::int64_t millisecond = SIGHTLINE_SECOND / 1000;

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

Owned<sightline_policy> policy_from(const std::string& text);
// Walls across the X axis, 20 m wide, at x = 1, 2, ...; one for each layer.
Owned<sightline_level> walls(const std::vector<const char*>& layers);

constexpr sightline_pose at(double x, double z = 0, double facing = 0) {
  return {{x, 0, z}, facing, 0};
}

class TestWorld {
 public:
  explicit TestWorld(const sightline_policy* policy, const sightline_level* level = nullptr,
                     const sightline_navmesh* navmesh = nullptr);
  explicit TestWorld(const std::string& policy, const sightline_level* level = nullptr)
      : TestWorld(policy_from(policy).get(), level) {}

  operator sightline_world*() const { return world_.get(); }

  void ok(sightline_status status) const;
  sightline_actor add(const std::string& name, const char* archetype, sightline_pose pose,
                      const char* team = nullptr) const;
  void move(sightline_actor actor, sightline_pose pose) const;
  void advance_to_next_tick() const;
  // Runs that many more ticks, and returns their events in brief, as in "3 guard>thief state 0>4;".
  std::string run(int ticks = 1) const;
  // Every field of the last events.
  std::string events_in_full() const;
  sightline_event event(std::size_t index) const;
  sightline_pair pair(sightline_actor observer, sightline_actor target) const;
  sightline_actor primary(sightline_actor observer) const;
  std::string save() const;
  sightline_status restore(const std::string& bytes) const;

 private:
  Owned<sightline_world> world_;
};

std::string with_right_checksum(std::string bytes);
// Adds each change to each byte of the world's snapshot, under a right checksum. Whatever is not
// refused must run, and be saved and restored again.
std::set<std::string> causes_of_refusal(const TestWorld& world, const std::vector<int>& changes);

}  // namespace sightline
