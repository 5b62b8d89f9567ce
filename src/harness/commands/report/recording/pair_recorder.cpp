#include "harness/commands/report/recording/pair_recorder.hpp"

#include <fmt/format.h>

#include "runtime/core/text.hpp"
#include "runtime/senses/sight_result.hpp"

namespace sightline::inline cmd_report {
namespace {

// Null for a point that failed before its line was tested.
JsonText sight_line_json(const SightQuery& look, const PointResult& exam,
                         const SceneQuery& scene_query) {
  const auto line = [&](const JsonText& cover, const JsonText& hit) {
    return json_array({json_point(exam.at), json_flag(!exam.failure), cover, hit});
  };
  if (exam.concealer != nullptr) return line(json_string(exam.concealer->name), "null");
  if (!exam.failure || exam.failure == Why::faint) return line("null", "null");
  if (exam.failure != Why::occluded) return "null";
  const auto& collision = scene_query.level().collision;
  const std::optional<LineHit> hit =
      collision && look.sight.policy->los == LineOfSight::collision
          ? collision->first_hit(look.observer.eye(), exam.at,
                                 scene_query.passable(look.sight.filter))
          : std::nullopt;
  if (!hit) return line(json_string("the edge of the navmesh"), "null");
  return line(json_string(collision->mesh().objects[hit->object].name), json_point(hit->at));
}

std::string measures_text(const SightQuery& look, const PointResult& exam) {
  std::string text = fmt::format("{} m, {}°", thousandths_text(exam.placing.distance.count),
                                 thousandths_text(exam.placing.angle.count));
  if (!exam.failure && look.sight.is_graded && exam.gain != instant) {
    text += fmt::format(", gain {}/s", decimal_text(exam.gain.count, 3));
  }
  return text;
}

}  // namespace

const CompiledArchetype* role_in(const Simulation& simulation, ActorId actor) {
  const auto& archetype = simulation.state().actors[actor].spec.archetype;
  return archetype ? &simulation.roles().by_archetype[*archetype] : nullptr;
}

PairRecorder::PairRecorder(Simulation& simulation, ActorPair pair, const Excerpt& excerpt)
    : simulation_(simulation), observer_(pair.first), target_(pair.second), excerpt_(excerpt) {
  simulation.watch(observer_, target_, this);
}

void PairRecorder::on_stage(const TickContext& stage) {
  if (!excerpt_.holds(stage.now)) return;
  alertness_ = simulation_.state().observers[observer_].mind.alertness();
  // A sight that is switched off, or has gone with its archetype, holds no sample.
  const std::vector<Sight>& sights = role_in(simulation_, observer_)->sights;
  for (auto& [name, channel] : channels_.looks) {
    const auto is_it = [&wanted = name](const Sight& sight) {
      return sight.policy->name == wanted;
    };
    if (!stage.cast.is_active(observer_) || std::ranges::none_of(sights, is_it)) {
      channel.note(stage.now, "null");
    }
  }
}

void PairRecorder::on_look(std::size_t /*sight*/, const SightQuery& look,
                           const TickContext& stage) {
  // A sample from just before the excerpt is still held at its start.
  if (stage.now > excerpt_.last || stage.now + look.sight.interval <= excerpt_.first) return;
  const SightVerdict verdict = evaluate_sight(look, stage.scene_query, scratch_).verdict;
  const Quota quota = quota_of(look);
  std::vector<JsonText> lines;
  std::string measures;
  for (std::uint32_t point = quota.first; point < quota.end; ++point) {
    const PointResult exam = evaluate_point(look, point, stage.scene_query, scratch_);
    if (point == verdict.point && !look.absent) measures = measures_text(look, exam);
    JsonText line = sight_line_json(look, exam, stage.scene_query);
    if (line != "null") lines.push_back(std::move(line));
  }
  channels_.looks[look.sight.policy->name].note(
      std::max(stage.now, excerpt_.first),
      json_array({json_string(verdict.sees ? "sees" : word(verdict.why)), json_string(measures),
                  lines.empty() ? "null" : json_point(look.observer.eye()), json_array(lines)}));
}

void PairRecorder::note(Ticks tick) {
  const Pair pair = simulation_.pair(observer_, target_);
  const std::optional<Evidence> known = pair.last_known();
  const Millipoints meter = role_in(simulation_, observer_)->rules.rounded_down(pair.meter);
  channels_.state.note(tick, json_string(word(pair.state)));
  channels_.seen.note(tick, json_flag(pair.seen));
  channels_.meter.note(tick, std::to_string(meter.count));
  channels_.known.note(tick, known ? json_last_known(known->at, known->sense) : "null");
}

}  // namespace sightline::inline cmd_report
