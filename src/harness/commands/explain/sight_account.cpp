#include "harness/commands/explain/sight_account.hpp"

#include <fmt/format.h>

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

// Puts one sample into words. Every verdict and measurement is the runtime's.
class SampleWords {
 public:
  SampleWords(const ExplainContext& inquiry, const SightQuery& look, const TickContext& stage,
              NavScratch& scratch)
      : inquiry_(inquiry),
        look_(look),
        sight_(*look.sight.policy),
        stage_(stage),
        scratch_(scratch) {}

  Lines lines() {
    const SightVerdict verdict = evaluate_sight(look_, stage_.scene_query, scratch_).verdict;
    lines_ = {verdict.sees ? "sees" : fmt::format("does not see ({})", word(verdict.why))};
    if (look_.absent) return lines_;
    add_conditions();
    const Quota quota = quota_of(look_);
    if (look_.target.shape->points.size() == 1) {
      add_point(examine(0), "  ");
    } else {
      add_points(quota);
    }
    if (verdict.sees || verdict.why == Why::faint) add_gain(examine(verdict.point));
    return lines_;
  }

 private:
  PointResult examine(std::uint32_t point) {
    return evaluate_point(look_, point, stage_.scene_query, scratch_);
  }

  void add_conditions() {
    if (!holds_at(sight_.when, look_.alertness)) {
      lines_.push_back(
          fmt::format("  when: it works while the observer is {}, and the observer is {}",
                      join_words(sight_.when, " or "), word(look_.alertness)));
    }
    if (sight_.min_speed.count > 0) {
      const Space space = inquiry_.scenario.space;
      lines_.push_back(
          fmt::format("  speed: {}, and the gate is {}; it opens at {} and shuts below {}",
                      inquiry_.speed(inquiry_.state_of(inquiry_.target).speed),
                      look_.gate_open ? "open" : "shut", speed_text(sight_.min_speed, space),
                      speed_text(sight_.lose_speed, space)));
    }
    if (look_.widened) {
      lines_.push_back(fmt::format("  lose_range and lose_fov apply, as the target was {}",
                                   word(sight_.lose_while)));
    }
    if (sight_.apex_behind.count > 0) {
      lines_.push_back("  angles are taken from the apex at " + inquiry_.position(apex_of(look_)));
    }
  }

  void add_points(const Quota& quota) {
    const std::size_t tally = lines_.size();
    lines_.emplace_back();
    std::int64_t passes = 0;
    for (std::uint32_t point = quota.first; point < quota.end; ++point) {
      const PointResult exam = examine(point);
      passes += exam.failure ? 0 : 1;
      lines_.push_back(
          fmt::format("  point {} at {}: {}", point + 1, inquiry_.position(exam.at),
                      exam.failure ? fmt::format("fails ({})", word(*exam.failure)) : "passes"));
      add_point(exam, "    ");
    }
    lines_[tally] = fmt::format("  points: {} of {} pass, and it needs {}", passes,
                                quota.end - quota.first, quota.needed);
  }

  void add_point(const PointResult& exam, const std::string& indent) {
    const Placing& placing = exam.placing;
    Lines found{"distance: " + inquiry_.against(placing.distance, placing.range, "the range")};
    if (sight_.min_range.count > 0) {
      const Millimetres least{divide_up(sight_.min_range.count, thousand)};
      const bool is_near = placing.distance < least;
      found.push_back(fmt::format(
          "blind zone: {} {} min_range, which is {}",
          inquiry_.length(is_near ? least - placing.distance : placing.distance - least),
          is_near ? "nearer than" : "beyond", inquiry_.length(least)));
    }
    const bool is_round = sight_.vertical_fov == round_cone;
    found.push_back(
        (is_round ? "angle: " : "level angle: ") +
        angle_against(placing.angle, placing.half_angle, is_round ? "cone's" : "level") +
        (sight_.fov_by_distance.empty() ? "" : " at this distance"));
    if (!is_round && sight_.vertical_fov < degrees(360)) {
      found.push_back("vertical angle: " +
                      angle_against(placing.vertical_angle,
                                    {sight_.vertical_fov.count / (2 * million)}, "vertical"));
    }
    found.push_back("line: " + line_text(exam.at));
    if (exam.concealer != nullptr) found.push_back(concealer_text(*exam.concealer, placing));
    append(lines_, found, indent);
  }

