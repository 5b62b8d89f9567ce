#include "harness/commands/measure/datasheet/requirement_trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace sightline::inline cmd_measure {
namespace {

double in_metres(Micrometres length) {
  return static_cast<double>(length.count) / million;
}

double in_seconds(Nanoseconds time) {
  return static_cast<double>(time.count) / billion;
}

}  // namespace

RequirementTrials::RequirementTrials(Requirement requirement, Prober& prober,
                                     const Outline& outline, const Landmarks& marks,
                                     const std::vector<FrameRate>& rates)
    : requirement_(std::move(requirement)) {
  if (requirement_.promise != Promise::never_detects_under) return;
  const DetectionScope& scope = requirement_.scope;
  const double least = scope.beyond ? in_metres(*scope.beyond) * 1.01 + 0.01 : 0;
  std::vector<Entrance> entrances{Entrance::plain};
  if (scope.noise && !prober.lacks(Feature::hearing)) entrances.push_back(Entrance::noisy);
  if (scope.reacquisition && outline.lose.high() < endless) entrances.push_back(Entrance::again);
  for (const double distance :
       std::set{std::max(least, outline.nearest), std::max(least, outline.distance),
                std::max(least, marks.far.distance)}) {
    for (const FrameRate rate : rates) {
      for (const Entrance entrance : entrances) {
        const Probe probe = entrance_probe(outline, entrance, std::min(distance, 5000.0), rate);
        const int count = outline.period > 0 || outline.is_random ? 10 : 3;
        for (const Trial* trial : prober.add_all(outline.takes(probe, count), rate))
          trials_.emplace_back(entrance, trial);
      }
    }
  }
}

RequirementTrials::Margin RequirementTrials::detection_margin(FrameRate rate,
                                                              const Outline& outline) const {
  constexpr std::array<std::string_view, 3> how{"", " who makes noises", " whom it has just lost"};
  Margin least{.text = "detects nobody so far off"};
  for (const auto& [entrance, trial] : trials_) {
    const double time = time_to_detect(*trial, outline).value_or(endless);
    const double amount = time - in_seconds(requirement_.time);
    if (trial->rate != rate || amount >= least.amount) continue;
    least = {amount, fmt::format("detects after {:.3f} s a target {} away{}", time,
                                 value_text(FigureName::range, trial->probe.stays[0].spot.distance),
                                 how[static_cast<std::size_t>(entrance)])};
  }
  return least;
}

RequirementTrials::Margin RequirementTrials::margin(const RateFigures& column,
                                                    const Outline& outline) const {
  using enum FigureName;
  const double time = in_seconds(requirement_.time);
  if (requirement_.promise == Promise::never_detects_under)
    return detection_margin(column.rate, outline);
  if (requirement_.promise == Promise::survives_cover) {
    const Measured* figure = column.find(cover) ? column.find(cover) : column.find(lose);
    return figure ? Margin{figure->low - time, figure_text(cover, figure->low)} : Margin{};
  }
  if (requirement_.promise == Promise::calm_within) {
    const Measured* figure = column.find(calm);
    if (!figure || (figure->high == endless && time > longest_watch)) return {};
    return {time - figure->high,
            figure->high == endless ? "does not calm down" : figure_text(calm, figure->high)};
  }
  const Measured* reach = column.find(alerts);
  if (!reach) return {};
  const double hops = column.find(alert_hops) ? std::max(1.0, column.find(alert_hops)->high) : 1;
  // An ally was told at `low`, so a promise of just the true range is kept.
  const double amount = in_metres(requirement_.reach) - (reach->low == 0 ? 0 : reach->low * hops);
  const std::string relays = hops > 1 ? ", and " + figure_text(alert_hops, hops) : "";
  return {amount, figure_text(alerts, reach->value) + relays};
}

RequirementResult RequirementTrials::judge(const Datasheet& sheet, const Outline& outline) const {
  RequirementResult result{requirement_};
  if (!outline.tells_detection && requirement_.promise != Promise::alerts_stay_within) {
    result.why_not_checked = "the game reported no state that counts as detected";
    return result;
  }
  double least = endless;
  for (const RateFigures& column : sheet.rates) {
    const Margin found = margin(column, outline);
    if (found.text.empty()) result.why_not_checked = "its figure could not be measured";
    // Times are printed to about a millisecond.
    if (found.amount < -0.0015) result.broken_at.push_back(column.rate);
    if (found.amount < least || result.worst.empty()) result.worst = found.text;
    least = std::min(least, found.amount);
  }
  if (!result.broken_at.empty()) result.why_not_checked.clear();
  return result;
}

}  // namespace sightline::inline cmd_measure
