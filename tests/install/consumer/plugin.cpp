// Calls all of the C++ header, and prints what it learns.
#include <cstdio>
#include <sightline/sightline.hpp>
#include <string>
#include <utility>

using namespace std::chrono_literals;

void play() {
  sightline::Error error{};
  sightline::Navmesh navmesh;
  if (navmesh.load("junk", "a.navmesh", &error) == SIGHTLINE_BAD_DATA && !navmesh) {
    std::puts(error.message);
  }

  sightline::Policy policy;
  policy.load("archetypes: {guard: {sight: {main: {range: 10, fov: 90}}, hearing: {range: 9}}}");
  const sightline::Vec3 corners[] = {{2, 0, -9}, {2, 0, 9}, {2, 9, 0}};
  const uint32_t indices[] = {0, 1, 2};
  const sightline::Object door{"wood", corners, 3, indices, 1};
  sightline::Level level;
  level.create(&door, 1);
  sightline::World made;
  made.create(policy, level);
  sightline::World world = std::move(made);

  sightline::Actor guard = SIGHTLINE_NOBODY;
  sightline::Actor thief = SIGHTLINE_NOBODY;
  world.add_actor("guard", "guard", nullptr, nullptr, {}, guard);
  world.add_actor("thief", nullptr, nullptr, nullptr, {}, thief);
  world.set_pose(thief, {{5, 0, 0}, 0, 0});
  world.set_ray_callback([](auto, auto, auto, auto, auto) { return false; }, nullptr);
  const auto print_changes = [&] {
    world.for_each_event([&](const sightline::Event& event) {
      if (event.kind != SIGHTLINE_EVENT_STATE) return;
      std::printf("tick %d: %s is in state %d\n", static_cast<int>(event.tick),
                  world.actor_name(event.target), event.to);
    });
  };

  world.report_noise(100ms, thief);
  world.report_damage(200ms, thief, guard);
  world.set_clock(1s);
  world.run_frame(world.tick_rate());
  print_changes();
  std::string_view bytes;
  world.save(bytes);
  const std::string saved(bytes);
  world.remove_actor(thief);
  if (world.forget(guard, thief) == SIGHTLINE_UNKNOWN_ACTOR) std::puts(world.last_error());

  world.restore(saved);
  world.set_object_present(0, false);
  while (world.ticks_due() > 0) world.run_tick();
  print_changes();
  sightline::Pair pair{};
  sightline::Actor primary = SIGHTLINE_NOBODY;
  world.get_primary(world.find_actor("guard"), primary);
  world.get_pair(guard, primary, pair);
  std::printf("seen at x = %g; tick %d is due at %d ms\n", pair.last_known.at.x,
              static_cast<int>(world.next_tick()), static_cast<int>(world.next_tick_time() / 1ms));
}
