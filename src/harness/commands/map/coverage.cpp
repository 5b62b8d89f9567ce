#include "harness/commands/map/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/scenario/play/replay.hpp"
#include "runtime/behavior/script.hpp"
#include "runtime/core/text.hpp"
#include "runtime/snapshot/snapshot.hpp"

namespace sightline::inline cmd_map {
namespace {

constexpr std::size_t probes_in_a_crowd = 256;
// Both snapshots' ends are here and use one policy, so there is nothing to tell apart.
constexpr std::uint64_t same_policy = 0;

// Whether one target may change how another is sensed. Each probe then needs a run of its own.
bool targets_interfere(const Scenario& scenario, const MapQuestion& question) {
  // Any archetype counts, since behaviour may swap one in.
  const std::vector<Archetype>& archetypes = scenario.policy->archetypes;
  return (scenario.behavior && !question.at) ||
         std::any_of(archetypes.begin(), archetypes.end(),
                     [](const Archetype& archetype) { return archetype.follows_alertness(); });
}

// The target as it is at the start, but sensing nothing.
struct Probe {
  ActorState state;
  Millidegrees facing;

  Probe(const Simulation& started, ActorId target) {
    if (target == nobody) return;
    state = started.state().actors[target];
    state.spec.archetype.reset();
    facing = started.state().poses[target].facing;
  }

  // The first keeps the target's name, by which a mode graph may know it. No file can give an actor
  // a name like those of the others.
  ActorSpec spec(std::size_t number) const {
    ActorSpec numbered = state.spec;
    if (number > 0 || numbered.name.empty()) numbered.name = fmt::format("\x7f{}", number);
    return numbered;
  }
};

// The target's id stays taken, so that all others keep theirs. Its changes of team stay too: a
// disguise is lost wherever it stands.
Scenario without_target(const Scenario& scenario, ActorId target) {
  Scenario probed = scenario;
  probed.expectations.clear();
  if (target == nobody) return probed;
  probed.actors[target].present.clear();
  std::erase_if(probed.noises,
                [&](const RepeatedNoise& noise) { return noise.first.source == target; });
  std::erase_if(probed.damage,
                [&](const Damage& hit) { return hit.source == target || hit.victim == target; });
  std::erase_if(probed.cues, [&](const Cue& cue) {
    const auto* forget = std::get_if<Forget>(&cue.change);
    if (std::holds_alternative<SetTeam>(cue.change)) return false;
    return cue.actor == target || (forget != nullptr && forget->target == target);
  });
  if (!probed.behavior) return probed;
  BehaviorScript script = *probed.behavior;
  script.agents[target].group.reset();
  std::erase_if(script.cues, [&](const BehaviorCue& cue) {
    return cue.actor == target || cue.hits == target || cue.parries == target;
  });
  probed.behavior = std::make_shared<BehaviorScript>(std::move(script));
  return probed;
}

// Notes when each probe of one run is first seen and first detected.
class ProbeLog {
 public:
  ProbeLog(ActorId observer, std::span<Exposure> exposures)
      : observer_(observer), exposures_(exposures), undetected_(exposures.size()) {}

  void add(ActorId probe) {
    index_of_.resize(std::max<std::size_t>(index_of_.size(), probe + 1), nobody);
    index_of_[probe] = added_++;
  }
  bool is_complete() const { return undetected_ == 0; }

  void read(std::span<const Event> events, Ticks start) {
    for (const Event& event : events) {
      if (event.target >= index_of_.size() || index_of_[event.target] == nobody) continue;
      if (observer_ != nobody && event.observer != observer_) continue;
      Exposure& exposure = exposures_[index_of_[event.target]];
      const auto* flip = std::get_if<SightFlipped>(&event.what);
      if (flip != nullptr && flip->visible)
        exposure.seen = std::min(exposure.seen, event.tick - start);
      const auto* change = std::get_if<StateChanged>(&event.what);
      if (change != nullptr && change->to == State::detected && exposure.detected == never_ticks) {
        exposure.detected = event.tick - start;
        --undetected_;
      }
    }
  }

