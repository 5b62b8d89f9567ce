#include "harness/scenario/play/script_player.hpp"

#include <utility>

#include "harness/scenario/door_settings.hpp"
#include "harness/scenario/object_motion.hpp"
#include "runtime/world/schedule.hpp"

namespace sightline::inline scenario {
namespace {

struct CuePlayer {
  Simulation& simulation;
  ActorId actor;

  void operator()(const SetStance& change) const { simulation.set_stance(actor, change.stance); }
  void operator()(const SetLight& change) const { simulation.set_light(actor, change.light); }
  void operator()(const SetTeam& change) const { simulation.set_team(actor, change.team); }
  void operator()(const Forget& change) const { simulation.forget(actor, change.target); }
  void operator()(const AttitudeRule& rule) const { simulation.set_attitude(rule); }
};

}  // namespace

ScriptPlayer::ScriptPlayer(const Scenario& scenario) : scenario_(scenario) {
  for (std::size_t index = 0; index < scenario.doors.size(); ++index) {
    add_moves(scenario.doors[index].present, Move::Of::door, index);
    if (scenario.doors[index].moves()) moving_.push_back(&scenario.doors[index]);
  }
  for (std::size_t index = 0; index < scenario.actors.size(); ++index) {
    const Actor& actor = scenario.actors[index];
    if (!is_always(actor.present)) add_moves(actor.present, Move::Of::actor, index);
    if (!actor.disabled.empty()) add_moves(actor.disabled, Move::Of::actor, index);
  }
  for (const PlacedVolume& volume : scenario.volumes) {
    if (!volume.object) add_moves(volume.present, Move::Of::volume, 0);
  }
}

void ScriptPlayer::add_moves(const TimeSpans& spans, Move::Of of, std::size_t index) {
  schedule(moves_, &Move::tick, {Ticks{}, of, index});
  for (const TimeSpan span : spans) {
    for (const Nanoseconds time : {span.from, span.to}) {
      schedule(moves_, &Move::tick, {scenario_.tick_rate().ticks_up(time), of, index});
    }
  }
}

void ScriptPlayer::move_objects(Simulation& simulation, Instant pose_time) const {
  for (const Door* door : moving_)
    simulation.set_object_pose(door->object, object_pose(*door, pose_time, scenario_.tick_rate()));
}

void ScriptPlayer::prepare(Simulation& simulation) {
  const TickRate rate = scenario_.tick_rate();
  const Ticks now = simulation.next_tick();
  if (!std::exchange(has_named_doors_, true)) {
    for (const auto& [object, door] : door_settings(scenario_)) simulation.set_door(object, door);
  }
  bool volumes_moved = false;
  take_due(moves_, &Move::tick, now, [&](const Move& move) {
    if (move.of == Move::Of::door) {
      const Door& door = scenario_.doors[move.index];
      simulation.set_present(door.object, covers(door.present, now, rate));
    } else if (move.of == Move::Of::actor) {
      simulation.set_presence(static_cast<ActorId>(move.index),
                              scenario_.actors[move.index].presence(now, rate));
    } else {
      volumes_moved = true;
    }
  });
  if (volumes_moved) {
    volumes_.clear();
    for (const PlacedVolume& placed : scenario_.volumes) {
      if (!placed.object && covers(placed.present, now, rate)) volumes_.push_back(placed.volume);
    }
    simulation.set_volumes(volumes_);
  }
  const std::vector<Cue>& cues = scenario_.cues;
  for (; next_cue_ < cues.size() && rate.ticks_up(cues[next_cue_].time) <= now; ++next_cue_) {
    std::visit(CuePlayer{simulation, cues[next_cue_].actor}, cues[next_cue_].change);
  }
}

}  // namespace sightline::inline scenario
