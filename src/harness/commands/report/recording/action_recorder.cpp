#include "harness/commands/report/recording/action_recorder.hpp"

#include <fmt/format.h>

#include "runtime/core/text.hpp"

namespace sightline::inline cmd_report {
namespace {

Json choice_json(const BehaviorLine& start) {
  if (!start.by || !start.factors) return Json();
  const auto factor_json = [&](const auto& factor) {
    return Json::array({factor.first, json_decimal((*start.factors.*factor.second).count, 9)});
  };
  return Json::array({word(*start.by), json_array(factor_keys, factor_json)});
}

}  // namespace

void ActionRecorder::add(const TraceEvent& event, Ticks tick) {
  if (tick > excerpt_.last) return;
  const BehaviorLine& line = *event.behavior;
  const ActorPair actors = actors_of(event, scenario_);
  if (line.kind == BehaviorKind::hit) add_hit(line, actors, tick);
  const auto place = excerpt_.place_of(actors.first);
  if (!place) return;

  ActorActions& actions = actors_[*place];
  const Ticks shown = std::max(tick, excerpt_.first);
  switch (line.kind) {
    case BehaviorKind::mode:
    case BehaviorKind::role:
    case BehaviorKind::archetype:
      note_word(actors.first, word(line.kind), shown, line.name == "none" ? "" : line.name);
      break;
    case BehaviorKind::action:
    case BehaviorKind::action_end:
      note_word(actors.first, "action", shown, line.kind == BehaviorKind::action ? line.name : "");
      actions.choice.note(shown, choice_json(line));
      break;
    case BehaviorKind::travel:
      if (line.at && line.goal) {
        actions.travel.note(shown,
                            Json::array({line.name, json_point(*line.at), json_point(*line.goal)}));
      }
      break;
    case BehaviorKind::pose:
      if (line.at && line.facing) {
        Json numbers = json_point(*line.at);
        numbers.push_back(line.facing->count);
        actions.pose.note(shown, std::move(numbers));
      }
      break;
    default:
      break;
  }
}

void ActionRecorder::add_hit(const BehaviorLine& hit, ActorPair actors, Ticks tick) {
  const auto victim = excerpt_.place_of(actors.second);
  if (!victim) return;
  if (hit.health && !hit.flag) {
    note_word(actors.second, "health", std::max(tick, excerpt_.first),
              *hit.health == 0 ? "dead" : std::to_string(*hit.health));
  }
  if (tick < excerpt_.first) return;
  const std::string outcome = hit.flag ? "parried" : fmt::format("−{}", hit.damage.value_or(0));
  hits_.push_back(
      Json::array({tick.count, json_place(excerpt_.place_of(actors.first)), json_place(victim),
                   hit.name.empty() ? outcome : hit.name + ' ' + outcome}));
}

void ActionRecorder::note_word(ActorId actor, std::string_view lane, Ticks tick,
                               std::string_view text) {
  Channels& lanes = actors_[*excerpt_.place_of(actor)].lanes;
  if (!text.empty() || lanes.contains(lane)) lanes[std::string(lane)].note(tick, text);
}

Json ActionRecorder::json() const {
  const auto actor_json = [](const ActorActions& actor) {
    return Json{{"lanes", json_channels(actor.lanes)},
                {"choice", actor.choice.json()},
                {"travel", actor.travel.json()},
                {"pose", actor.pose.json()}};
  };
  return Json{{"actors", json_array(actors_, actor_json)}, {"hits", json_array(hits_)}};
}

}  // namespace sightline::inline cmd_report