  std::string line_text(Point at) {
    if (sight_.los == LineOfSight::none) return "not tested";
    LineMemo none;
    const SightVerdict line = test_line(look_, at, stage_.scene_query, none, scratch_);
    if (sight_.los == LineOfSight::collision) {
      if (line.sees) return "clear";
      return "blocked by " + inquiry_.blocker(look_.observer.eye(), at, look_.sight.filter);
    }
    if (line.sees) return "clear over the navmesh";
    if (line.why == Why::occluded) return "it leaves the navmesh, or ends on another storey";
    return inquiry_.name(*look_.observer.on_navmesh ? inquiry_.target : inquiry_.observer) +
           " is off the navmesh";
  }

  std::string concealer_text(const Volume& volume, const Placing& placing) const {
    std::string text = fmt::format(volume.kind == VolumeKind::hiding
                                       ? fmt::runtime("hidden: the point is in '{}'")
                                       : fmt::runtime("smoke: the line passes through '{}'"),
                                   volume.name);
    if (volume.reveal.count == 0) return text;
    return text + "; " + inquiry_.against(placing.distance, volume.reveal, "its reveal distance");
  }

  void add_gain(const PointResult& exam) {
    std::vector<std::string> parts;
    const auto add = [&](bool is_used, Billionths factor, const std::string& cause) {
      if (is_used) parts.push_back(fmt::format("    x {} for {}", factor_text(factor), cause));
    };
    const GainFactors& factors = exam.factors;
    add(!sight_.gain_by_distance.empty(), factors.distance,
        "a distance of " + inquiry_.length(exam.placing.distance));
    add(!sight_.gain_by_angle.empty(), factors.angle,
        "an angle of " + angle_text(exam.placing.angle));
    add(!sight_.gain_by_light.empty(), factors.light,
        "a light of " + factor_text(look_.light) + light_source());
    add(!sight_.gain_by_speed.empty(), factors.speed, "a speed of " + inquiry_.speed(look_.speed));
    add(!sight_.by_stance.empty(), factors.stance, fmt::format("the stance {}", look_.stance));

    const auto gain_text = [](Millipoints gain) {
      return gain == instant ? "instant" : thousandths_text(gain.count) + " a second";
    };
    const std::string gain = exam.failure ? "none" : gain_text(exam.gain);
    lines_.push_back("  gain: " + gain + (parts.empty() ? "" : ", from " + gain_text(sight_.gain)));
    append(lines_, parts);
  }

  std::string light_source() const {
    for (const Volume& volume : stage_.scene_query.volumes(VolumeKind::light)) {
      if (volume.factor == look_.light && volume.contains(look_.target.feet())) {
        return " in '" + volume.name + "'";
      }
    }
    return "";
  }

  const ExplainContext& inquiry_;
  const SightQuery& look_;
  const SightPolicy& sight_;
  const TickContext& stage_;
  NavScratch& scratch_;
  Lines lines_;
};

}  // namespace

void SightAccount::on_stage(const ExplainContext& inquiry, const TickContext& stage) {
  if (!stage.cast.is_active(inquiry.observer)) samples_.clear();
}

void SightAccount::on_look(const ExplainContext& inquiry, const SightQuery& look,
                           const TickContext& stage) {
  if (stage.now + look.sight.interval <= inquiry.tick) return;
  samples_[look.sight.policy->name] = {stage.now,
                                       SampleWords(inquiry, look, stage, scratch_).lines()};
}

Lines SightAccount::lines(const ExplainContext& inquiry) const {
  const std::vector<Sight>& sights = inquiry.role().sights;
  if (sights.empty()) return {"sight: it has none"};
  Lines all;
  for (const Sight& sight : sights) {
    const Ticks due = inquiry.tick - Ticks{inquiry.tick.count % sight.interval.count};
    const std::string next = inquiry.time(due + sight.interval);
    const auto sample = samples_.find(sight.policy->name);
    Lines found;
    if (inquiry.presence_of(inquiry.observer) != Presence::active) {
      found = {"does not see (disabled)"};
    } else if (sample == samples_.end() || sample->second.tick != due) {
      found = {"does not see, as it has only just started; its first sample is at " + next};
    } else {
      found = sample->second.lines;
      if (sight.interval.count > 1) {
        found[0] += fmt::format("; sampled {}, and next at {}", inquiry.when(due), next);
      }
    }
    found[0] = fmt::format("sight {}: {}", sight.policy->name, found[0]);
    append(all, found);
  }
  return all;
}

}  // namespace sightline::inline cmd_explain
