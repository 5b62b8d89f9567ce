#include "harness/commands/explain/sight_account.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/explain/sight_facts.hpp"
#include "runtime/senses/sight_result.hpp"

namespace sightline::inline cmd_explain {
namespace {

std::string angle_text(Millidegrees angle) {
  return thousandths_text(angle.count);
}

std::string angle_against(Millidegrees measured, Millidegrees edge, std::string_view what) {
  return fmt::format("{} degrees, {} the {} half angle of {}", angle_text(measured),
                     margin_text(measured, edge, angle_text), what, angle_text(edge));
}

Ticks last_due(const ExplainContext& explanation, const Sight& sight) {
  return explanation.tick -
         explanation.simulation.sample_clock(explanation.observer).age(sight, explanation.tick);
}

// Puts one sample into words. Every verdict and measurement is the runtime's.
class SampleWords {
 public:
  SampleWords(const ExplainContext& explanation, const SightQuery& query,
              const TickContext& context, NavScratch& scratch)
      : explanation_(explanation),
        query_(query),
        sight_(*query.sight.policy),
        context_(context),
        scratch_(scratch) {}

  Lines lines() {
    const SightResult sample = evaluate_sight(query_, context_.scene_query, scratch_);
    const SightVerdict& verdict = sample.verdict;
    lines_ = {verdict.sees ? "sees" : fmt::format("does not see ({})", word(verdict.why))};
    if (query_.absent) return lines_;
    add_conditions();
    const Quota quota = quota_of(query_);
    if (query_.target.shape->points.size() == 1) {
      add_point(evaluate(0), "  ");
    } else {
      add_points(quota);
    }
    if (verdict.sees || verdict.why == Why::faint) add_gain(evaluate(verdict.point), sample);
    return lines_;
  }

  SightFacts facts() {
    if (query_.absent) return {.name = sight_.name, .why = Why::absent, .cause = "absent"};
    const SightVerdict verdict = evaluate_sight(query_, context_.scene_query, scratch_).verdict;
    const PointResult point = evaluate(verdict.point);
    LineCache empty;
    const bool is_clear = point.blocker == nobody &&
                          test_line(query_, point.at, context_.scene_query, scratch_, empty).sees;
    SightFacts facts =
        facts_of_sample(explanation_, query_, verdict, point, is_clear ? "" : line_text(point));
    if (verdict.sees && !sight_.gain_by_light.empty())
      facts.cause += ", in a light of " + factor_text(query_.light) + light_source();
    return facts;
  }

 private:
  PointResult evaluate(std::uint32_t point) {
    return evaluate_point(query_, point, context_.scene_query, scratch_);
  }

  void add_conditions() {
    if (!holds_at(sight_.when, query_.alertness)) {
      lines_.push_back(
          fmt::format("  when: it works while the observer is {}, and the observer is {}",
                      join_words(sight_.when, " or "), word(query_.alertness)));
    }
    if (sight_.min_speed.count > 0) {
      const Space space = explanation_.scenario.space;
      lines_.push_back(
          fmt::format("  speed: {}, and the gate is {}; it opens at {} and shuts below {}",
                      explanation_.speed(explanation_.state_of(explanation_.target).speed),
                      query_.gate_open ? "open" : "shut", speed_text(sight_.min_speed, space),
                      speed_text(sight_.lose_speed, space)));
    }
    if (query_.widened) {
      lines_.push_back(fmt::format("  lose_range and lose_fov apply, as the target was {}",
                                   word(sight_.lose_while)));
    }
    if (sight_.apex_behind.count > 0) {
      lines_.push_back(
          fmt::format("  {} are taken from the apex at {}",
                      sight_.range_from == RangeFrom::apex ? "angles and ranges" : "angles",
                      explanation_.position(apex_of(query_))));
    }
  }

  void add_points(const Quota& quota) {
    const std::size_t tally = lines_.size();
    lines_.emplace_back();
    std::int64_t passes = 0;
    for (std::uint32_t point = quota.first; point < quota.end; ++point) {
      const PointResult result = evaluate(point);
      passes += result.failure ? 0 : 1;
      lines_.push_back(fmt::format(
          "  point {} at {}: {}", point + 1, explanation_.position(result.at),
          result.failure ? fmt::format("fails ({})", word(*result.failure)) : "passes"));
      add_point(result, "    ");
    }
    lines_[tally] = fmt::format("  points: {} of {} pass, and it needs {}", passes,
                                quota.end - quota.first, quota.needed);
  }

