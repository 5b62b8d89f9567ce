#include "harness/commands/measure/measurement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/measure/datasheet/edge_figures.hpp"
#include "harness/commands/measure/probes/scouting.hpp"
#include "harness/commands/measure/relations/detection_odds.hpp"
#include "harness/commands/measure/relations/poll_drift.hpp"
#include "harness/commands/measure/relations/relation_trials.hpp"

namespace sightline::inline cmd_measure {
namespace {

// Few frames make the rounds cheap, and show a budget for each frame most plainly.
FrameRate usual_rate(const std::vector<FrameRate>& rates) {
  return *std::ranges::min_element(rates, {}, [](FrameRate rate) {
    if (rate.kind != FrameRate::Kind::steady) return frame_length(rate) * 1e6;
    return static_cast<double>(rate.fps < 24 ? 20'000 - rate.fps : rate.fps);
  });
}

Measurement explain_blindness(const Prober& prober, const FirstLook& look) {
  Measurement result{.why_no_sheet = "the guard noticed no target from 0.6 m to 600 m ahead"};
  if (!prober.reports(Report::sight) && !prober.reports(Report::state))
    return {.why_no_sheet = "the game reports neither 'sight' nor 'state'"};
  for (const Trial* other : look.by_bearing()) {
    if (other->response->first_notice() == endless) continue;
    result.why_no_sheet = fmt::format(
        "the guard noticed no target ahead, but one {:.0f} degrees to the right; are the project's "
        "'space' and the adapter's yaw right?",
        other->probe.stays[0].spot.bearing);
  }
  const Trial& blind = *look.by_facing()[0];
  for (const Trial* other : look.by_facing()) {
    const Response* usual = &*other->response;
    const auto all = find_departures({&usual, 1}, *blind.response, blind.probe, {}, 1);
    if (all.empty()) continue;
    const std::string text =
        fmt::format("unless the scene is turned by {} degrees, {}", other->probe.facing,
                    departure_text(all.front(), blind.probe));
    result.relations = {
        {Relation::turned, RelationFinding{text, blind.probe, {blind.rate}, all.front()}}};
  }
  return result;
}

// Takes in the guard's period, and returns by how much his answers may vary for it.
double learn_period(const std::vector<Blinks>& by_rate, Outline& outline) {
  double spread = 0;
  for (const Blinks& answers : by_rate) {
    if (answers.trial().rate != outline.rate) continue;
    outline.period = answers.period().value_or(0);
    spread = std::max(outline.period, answers.spread());
  }
  const double explained = outline.period + 2 * frame_length(outline.rate) + 0.02;
  for (const Readings* times : {&outline.detect, &outline.lose, &outline.calm}) {
    if (times->spread() > explained) outline.is_random = true;
  }
  return std::max(spread, outline.detect.spread());
}

// The third and fourth round.
Measurement measure_outlined(Prober& prober, const MeasureRequest& request, Outline& outline,
                             EdgeFigures& edges) {
  const Landmarks marks(outline, edges.known(outline));
  edges.add_finer(prober, outline);
  Trials blinking;
  for (const FrameRate rate : request.rates) {
    const std::optional<Probe> probe = Blinks::probe(outline);
    if (probe && rate.kind == FrameRate::Kind::steady) blinking.push_back(prober.add(*probe, rate));
  }
  RelationTrials relations(prober, outline, marks, request.rates);
  if (!prober.play_round()) return {};

  std::vector<Blinks> blinks;
  for (const Trial* trial : blinking) blinks.emplace_back(*trial, outline.steadiest());
  relations.add_repeats(prober, learn_period(blinks, outline));
  edges.add_finest(prober, outline, request.rates);
  std::vector<TimeFigures> times;
  times.reserve(request.rates.size());
  for (const FrameRate rate : request.rates) times.emplace_back(prober, outline, marks, rate);
  std::vector<RequirementTrials> promises;
  promises.reserve(request.requirements.size());
  for (const Requirement& one : request.requirements)
    promises.emplace_back(one, prober, outline, marks, request.rates);
  const DetectionOdds odds(prober, outline, request.rates);
  if (!prober.play_round()) return {};

  Datasheet sheet{prober.subject().archetype, outline.distance, outline.is_random};
  for (std::size_t index = 0; index < times.size(); ++index) {
    RateFigures& column = sheet.rates.emplace_back(RateFigures{request.rates[index]});
    edges.fill(column, outline, times[index].unsee(outline));
    times[index].fill(column, outline);
    for (const Blinks& answers : blinks) {
      if (answers.trial().rate == column.rate)
        column.figures[FigureName::period] = period_figure(answers);
    }
  }
  Measurement result{.sheet = sheet, .relations = relations.results()};
  for (RelationResult& one : result.relations) {
    if (one.relation == Relation::frame_rate && !one.finding) one.finding = odds.finding();
  }
  result.relations.push_back(judge_poll_drift(blinks, outline.steadiest()));
  for (const RequirementTrials& one : promises)
    result.requirements.push_back(one.judge(sheet, outline));
  if (prober.reports(Report::sight) && !outline.tells_sight) result.silent.push_back(Report::sight);
  if (prober.reports(Report::state) && !outline.tells_detection)
    result.silent.push_back(Report::state);
  return result;
}

}  // namespace

Measurement measure_game(Prober& prober, const MeasureRequest& request) {
  const FirstLook look(prober, usual_rate(request.rates));
  if (!prober.play_round()) return {};
  std::optional<Outline> outline = look.outline(request.distance);
  if (!outline) return explain_blindness(prober, look);

  const FirstTimings timings(prober, *outline);
  EdgeFigures edges;
  edges.add_coarse(prober, *outline);
  if (!prober.play_round()) return {};
  timings.complete(*outline);
  return measure_outlined(prober, request, *outline, edges);
}

}  // namespace sightline::inline cmd_measure
