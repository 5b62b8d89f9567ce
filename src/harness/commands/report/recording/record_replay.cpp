#include <deque>
#include <set>
#include <tuple>
#include <utility>

#include "harness/commands/report/recording/action_recorder.hpp"
#include "harness/commands/report/recording/pair_recorder.hpp"
#include "harness/commands/report/recording/senses_json.hpp"
#include "harness/scenario/play/judge.hpp"
#include "harness/trace/trace_recorder.hpp"
#include "runtime/core/text.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline cmd_report {
namespace {

struct ActorChannels {
  Channel pose;
  Channel body;
  Channel senses;
  Channel primary;
  Channel alertness;
  Channel stuck;
  bool is_driven = false;

  Json json() const {
    return Json{{"pose", pose.json()},          {"body", body.json()},
                {"driven", is_driven},          {"stuck", stuck.json()},
                {"senses", senses.json()},      {"primary", primary.json()},
                {"alertness", alertness.json()}};
  }
};

class ReplayRecorder {
 public:
  ReplayRecorder(const Scenario& scenario, Replay& replay, const Excerpt& excerpt, Chunks& chunks)
      : scenario_(scenario),
        simulation_(replay.simulation()),
        behavior_system_(replay.behavior_system()),
        stuck_watch_(replay.stuck_watch()),
        excerpt_(excerpt),
        chunks_(chunks),
        actors_(excerpt.actors.size()),
        doors_(scenario.doors.size()),
        moves_(scenario.doors.size()),
        events_(scenario, excerpt),
        actions_(scenario, excerpt) {
    for (const ActorPair& pair : excerpt.pairs)
      pairs_.emplace_back(replay.simulation(), pair, excerpt, scenario);
  }

  // Call after each tick, with what behaviour did on it.
  void note(Ticks tick, const std::vector<TraceEvent>& behavior) {
    if (tick > excerpt_.last) return;
    note_alerts(tick);
    for (const TraceEvent& event : behavior) actions_.add(event, tick);
    if (tick < excerpt_.first) return;
    for (std::size_t place = 0; place < actors_.size(); ++place) {
      note_actor(excerpt_.actors[place], tick, actors_[place]);
    }
    for (PairRecorder& pair : pairs_) pair.note(tick);
    const SceneQuery& scene_query = simulation_.scene_query();
    for (std::size_t index = 0; index < doors_.size(); ++index) {
      const Door& door = scenario_.doors[index];
      doors_[index].note(tick, scene_query.is_present(door.object));
      if (!door.moves()) continue;
      const ObjectPose pose = scene_query.object_pose(door.object);
      moves_[index].note(
          tick, Json::array({json_point(pose.hinge), pose.turn.count, json_point(pose.offset)}));
    }
    volumes_.note(tick, chunks_.add(volumes_json(scene_query)));
    note_noises(tick);
    note_events(tick);
    for (const TraceEvent& event : behavior) events_.add(event, TickRate::instant(tick));
  }

  RecordedPlayback finish(const std::vector<UnmetExpectation>& unmet) const {
    const auto unmet_json = [&](const UnmetExpectation& one) {
      return Json::array({one.expectation - scenario_.expectations.data(),
                          one.tick.value_or(one.expectation->last).count});
    };
    return {json_array(pairs_, [](const PairRecorder& pair) { return pair.channels().json(); }),
            events_.json(),
            Json{{"actors", json_array(actors_, &ActorChannels::json)},
                 {"doors", json_array(doors_, &Channel::json)},
                 {"moves", json_array(moves_, &Channel::json)},
                 {"volumes", volumes_.json()},
                 {"noises", json_array(noises_)},
                 {"heard", json_array(heard_)},
                 {"alerts", json_array(alerts_)},
                 {"unmet", json_array(unmet, unmet_json)}},
            actions_.json()};
  }

 private:
  void note_actor(ActorId actor, Ticks tick, ActorChannels& channels) {
    const Pose& pose = simulation_.state().poses[actor];
    const ActorState& state = simulation_.state().actors[actor];
    Json numbers = json_point(pose.feet);
    numbers.push_back(pose.facing.count);
    if (pose.head.count != 0 || pose.pitch.count != 0) numbers.push_back(pose.head.count);
    if (pose.pitch.count != 0) numbers.push_back(pose.pitch.count);
    channels.pose.note(tick, std::move(numbers));
    channels.body.note(tick, body_json(state, pose));
    if (behavior_system_ != nullptr && behavior_system_->drives(actor)) channels.is_driven = true;
    const Stuck* stuck = stuck_watch_.find(actor);
    channels.stuck.note(tick, stuck == nullptr ? Json()
                                               : Json::array({json_point(stuck->obstacle.at),
                                                              stuck_text(*stuck, scenario_)}));
    actions_.note_word(actor, "stuck", tick, stuck == nullptr ? "" : "stuck");
    const bool is_active = state.presence == Presence::active;
    actions_.note_word(actor, "presence", tick, is_active ? "" : word(state.presence));
    actions_.note_word(actor, "stance", tick,
                       state.stance == 0 ? "" : state.spec.body.stance_name(state.stance));
    const bool has_turned = state.spec.team != scenario_.actors[actor].spec.team;
    actions_.note_word(actor, "team", tick, has_turned ? state.spec.team : "");

    const CompiledArchetype* compiled = compiled_in(simulation_, actor);
    if (compiled == nullptr) return;
    const PerceptionMemory& memory = simulation_.observer(actor).memory;
    channels.senses.note(tick, is_active ? senses_of(actor, *compiled) : Json());
    channels.alertness.note(tick, word(memory.alertness()));
    channels.primary.note(
        tick, memory.primary == nobody ? Json() : Json(scenario_.name_of(memory.primary)));
    actions_.note_word(actor, "alert", tick, memory.wind_ups.empty() ? "" : "winding up");
  }

