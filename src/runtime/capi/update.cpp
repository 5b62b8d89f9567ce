// The part of the C interface that runs ticks, and reads their results.
#include <algorithm>
#include <cstddef>

#include "runtime/capi/arguments.hpp"
#include "runtime/capi/behavior_output.hpp"
#include "runtime/capi/handles.hpp"
#include "runtime/capi/results.hpp"

using namespace sightline;

namespace {

class Ticking {
 public:
  explicit Ticking(sightline_world& world) : world_(world) { world_.ticking = true; }
  Ticking(const Ticking&) = delete;
  Ticking& operator=(const Ticking&) = delete;
  ~Ticking() { world_.ticking = false; }

 private:
  sightline_world& world_;
};

// Events are converted at once, because the game may remove actors while it reads them.
void step(sightline_world& world, Instant pose_time) {
  const Ticking ticking(world);
  Simulation& simulation = *world.simulation;
  simulation.step(pose_time, world.jobs);
  for (const Event& event : simulation.events()) world.events.push_back(to_game(event, simulation));
  if (world.behavior_system) step_behavior(world);
}

}  // namespace

sightline_status sightline_set_clock(sightline_world* world, int64_t clock_ns) {
  return change(world, [&](Simulation& simulation) {
    const Nanoseconds clock = time_from(clock_ns, world->rate(), "clock_ns");
    if (const auto& last = simulation.state().clock; last && clock < *last) {
      throw Refusal("clock_ns must not go back, and it was " + std::to_string(last->count));
    }
    simulation.advance_to(clock);
  });
}

sightline_status sightline_set_job_system(sightline_world* world, size_t thread_count,
                                          sightline_parallel_for parallel_for, void* user_data) {
  return attempt(world, [&] {
    if (parallel_for != nullptr && (thread_count < 1 || thread_count > GameJobs::most_threads)) {
      throw Refusal("thread_count must lie between 1 and " +
                    std::to_string(GameJobs::most_threads));
    }
    world->jobs =
        parallel_for != nullptr ? GameJobs(thread_count, parallel_for, user_data) : GameJobs();
  });
}

sightline_status sightline_set_stagger(sightline_world* world, bool staggered) {
  return change(world, [&](Simulation& simulation) {
    if (simulation.next_tick().count > 0) {
      throw Refusal("the stagger must be set before the first tick", SIGHTLINE_WRONG_TIME);
    }
    simulation.set_stagger(staggered);
  });
}

int32_t sightline_tick_rate(const sightline_world* world) {
  return world != nullptr ? static_cast<int32_t>(world->rate().per_second) : 0;
}

int64_t sightline_ticks_due(const sightline_world* world) {
  // A broken world has none, so that a loop over them ends.
  return world != nullptr && !world->broken ? world->simulation->ticks_due().count : 0;
}

int64_t sightline_next_tick(const sightline_world* world) {
  return world != nullptr ? world->simulation->next_tick().count : 0;
}

int64_t sightline_next_tick_time(const sightline_world* world) {
  return world != nullptr ? world->rate().time_up(world->simulation->next_tick()).count : 0;
}

sightline_status sightline_run_tick(sightline_world* world) {
  return change(world, [&](Simulation& simulation) {
    if (!simulation.tick_is_due()) {
      throw Refusal("no tick is due; set the clock first", SIGHTLINE_WRONG_TIME);
    }
    world->clear_events();
    step(*world, TickRate::instant(simulation.next_tick()));
  });
}

sightline_status sightline_run_frame(sightline_world* world, int64_t max_ticks) {
  return change(world, [&](Simulation& simulation) {
    if (max_ticks < 0) throw Refusal("max_ticks must not be negative");
    world->clear_events();
    for (int64_t ran = 0; ran < max_ticks && simulation.tick_is_due(); ++ran) {
      step(*world, world->rate().instant(*simulation.state().clock));
    }
  });
}

sightline_status sightline_get_pair(const sightline_world* world, sightline_actor observer,
                                    sightline_actor target, sightline_pair* pair, size_t size) {
  return inspect(world, [&](const Simulation& simulation) {
    const SimulationState& state = simulation.state();
    const ActorId id = observer_from(observer, state);
    const Pair known = simulation.pair(id, actor_from(target, state, "target"));
    const CompiledArchetype& compiled =
        simulation.compiled_policy().by_archetype[*state.actors[id].spec.archetype];
    copy_out(to_game(known, compiled.rules, state.next_tick - Ticks{1}), pair, size);
  });
}

sightline_status sightline_get_primary(const sightline_world* world, sightline_actor observer,
                                       sightline_actor* target) {
  return inspect(world, [&](const Simulation& simulation) {
    const ActorId id = observer_from(observer, simulation.state());
    const ActorId primary = simulation.primary(id);
    required(target, "the place for the target") =
        to_game(simulation.pair(id, primary).is_tracked() ? primary : nobody, simulation.state());
  });
}

size_t sightline_event_count(const sightline_world* world) {
  return world != nullptr && !world->broken ? world->events.size() : 0;
}

sightline_status sightline_get_event(const sightline_world* world, size_t index,
                                     sightline_event* event, size_t size) {
  return inspect(world, [&](const Simulation& /*simulation*/) {
    if (index >= world->events.size()) throw Refusal("there is no event " + std::to_string(index));
    copy_out(world->events[index], event, size);
  });
}
