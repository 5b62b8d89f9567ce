// Values of a policy that defeat each other.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/lint/checks.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_lint {
namespace {

std::string meter_text(Millipoints value) {
  return decimal_text(value.count, 3);
}

class ArchetypeLint {
 public:
  ArchetypeLint(const Field& field, const Archetype& archetype, TickRate rate, Warnings& warnings)
      : field_(field), archetype_(archetype), rate_(rate), warnings_(warnings) {}

  void run() const {
    for (const SightPolicy& sight : archetype_.sights) {
      check_hysteresis(sight);
      check_sampling(sight);
      check_gain(sight);
    }
    check_suspicion_comes_first();
    if (archetype_.hearing) check_noise_can_stir(*archetype_.hearing);
    if (archetype_.alerts) check_alerts_arrive(*archetype_.alerts);
  }

 private:
  Field sight_field(const SightPolicy& sight) const {
    return field_.require("sight").require(sight.name);
  }

  bool meter_lingers() const {
    return archetype_.meter.decay != instant || archetype_.meter.decay_delay.count > 0;
  }

  void check_hysteresis(const SightPolicy& sight) const {
    const ReleasePolicy& release = archetype_.release;
    if (release.delay.count > 0 || (release.threshold < full_meter && meter_lingers())) return;
    // The lose cone of this sight, or of one that holds it, keeps a target that steps over the
    // edge.
    const auto band_ahead = [&](const SightPolicy& other) {
      return (other.lose_range - other.range_offset() - (sight.range - sight.range_offset())).count;
    };
    const auto any_keeps = [&](const auto& is_wider) {
      return std::any_of(
          archetype_.sights.begin(), archetype_.sights.end(), [&](const SightPolicy& other) {
            return (&other == &sight || other.lose_while == LoseWhile::detected) &&
                   band_ahead(other) >= 0 && other.lose_fov >= sight.fov && is_wider(other);
          });
    };
    std::vector<std::string_view> bare;
    if (!any_keeps([&](const SightPolicy& other) { return band_ahead(other) > 0; })) {
      bare.emplace_back("range");
    }
    if (sight.fov < degrees(360) &&
        !any_keeps([&](const SightPolicy& other) { return other.lose_fov > sight.fov; })) {
      bare.emplace_back("fov");
    }
    if (bare.empty()) return;
    const Field keys = sight_field(sight);
    warnings_.push_back(
        {Lint::no_hysteresis, keys.find(bare.front()).value_or(keys).place(),
         fmt::format("'{}' loses a target at the same {} at which sight '{}' gains it, and at "
                     "once, so one on the edge flickers between detected and lost",
                     archetype_.name, join_words(bare, " and "), sight.name),
         fmt::format("set release.delay, or a wider lose_{}", join_words(bare, " and lose_"))});
  }

  void check_sampling(const SightPolicy& sight) const {
    const AcquirePolicy& acquire = archetype_.acquire;
    const Ticks interval = sight.interval_ticks(rate_);
    if (acquire.delay.count == 0 || acquire.samples > 1) return;
    // The verdict of one sample feeds the meter on every tick until the next.
    const std::int64_t ticks_to_fill =
        sight.gain == instant || sight.gain.count == 0
            ? 1
            : divide_up(acquire.threshold.count * rate_.per_second, sight.gain.count);
    if (rate_.ticks_up(acquire.delay) + Ticks{std::max<std::int64_t>(ticks_to_fill, 1)} >
        interval) {
      return;
    }
    warnings_.push_back(
        {Lint::lucky_sample, sight_field(sight).require("interval").place(),
         fmt::format("a sample is held for {}, longer than the acquire.delay of {}, so a glimpse "
                     "of any length detects if a sample falls on it",
                     time_text(interval, rate_), time_text(acquire.delay)),
         "set acquire.samples to 2, or make the interval no longer than the delay"});
  }

  void check_gain(const SightPolicy& sight) const {
    const auto fills = [](const SightPolicy& any) { return any.gain.count > 0; };
    if (std::any_of(archetype_.sights.begin(), archetype_.sights.end(), fills)) return;
    const Millipoints most = archetype_.hearing ? archetype_.hearing->cap : Millipoints{};
    if (archetype_.acquire.threshold <= most) return;
    warnings_.push_back(
        {Lint::unreachable_threshold, sight_field(sight).require("gain").place(),
         fmt::format("no sight of '{}' fills the meter, so seeing never brings it to the "
                     "acquire.threshold of {}",
                     archetype_.name, meter_text(archetype_.acquire.threshold)),
         "give the sight a gain above 0"});
  }

  void check_suspicion_comes_first() const {
    const Millipoints suspicious = archetype_.meter.suspicious;
    const AcquirePolicy& acquire = archetype_.acquire;
    if (suspicious <= acquire.threshold || acquire.delay.count > 0 || archetype_.sights.empty()) {
      return;
    }
    warn_of_suspicion(fmt::format("a target in sight is detected at {}, before it is suspicious",
                                  meter_text(acquire.threshold)),
                      "lower meter.suspicious below acquire.threshold");
  }

  void check_noise_can_stir(const HearingPolicy& hearing) const {
    const Millipoints suspicious = archetype_.meter.suspicious;
    std::optional<Millipoints> loudest;
    for (const Ring& ring : hearing.rings) {
      if (!ring.acquires) loudest = std::max(loudest.value_or(ring.amount), ring.amount);
    }
    if (!loudest) return;
    if (hearing.cap < suspicious) {
      warn_of_suspicion(fmt::format("noise lifts the meter no higher than the hearing.cap of {}",
                                    meter_text(hearing.cap)),
                        "raise hearing.cap, or lower meter.suspicious");
    } else if (*loudest < suspicious && (loudest->count == 0 || !meter_lingers())) {
      warn_of_suspicion(
          fmt::format("a noise adds at most {}, and noises do not add up", meter_text(*loudest)),
          "raise a ring's amount, or give the meter a decay");
    }
  }

  void warn_of_suspicion(const std::string& reason, std::string fix) const {
    warnings_.push_back({Lint::unreachable_threshold,
                         field_.require("meter").require("suspicious").place(),
                         fmt::format("suspicion starts at {}, but {}",
                                     meter_text(archetype_.meter.suspicious), reason),
                         std::move(fix)});
  }

  void check_alerts_arrive(const AlertPolicy& alerts) const {
    const Ticks on_the_way = std::max(rate_.ticks_up(alerts.delay), Ticks{1});
    if (on_the_way < rate_.ticks_up(alerts.expiry)) return;
    warnings_.push_back(
        {Lint::stale_alert, field_.require("alerts").require("expiry").place(),
         fmt::format("an alert is {} on the way and expires {} after the observation, so none "
                     "ever arrives",
                     time_text(on_the_way, rate_), time_text(alerts.expiry)),
         "make expiry longer than delay"});
  }

  const Field& field_;
  const Archetype& archetype_;
  TickRate rate_;
  Warnings& warnings_;
};

}  // namespace

void lint_tuning(const Field& field, const Policy& policy, Warnings& warnings) {
  for (const Archetype& archetype : policy.archetypes) {
    const Field entry = field.require("archetypes").require(archetype.name);
    ArchetypeLint(entry, archetype, policy.tick_rate, warnings).run();
  }
}

}  // namespace sightline::inline cmd_lint