  const Json& senses_of(ActorId observer, const CompiledArchetype& compiled) {
    const auto pair = excerpt_.first_pair_of(observer);
    const State alertness =
        pair ? pairs_[*pair].alertness() : simulation_.observer(observer).memory.alertness();
    const State key = compiled.archetype->follows_alertness() ? alertness : State::unknown;
    Json& senses = known_senses_[{&compiled, key}];
    if (senses.is_null()) senses = chunks_.add(senses_json(compiled, alertness));
    return senses;
  }

  void note_alerts(Ticks tick) {
    for (const AlertInFlight& flight : simulation_.state().alerts) {
      const auto sender = excerpt_.place_of(flight.alert.sender);
      const auto receiver = excerpt_.place_of(flight.receiver);
      if (!sender || !receiver || flight.arrives < excerpt_.first) continue;
      if (!known_flights_.emplace(flight.arrives, *sender, *receiver).second) continue;
      alerts_.push_back(Json::array(
          {tick.count, flight.arrives.count, json_place(sender), json_place(receiver)}));
    }
  }

  void note_noises(Ticks tick) {
    for (const auto& [source, sound] : simulation_.sounds()) {
      if (!excerpt_.place_of(source)) continue;
      std::string label(sound.kind.empty() ? "noise" : sound.kind);
      if (sound.loudness != factor_one) label += " ×" + decimal_text(sound.loudness.count, 9);
      noises_.push_back(Json::array({tick.count, json_point(sound.at), label}));
    }
  }

  void note_events(Ticks tick) {
    for (const Event& event : simulation_.events()) {
      const auto listener = excerpt_.place_of(event.observer);
      if (!listener) continue;
      add_event(to_trace_event(event, scenario_), {event.observer, event.target}, tick);
      const auto* noise = std::get_if<NoiseHeard>(&event.what);
      if (noise != nullptr && excerpt_.place_of(ActorPair{event.observer, event.target})) {
        heard_.push_back(Json::array({tick.count, json_place(listener), json_point(noise->at)}));
      }
    }
  }

  // A trace holds only the level angle, which need not be the one that failed.
  void add_event(TraceEvent event, ActorPair actors, Ticks tick) {
    const auto pair = excerpt_.place_of(actors);
    const std::string miss =
        pair && event.why == Why::angle ? pairs_[*pair].miss_of(event.sight) : "";
    if (!miss.empty()) event.angle.reset();
    events_.add(event, TickRate::instant(tick), miss.empty() ? "" : ", " + miss);
  }

  const Scenario& scenario_;
  const Simulation& simulation_;
  const BehaviorSystem* behavior_system_;
  const StuckWatch& stuck_watch_;
  const Excerpt& excerpt_;
  Chunks& chunks_;

  std::vector<ActorChannels> actors_;
  std::deque<PairRecorder> pairs_;
  std::vector<Channel> doors_;
  std::vector<Channel> moves_;
  Channel volumes_;
  std::vector<Json> noises_;
  std::vector<Json> heard_;
  std::vector<Json> alerts_;
  EventLines events_;
  ActionRecorder actions_;

  std::map<std::pair<const CompiledArchetype*, State>, Json> known_senses_;
  std::set<std::tuple<Ticks, std::size_t, std::size_t>> known_flights_;
};

}  // namespace

RecordedPlayback record_replay(const Scenario& scenario, const ReplayOptions& options,
                               const Excerpt& excerpt, Chunks& chunks) {
  Replay replay(scenario, options);
  Judge judge(scenario, replay);
  BehaviorRecorder behavior(scenario, BehaviorScope{.poses = false});
  ReplayRecorder recorder(scenario, replay, excerpt, chunks);
  while (replay.next_tick()) {
    judge.observe(replay.tick());
    recorder.note(replay.tick(), behavior.take(replay));
  }
  return recorder.finish(judge.unmet());
}

}  // namespace sightline::inline cmd_report
