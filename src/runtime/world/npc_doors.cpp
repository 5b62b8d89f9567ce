// The part of Simulation that lets NPCs open doors.
#include <utility>

#include "runtime/world/simulation.hpp"

namespace sightline::inline world {

void Simulation::set_door(std::uint32_t object, const DoorSettings& settings) {
  const DoorState* known = scene_query_.doors().find(object);
  DoorState door =
      known != nullptr ? *known : DoorState{.is_shut = scene_query_.is_present(object)};
  door.object = object;
  door.settings = settings;
  if (!settings.npcs_open) door.open_until = DoorState{}.open_until;
  resume_door(door);
  set_present(object, door.is_shut);
}

void Simulation::set_present(std::uint32_t object, bool present) {
  scene_query_.doors().set_shut(object, present);
  const DoorState* door = scene_query_.doors().find(object);
  show_object(object, present && (door == nullptr || door->open_until < state_.next_tick));
}

void Simulation::open_doors() {
  DoorSet& doors = scene_query_.doors();
  if (doors.all().empty()) return;
  doors.refresh(*scene_query_.level().collision, scene_query_.moved_objects());
  if (!doors.any_opens()) return;
  for (const ActorId npc : broad_phase_.observers()) {
    ActorState& actor = state_.actors[npc];
    const Point feet = state_.poses[npc].feet;
    const Point before = std::exchange(actor.feet_before, feet).value_or(feet);
    if (actor.presence == Presence::active)
      doors.open_for(before, feet, state_.next_tick, policy_->tick_rate);
  }
  for (const DoorState& door : doors.all()) {
    if (door.settings.npcs_open)
      show_object(door.object, door.is_shut && door.open_until < state_.next_tick);
  }
}

}  // namespace sightline::inline world
