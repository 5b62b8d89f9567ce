#include "game.hpp"

#include <nlohmann/json.hpp>

#include "harness/trace/game_trace.hpp"

namespace sightline::faulty {
namespace {

using Line = nlohmann::json;

double in_seconds(Nanoseconds time) {
  return static_cast<double>(time.count) / 1e9;
}

Line position_of(Point at) {
  return {static_cast<double>(at.x) / 1e6, static_cast<double>(at.y) / 1e6,
          static_cast<double>(at.z) / 1e6};
}

Line line_of(const TraceEvent& event) {
  Line line{{"t", in_seconds(event.time)},
            {"event", word(event.kind)},
            {"observer", event.observer},
            {"target", event.target.empty() ? Line() : Line(event.target)}};
  const auto add_thousandths = [&](const char* key, const auto& value) {
    if (value) line[key] = static_cast<double>(value->count) / 1e3;
  };
  add_thousandths("distance", event.distance);
  add_thousandths("angle", event.angle);
  add_thousandths("meter", event.meter);
  if (event.why) line["why"] = word(*event.why);
  if (!event.origin.empty()) line["origin"] = event.origin;
  if (event.kind == EventKind::sight) line.update({{"sight", event.sight}, {"visible", event.on}});
  if (event.kind == EventKind::heard) line["at"] = position_of(*event.at);
  if (event.kind == EventKind::touch) line["contact"] = event.on;
  if (event.kind == EventKind::damage) line["hidden"] = event.on;
  if (event.kind == EventKind::alert) {
    line.update({{"from", event.sender},
                 {"sense", word(*event.sense)},
                 {"at", position_of(*event.at)},
                 {"observed", in_seconds(*event.observed)},
                 {"expires", in_seconds(*event.expires)},
                 {"hops", *event.hops}});
  }
  if (event.kind != EventKind::state) return line;
  line["to"] = word(event.to);
  if (event.to == State::forgotten) return line;
  // A game that has lost its evidence still has some position to give.
  line["last_known"] = {{"at", position_of(event.at.value_or(Point{}))}};
  if (event.at) {
    line["last_known"].update({{"t", in_seconds(*event.observed)}, {"sense", word(*event.sense)}});
  }
  return line;
}

}  // namespace

std::map<std::string, Variant>& variants() {
  static std::map<std::string, Variant> all;
  return all;
}

std::string Game::play_job() {
  for (frame_index = 0; frame_index < job.frames.size(); ++frame_index) {
    ++frames_since_tick;
    run_frame();
  }
  const Line header{{"format", "sightline-game-trace"},
                    {"version", 1},
                    {"reports", all_words<Report>},
                    {"supports",
                     {"thin_smoke", "see_out", "stops_touch", "blocking_bodies", "lean",
                      "disabled_clues", "moving_objects", "npc_doors", "links"}}};
  std::string text = header.dump() + '\n';
  for (const Event& event : events)
    text += line_of(to_trace_event(event, scenario())).dump() + '\n';
  return text + Line{{"event", "end"}, {"t", in_seconds(job.frames.back().time)}}.dump() + '\n';
}

void Game::run_frame() {
  while (now < frame().last_tick) run_tick();
}

void Game::run_tick() {
  const bool by_frame = scenario().loop.poses == PoseMode::frame;
  step(by_frame ? std::optional(rate().instant(frame().time)) : std::nullopt);
  frames_since_tick = 0;
}

Pose Game::read_pose(ActorId actor) {
  if (scenario().loop.poses == PoseMode::frame) return frame().poses[actor];
  return job.ticks.at(static_cast<std::size_t>(now.count)).poses[actor];
}

Nanoseconds Game::frame_length() const {
  return frame_index == 0 ? Nanoseconds{} : frame().time - job.frames[frame_index - 1].time;
}

}  // namespace sightline::faulty
