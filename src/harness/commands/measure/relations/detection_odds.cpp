#include "harness/commands/measure/relations/detection_odds.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline cmd_measure {
namespace {

// With equal odds, the share of pairs that one rate wins has a deviation of 0.046 round a half. So
// chance reaches this about once in 100,000 runs.
constexpr int odds_takes = 80;
constexpr double telling_share = 0.705;

}  // namespace

DetectionOdds::DetectionOdds(Prober& prober, const Outline& outline,
                             const std::vector<FrameRate>& rates)
    : signal_(outline.strongest()) {
  const FrameRate fastest = *std::ranges::max_element(rates, {}, &FrameRate::fps);
  if (!outline.is_random || outline.detect.spread() < 0.15 || fastest.fps <= outline.rate.fps)
    return;
  const Probe probe = outline.probe({{outline.home(), outline.detect.finite_high() + 1}});
  usual_ = prober.add_all(outline.takes(probe, odds_takes), outline.rate);
  fastest_ = prober.add_all(outline.takes(probe, odds_takes), fastest);
}

double DetectionOdds::time_of(const Trial* trial) const {
  return std::min(trial->response->first_on(signal_), trial->probe.stays[0].length);
}

std::optional<RelationFinding> DetectionOdds::finding() const {
  if (usual_.empty()) return std::nullopt;
  const double frame = frame_length(usual_[0]->rate);
  Readings usual;
  Readings fastest;
  for (const Trial* trial : usual_) usual.add(time_of(trial));
  for (const Trial* trial : fastest_) fastest.add(time_of(trial));
  const bool is_sooner = fastest.median() < usual.median();
  double wins = 0;
  for (const double slow : (is_sooner ? usual : fastest).values) {
    for (const double quick : (is_sooner ? fastest : usual).values)
      wins += slow > 1.04 * quick + 2 * frame ? 1 : 0;
  }
  if (wins < telling_share * odds_takes * odds_takes) return std::nullopt;

  const auto span_of = [&](std::size_t take) {
    const double one = time_of(usual_[take]);
    const double other = time_of(fastest_[take]);
    return is_sooner ? Interval{other, one} : Interval{one, other};
  };
  std::size_t plainest = 0;
  for (std::size_t take = 0; take < usual_.size(); ++take) {
    if (span_of(take).length() > span_of(plainest).length()) plainest = take;
  }
  const Trial& shown = *fastest_[plainest];
  return RelationFinding{
      fmt::format("the guard detects half of all targets within {:.2f} s at {} fps, but within "
                  "{:.2f} s at {} fps",
                  usual.median(), to_string(usual_[0]->rate), fastest.median(),
                  to_string(shown.rate)),
      shown.probe,
      {usual_[0]->rate, shown.rate},
      {0, signal_, is_sooner, span_of(plainest)}};
}

}  // namespace sightline::inline cmd_measure