  void add_point(const PointResult& result, const std::string& indent) {
    const ConePosition& position = result.position;
    Lines found{(sight_.range_offset().count > 0 ? "distance from the apex: " : "distance: ") +
                explanation_.against(position.range_distance, position.range, "the range")};
    if (sight_.min_range.count > 0) {
      const Millimetres least{divide_up(sight_.min_range.count, thousand)};
      const bool is_near = position.range_distance < least;
      found.push_back(fmt::format("blind zone: {} {} min_range, which is {}",
                                  explanation_.length(is_near ? least - position.range_distance
                                                              : position.range_distance - least),
                                  is_near ? "nearer than" : "beyond", explanation_.length(least)));
    }
    const bool is_round = sight_.vertical_fov == round_cone;
    found.push_back(
        (is_round ? "angle: " : "level angle: ") +
        angle_against(position.angle, position.half_angle, is_round ? "cone's" : "level") +
        (sight_.fov_by_distance.empty() ? "" : " at this distance"));
    if (!is_round && sight_.vertical_fov < degrees(360)) {
      found.push_back("vertical angle: " +
                      angle_against(position.vertical_angle,
                                    {sight_.vertical_fov.count / (2 * million)}, "vertical"));
    }
    found.push_back("line: " + line_text(result));
    if (result.concealer != nullptr && !result.concealer->density) {
      found.push_back(concealer_text(*result.concealer, position));
    } else if (!result.failure || result.failure == Why::smoke) {
      append(found, thin_cover_lines(result.at));
    }
    append(lines_, found, indent);
  }

  std::string line_text(const PointResult& point) {
    if (point.blocker != nobody) {
      return fmt::format("blocked by the body of {} at {}", explanation_.name(point.blocker),
                         explanation_.position(point.blocked_at));
    }
    const Point at = point.at;
    if (sight_.los == LineOfSight::none) return "not tested";
    LineCache empty;
    const SightVerdict line = test_line(query_, at, context_.scene_query, scratch_, empty);
    if (sight_.los == LineOfSight::collision) {
      if (line.sees) return "clear";
      return "blocked by " + explanation_.blocker(query_.observer.eye(), at, query_.sight.filter);
    }
    if (line.sees) return "clear over the navmesh";
    if (line.why == Why::occluded) return "it leaves the navmesh, or ends on another storey";
    return explanation_.name(*query_.observer.on_navmesh ? explanation_.target
                                                         : explanation_.observer) +
           " is off the navmesh";
  }

  std::string concealer_text(const Volume& volume, const ConePosition& position) const {
    std::string text = fmt::format(volume.kind == VolumeKind::hiding
                                       ? fmt::runtime("hidden: the point is in '{}'")
                                       : fmt::runtime("smoke: the line passes through '{}'"),
                                   volume.name);
    if (volume.reveal.count == 0) return text;
    return text + "; " +
           explanation_.against(position.distance, volume.reveal, "its reveal distance");
  }

  // What the line passes that does not hide the point outright.
  Lines thin_cover_lines(Point at) const {
    const Point eye = query_.observer.eye();
    Lines found;
    for (const Volume& volume : context_.scene_query.volumes()) {
      if (std::ranges::count(sight_.ignores, volume.layer) > 0) continue;
      if (volume.spares(eye)) {
        found.push_back(
            fmt::format("cover: it sees out of '{}', which its eye is in", volume.name));
      } else if (volume.density && volume.covers(eye, at)) {
        const Millimetres depth = volume.depth_along(eye, at);
        found.push_back(fmt::format(
            "smoke: the line passes through {} of '{}', of density {}, which takes {} of the gain",
            explanation_.length(depth), volume.name, factor_text(*volume.density),
            factor_text(std::min(factor_one, volume.loss_over(depth)))));
      }
    }
    return found;
  }