 private:
  ActorId observer_;
  std::span<Exposure> exposures_;
  std::size_t undetected_;
  std::vector<std::uint32_t> index_of_;  // By actor id.
  std::uint32_t added_ = 0;
};

void play_whole_run(Scenario probed, ActorId target, const Probe& probe,
                    std::span<const MapSpot> spots, ProbeLog& log) {
  const auto first_added = static_cast<ActorId>(probed.actors.size());
  std::vector<Cue> cues;
  for (std::size_t number = 0; number < spots.size(); ++number) {
    const auto id =
        number == 0 && target != nobody ? target : static_cast<ActorId>(probed.actors.size());
    probed.actors.resize(std::max<std::size_t>(probed.actors.size(), id + 1));
    probed.actors[id] = {probe.spec(number),
                         {{{{}, spots[number].feet}}, {{{}, probe.facing}}, {{}}, {{}}}};
    cues.push_back({{}, id, SetStance{probe.state.stance}});
    cues.push_back({{}, id, SetLight{probe.state.light}});
    log.add(id);
  }
  for (const Cue& cue : probed.cues) {
    cues.push_back(cue);
    if (target == nobody || cue.actor != target) continue;
    for (ActorId copy = first_added; copy < probed.actors.size(); ++copy) {
      cues.emplace_back(cue).actor = copy;
    }
  }
  probed.cues = std::move(cues);
  if (probed.behavior && probed.behavior->agents.size() < probed.actors.size()) {
    BehaviorScript script = *probed.behavior;
    script.agents.resize(probed.actors.size());
    probed.behavior = std::make_shared<BehaviorScript>(std::move(script));
  }
  Replay replay(probed);
  while (!log.is_complete() && replay.next_tick()) log.read(replay.simulation().events(), {});
}

// Only the simulation goes on, and nothing moves an actor or a door.
void watch_stopped_world(const Scenario& scenario, const std::string& snapshot, const Probe& probe,
                         std::span<const MapSpot> spots, ProbeLog& log) {
  Simulation simulation(scenario.policy, scenario.level);
  read_snapshot(snapshot, same_policy, simulation);
  for (std::size_t number = 0; number < spots.size(); ++number) {
    const ActorId id = simulation.add_actor(probe.spec(number), {spots[number].feet, probe.facing});
    simulation.set_stance(id, probe.state.stance);
    simulation.set_light(id, probe.state.light);
    log.add(id);
  }
  const TickRate rate = scenario.tick_rate();
  const Ticks start = simulation.next_tick();
  simulation.advance_to(rate.time_up(start + rate.ticks_down(stopped_watch)));
  Workers this_thread;
  while (!log.is_complete() && simulation.tick_is_due()) {
    simulation.step(TickRate::instant(simulation.next_tick()), this_thread);
    log.read(simulation.events(), start);
  }
}

void note_senses(const Scenario& scenario, const Simulation& simulation, ActorId target,
                 MapObserver& patrol) {
  const ActorState& state = simulation.state().actors[patrol.observer];
  const std::vector<SightPolicy>& sights =
      scenario.policy->archetypes[*state.spec.archetype].sights;
  for (const SightPolicy& sight : sights) {
    patrol.reach = std::max(patrol.reach, sight.reach());
    if (sight.min_speed.count > 0 || !sight.gain_by_speed.empty()) patrol.depends_on_speed = true;
  }
  if (!sights.empty() && state.presence == Presence::active &&
      (target == nobody || simulation.forms_pair(patrol.observer, target))) {
    patrol.is_ever_watching = true;
  }
}

void add_target_caveats(const Scenario& scenario, const MapQuestion& question,
                        std::vector<std::string>& caveats) {
  Replay replay(scenario);
  while (replay.tick() < question.at.value_or(Ticks{})) replay.next_tick();
  const ActorState state = Probe(replay.simulation(), question.target).state;
  if (state.stance != 0) {
    caveats.push_back(fmt::format("The target keeps the stance {} throughout.",
                                  state.spec.body.stance_name(state.stance)));
  }
  if (state.light != factor_one) {
    caveats.push_back(fmt::format("Outside light volumes, the light on the target stays at {}.",
                                  decimal_text(state.light.count, 9)));
  }
}

}  // namespace

std::vector<MapObserver> find_patrols(const Scenario& scenario, const MapQuestion& question) {
  std::vector<MapObserver> patrols;
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    const bool watches =
        question.target == nobody
            ? scenario.may_detect(actor, scenario.policy->attitude(scenario.actors[actor].spec.team,
                                                                   ActorSpec{}.team))
            : scenario.may_pair(actor, question.target);
    if (watches && (question.observer == nobody || question.observer == actor))
      patrols.push_back({.observer = actor, .reach = metres(2)});  // Room to show what it touches.
  }
  const Scenario probed = question.at ? scenario : without_target(scenario, question.target);
  Replay replay(probed);
  while (replay.tick() < question.at.value_or(never_ticks) && replay.next_tick()) {
    if (question.at && replay.tick() < *question.at) continue;
    for (MapObserver& patrol : patrols) {
      note_senses(scenario, replay.simulation(), question.target, patrol);
      const Pose& pose = replay.simulation().state().poses[patrol.observer];
      if (patrol.route.empty()) patrol.pose = pose;
      if (patrol.route.empty() || !within(patrol.route.back(), pose.feet, {250'000})) {
        patrol.route.push_back(pose.feet);
      }
    }
  }
  return patrols;
}

FloorplanOptions floorplan_options(const Scenario& scenario, const Scenario& other,
                                   const MapQuestion& question,
                                   const std::vector<MapObserver>& patrols,
                                   const std::vector<MapObserver>& other_patrols) {
  const bool is_slow = targets_interfere(scenario, question) || targets_interfere(other, question);
  FloorplanOptions options{.headroom = Body{}.eye, .cells_across = is_slow ? 100 : 200};
  if (question.target != nobody) {
    options.standing = {scenario.actors[question.target].motion.position[0].value};
    options.headroom = scenario.actors[question.target].spec.body.eye;
  }
  for (const MapObserver& patrol : patrols) options.standing.push_back(patrol.pose.feet);
  for (const auto* some : {&patrols, &other_patrols}) {
    for (const MapObserver& patrol : *some) {
      for (const Point at : patrol.route) options.watched.include(at, patrol.reach + metres(1));
    }
  }
  return options;
}

std::vector<std::string> map_caveats(const Scenario& scenario, const MapQuestion& question,
                                     const std::vector<MapObserver>& patrols) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> caveats;
  if (std::ranges::any_of(patrols, &MapObserver::depends_on_speed)) {
    caveats.emplace_back("Sight depends on speed here: a target that moves may fare worse.");
  }
  add_target_caveats(scenario, question, caveats);
  std::vector<std::string> idle;
  for (const MapObserver& patrol : patrols) {
    if (!patrol.is_ever_watching) idle.push_back(scenario.name_of(patrol.observer));
  }
  if (!idle.empty()) {
    caveats.push_back(fmt::format(
        "Absent, disabled, not hostile or without sight, so blind to the target: {}.",
        idle.size() > most_named ? counted(std::ssize(idle), "observer") : join_words(idle)));
  }
  return caveats;
}

std::vector<Exposure> find_exposures(const Scenario& scenario, const MapQuestion& question,
                                     const std::vector<MapSpot>& spots, Workers& workers,
                                     const std::function<void(std::size_t)>& on_progress) {
  Replay replay(scenario);
  while (replay.tick() < question.at.value_or(Ticks{})) replay.next_tick();
  const Probe probe(replay.simulation(), question.target);
  std::string snapshot;
  if (question.at) {
    if (question.target != nobody) replay.simulation().remove_actor(question.target);
    write_snapshot(replay.simulation(), same_policy, snapshot);
  }
  const Scenario probed = without_target(scenario, question.target);
  const std::size_t crowd = targets_interfere(scenario, question) ? 1 : probes_in_a_crowd;
  std::vector<Exposure> exposures(spots.size());
  workers.run((spots.size() + crowd - 1) / crowd, [&](std::size_t run) {
    const std::size_t first = run * crowd;
    const std::span share = std::span(spots).subspan(first, std::min(crowd, spots.size() - first));
    ProbeLog log(question.observer, std::span(exposures).subspan(first, share.size()));
    question.at ? watch_stopped_world(scenario, snapshot, probe, share, log)
                : play_whole_run(probed, question.target, probe, share, log);
    on_progress(share.size());
  });
  return exposures;
}

}  // namespace sightline::inline cmd_map
