#include "harness/commands/report/recording/pair_recorder.hpp"

#include <algorithm>
#include <cstdint>

#include "harness/commands/report/recording/sample_words.hpp"
#include "runtime/senses/sight_result.hpp"

namespace sightline::inline cmd_report {
namespace {

// Null for a point that failed before its line was tested.
Json sight_line_json(const SightQuery& query, const PointResult& result,
                     const SceneQuery& scene_query, const Scenario& scenario) {
  const auto line = [&](const Json& cover, const Json& hit) {
    return Json::array({json_point(result.at), !result.failure, cover, hit});
  };
  if (result.concealer != nullptr) return line(result.concealer->name, Json());
  if (!result.failure || result.failure == Why::faint) return line(Json(), Json());
  if (result.failure != Why::occluded) return Json();
  if (result.blocker != nobody)
    return line(scenario.name_of(result.blocker), json_point(result.blocked_at));
  const auto& collision = scene_query.level().collision;
  const std::optional<LineHit> hit =
      collision && query.sight.policy->los == LineOfSight::collision
          ? scene_query.first_hit(query.observer.eye(), result.at, query.sight.filter)
          : std::nullopt;
  if (!hit) return line("the edge of the navmesh", Json());
  return line(collision->mesh().objects[hit->object].name, json_point(hit->at));
}

// Wherever the target stood, it would be too still or too faint.
bool is_blind(const SightQuery& query) {
  const GainFactors factors = gain_factors(query, query.observer.eye());
  return !query.gate_open || std::min({factors.light, factors.speed, factors.stance}).count == 0;
}

Json blocking_actors(const SightQuery& query, const Excerpt& excerpt) {
  Json places = Json::array();
  for (const Bystander& bystander : query.bystanders) {
    const auto place = excerpt.place_of(bystander.actor);
    if (place && bystander.actor != query.target_id) places.push_back(*place);
  }
  return places;
}

}  // namespace

const CompiledArchetype* compiled_in(const Simulation& simulation, ActorId actor) {
  const auto& archetype = simulation.state().actors[actor].spec.archetype;
  return archetype ? &simulation.compiled_policy().by_archetype[*archetype] : nullptr;
}

PairRecorder::PairRecorder(Simulation& simulation, ActorPair pair, const Excerpt& excerpt,
                           const Scenario& scenario)
    : simulation_(simulation),
      observer_(pair.first),
      target_(pair.second),
      excerpt_(excerpt),
      scenario_(scenario) {
  simulation.watch(observer_, target_, this);
}

void PairRecorder::on_tick(const TickContext& context) {
  if (!excerpt_.holds(context.now)) return;
  alertness_ = simulation_.observer(observer_).memory.alertness();
  // A sight that is switched off, or has gone with its archetype, holds no sample.
  const std::vector<Sight>& sights = compiled_in(simulation_, observer_)->sights;
  for (auto& [name, channel] : channels_.sights) {
    const auto is_it = [&wanted = name](const Sight& sight) {
      return sight.policy->name == wanted;
    };
    if (!context.actor_table.is_active(observer_) || std::ranges::none_of(sights, is_it)) {
      channel.note(context.now, Json());
    }
  }
}

void PairRecorder::on_sample(std::size_t /*sight*/, const SightQuery& query,
                             const TickContext& context) {
  // A sample from just before the excerpt is still held at its start.
  if (context.now > excerpt_.last || context.now + query.sight.interval <= excerpt_.first) return;
  const SightVerdict verdict = evaluate_sight(query, context.scene_query, scratch_).verdict;
  const Quota quota = quota_of(query);
  std::vector<Json> lines;
  Json decider;
  const std::string& sight = query.sight.policy->name;
  misses_.erase(sight);
  for (std::uint32_t point = quota.first; point < quota.end; ++point) {
    const PointResult result = evaluate_point(query, point, context.scene_query, scratch_);
    if (point == verdict.point && !query.absent) {
      const std::string& miss = misses_[sight] = miss_text(query, result, scenario_.space);
      decider =
          Json::array({point, json_point(result.at), measures_text(query, result, scenario_.space),
                       miss, miss_size(query, result)});
    }
    Json line = sight_line_json(query, result, context.scene_query, scenario_);
    if (!line.is_null()) lines.push_back(std::move(line));
  }
  const Ticks shown = std::max(context.now, excerpt_.first);
  channels_.sights[sight].note(
      shown,
      Json::array({verdict.sees ? "sees" : word(verdict.why), decider,
                   lines.empty() ? Json() : json_point(query.observer.eye()), json_array(lines)}));
  const std::int64_t interval = query.sight.interval.count;
  channels_.quotas[sight].note(
      shown,
      Json::array({quota.first, quota.end, quota.needed, query.widened, is_blind(query),
                   blocking_actors(query, excerpt_), interval, context.now.count % interval}));
}

std::string PairRecorder::miss_of(const std::string& sight) const {
  const auto miss = misses_.find(sight);
  return miss == misses_.end() ? "" : miss->second;
}

void PairRecorder::note(Ticks tick) {
  const Pair pair = simulation_.pair(observer_, target_);
  const std::optional<Evidence> known = pair.last_known();
  const Millipoints meter = compiled_in(simulation_, observer_)->rules.rounded_down(pair.meter);
  channels_.state.note(tick, word(pair.state));
  channels_.seen.note(tick, pair.seen);
  channels_.meter.note(tick, meter.count);
  channels_.known.note(tick, known ? json_last_known(known->at, known->sense) : Json());
}

}  // namespace sightline::inline cmd_report