  void add_gain(const PointResult& result, const SightResult& sample) {
    std::vector<std::string> parts;
    const auto add = [&](bool is_used, Billionths factor, const std::string& cause) {
      if (is_used) parts.push_back(fmt::format("    x {} for {}", factor_text(factor), cause));
    };
    const GainFactors& factors = result.factors;
    add(!sight_.gain_by_distance.empty(), factors.distance,
        "a distance of " + explanation_.length(result.position.distance));
    add(!sight_.gain_by_angle.empty(), factors.angle,
        "an angle of " + angle_text(result.position.angle));
    add(!sight_.gain_by_light.empty(), factors.light,
        "a light of " + factor_text(query_.light) + light_source());
    add(!sight_.gain_by_speed.empty(), factors.speed,
        "a speed of " + explanation_.speed(query_.speed));
    add(!sight_.by_stance.empty(), factors.stance, fmt::format("the stance {}", query_.stance));
    add(sample.clarity != factor_one, sample.clarity, "thin smoke");

    const auto gain_text = [](Millipoints gain) {
      return gain == instant ? "instant" : thousandths_text(gain.count) + " a second";
    };
    const std::string gain = result.failure ? "none" : gain_text(sample.gain);
    lines_.push_back("  gain: " + gain + (parts.empty() ? "" : ", from " + gain_text(sight_.gain)));
    append(lines_, parts);
  }

  std::string light_source() const {
    for (const Volume& volume : context_.scene_query.volumes(VolumeKind::light)) {
      if (volume.factor == query_.light && volume.contains(query_.target.feet())) {
        return " in '" + volume.name + "'";
      }
    }
    return "";
  }

  const ExplainContext& explanation_;
  const SightQuery& query_;
  const SightPolicy& sight_;
  const TickContext& context_;
  NavScratch& scratch_;
  Lines lines_;
};

}  // namespace

void SightAccount::on_tick(const ExplainContext& explanation, const TickContext& context) {
  if (!context.actor_table.is_active(explanation.observer)) samples_.clear();
}

void SightAccount::on_sample(const ExplainContext& explanation, const SightQuery& query,
                             const TickContext& context) {
  if (context.now + query.sight.interval <= explanation.tick) return;
  SampleWords words(explanation, query, context, scratch_);
  samples_[query.sight.policy->name] = {context.now, words.lines(), words.facts()};
}

const SightAccount::Sample* SightAccount::held_sample(const ExplainContext& explanation,
                                                      const Sight& sight) const {
  const auto sample = samples_.find(sight.policy->name);
  const bool is_held = explanation.presence_of(explanation.observer) == Presence::active &&
                       sample != samples_.end() &&
                       sample->second.tick == last_due(explanation, sight);
  return is_held ? &sample->second : nullptr;
}

std::vector<SightFacts> SightAccount::facts(const ExplainContext& explanation) const {
  std::vector<SightFacts> all;
  for (const Sight& sight : explanation.compiled().sights) {
    const Sample* sample = held_sample(explanation, sight);
    all.push_back(sample != nullptr
                      ? sample->facts
                      : SightFacts{.name = sight.policy->name, .cause = "with no sample yet"});
  }
  return all;
}

Lines SightAccount::lines(const ExplainContext& explanation) const {
  const std::vector<Sight>& sights = explanation.compiled().sights;
  if (sights.empty()) return {"sight: it has none"};
  Lines all;
  for (const Sight& sight : sights) {
    const Ticks due = last_due(explanation, sight);
    const std::string next = explanation.time(due + sight.interval);
    const Sample* sample = held_sample(explanation, sight);
    Lines found;
    if (explanation.presence_of(explanation.observer) != Presence::active) {
      found = {"does not see (disabled)"};
    } else if (sample == nullptr) {
      found = {"does not see, as it has only just started; its first sample is at " + next};
    } else {
      found = sample->lines;
      if (sight.interval.count > 1) {
        found[0] += fmt::format("; sampled {}, and next at {}", explanation.when(due), next);
      }
    }
    found[0] = fmt::format("sight {}: {}", sight.policy->name, found[0]);
    append(all, found);
  }
  return all;
}

}  // namespace sightline::inline cmd_explain
