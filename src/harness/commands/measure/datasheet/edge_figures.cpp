#include "harness/commands/measure/datasheet/edge_figures.hpp"

#include <algorithm>
#include <cmath>

#include "harness/commands/measure/probes/scouting.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_measure {
namespace {

constexpr std::size_t chain_length = 12;

// The scouted distances within a span, from the farthest in.
std::vector<double> inwards(Interval span, std::size_t stride = 1) {
  std::vector<double> values;
  const std::vector<double>& all = scouted_distances();
  for (std::size_t index = 0; index < all.size(); index += stride) {
    const double value = all[all.size() - 1 - index];
    if (value >= span.from && value <= span.to) values.push_back(value);
  }
  return values;
}

// A search that changed at once, or never, has the value that is given for that, if any.
Measured edge_figure(const std::vector<Bracket>& brackets, std::optional<double> at_once = {},
                     std::optional<double> never_changed = {}) {
  Readings middles;
  Readings ends;
  for (const Bracket& one : brackets) {
    const auto given = one.is_at_once ? at_once : (one.is_never ? never_changed : std::nullopt);
    middles.add(given.value_or(one.middle()));
    ends.add(given.value_or(one.before));
    ends.add(given.value_or(one.after));
  }
  return {middles.median(), ends.low(), ends.high()};
}

Measured whole_angle(Measured left, Measured right) {
  return {left.value + right.value, left.low + right.low, left.high + right.high};
}

double slope_between(Spot near, Spot far) {
  const Point step = as_offset(far) - as_offset(near);
  const double angle = static_cast<double>(angle_between({}, step).count) / 1000;
  return step.y * (far.elevation < 0 ? -1 : 1) < 0 ? -angle : angle;
}

}  // namespace

void EdgeFigures::add_coarse(Prober& prober, const Outline& outline) {
  using enum EdgeKind;
  const double top = std::min(outline.beyond, outline.farthest * 1.5);
  const bool is_unlimited = outline.beyond == endless;
  searches_.emplace(
      range, is_unlimited
                 ? EdgeSearch(range, std::vector{outline.farthest, outline.distance})
                 : EdgeSearch(range, {1.5 * top, outline.distance}, {top, outline.farthest}));
  if (outline.nearest > scouted_distances().front()) {
    searches_.emplace(nearest, EdgeSearch(nearest, {0.5, outline.distance},
                                          {outline.nearest / 1.6, outline.nearest}));
  }
  searches_.emplace(all_round, EdgeSearch(all_round, inwards({0, 1.6 * top})));
  for (const EdgeKind side : {left, right})
    searches_.emplace(side, EdgeSearch(side, {outline.widest, 0}, {outline.widest, 0}));
  for (const EdgeKind side : {up_near, up_far, down_near, down_far})
    searches_.emplace(side, EdgeSearch(side, {89, 0}, {89, 0}));
  const bool tells_knowledge = prober.reports(Report::state);
  if (!prober.lacks(Feature::hearing) && (tells_knowledge || prober.reports(Report::heard)))
    searches_.emplace(hearing, EdgeSearch(hearing, inwards({0, endless})));
  if (!prober.lacks(Feature::alerts) && (tells_knowledge || prober.reports(Report::alert)))
    searches_.emplace(alerts, EdgeSearch(alerts, inwards({1, endless}, 2)));
  for (auto& [kind, search] : searches_) search.add_passes(prober, outline, {outline.rate});
}

void EdgeFigures::add_finer(Prober& prober, const Outline& outline) {
  using enum EdgeKind;
  if (!outline.unsee.empty() && outline.unsee.high() < endless) {
    const std::map<EdgeKind, Bracket> edges = known(outline);
    const double seen = edges.at(range).after;
    if (!edges.at(range).is_at_once) {
      searches_.emplace(
          range_once_seen,
          EdgeSearch(range_once_seen, {outline.distance, std::min(900.0, 20 * seen)},
                     {std::max(outline.distance, 0.9 * seen), std::min(900.0, 2.5 * seen)}));
    }
    for (const auto& [kind, first] : {std::pair(left_once_seen, left), {right_once_seen, right}})
      searches_.emplace(kind, EdgeSearch(kind, {0, 180}, {0.8 * edges.at(first).after, 180}));
  }
  for (auto& [kind, search] : searches_) search.add_passes(prober, outline, {outline.rate});
}

void EdgeFigures::add_finest(Prober& prober, const Outline& outline,
                             const std::vector<FrameRate>& rates) {
  const std::map<EdgeKind, Bracket> edges = known(outline);
  const auto alerts = edges.find(EdgeKind::alerts);
  if (alerts != edges.end() && !alerts->second.is_never && !alerts->second.is_at_once) {
    std::vector<double> allies;
    for (std::size_t place = 1; place <= chain_length; ++place)
      allies.push_back(0.8 * alerts->second.after * static_cast<double>(place));
    for (const FrameRate rate : rates)
      chains_.push_back(prober.add(outline.probe_with_allies(allies, 30), rate));
  }
  for (auto& [kind, search] : searches_) search.add_passes(prober, outline, rates);
}

std::map<EdgeKind, Bracket> EdgeFigures::known(const Outline& outline) const {
  std::map<EdgeKind, Bracket> edges;
  for (const auto& [kind, search] : searches_) {
    std::vector<Bracket> found = search.brackets(outline.rate, outline.unsee.median());
    std::ranges::sort(found, {}, &Bracket::middle);
    Bracket& edge = edges[kind] = found[found.size() / 2];
    edge.before = std::max(edge.before, found.back().before);
    edge.after = std::min(edge.after, found.front().after);
  }
  return edges;
}

void EdgeFigures::fill_height(RateFigures& column, const Outline& outline, bool is_up) const {
  const EdgeKind near_kind = is_up ? EdgeKind::up_near : EdgeKind::down_near;
  const EdgeKind far_kind = is_up ? EdgeKind::up_far : EdgeKind::down_far;
  const Measured near = edge_figure(searches_.at(near_kind).brackets(column.rate, 0), 90);
  const Measured far = edge_figure(searches_.at(far_kind).brackets(column.rate, 0), 90);
  const auto slope = [&](double near_angle, double far_angle) {
    return slope_between(edge_spot(near_kind, near_angle, outline),
                         edge_spot(far_kind, std::max(far_angle, 0.001), outline));
  };
  const auto height = [&](double angle) {
    return static_cast<double>(as_offset({outline.distance, 0, angle}).y) / million;
  };
  const double near_distance = edge_spot(near_kind, 0, outline).distance;
  const bool is_sensed = column.figures.at(FigureName::all_round).value > near_distance;
  const FigureName angle_name = is_up ? FigureName::up : FigureName::down;
  if (far.value == 90 || (near.value == 90 && is_sensed)) {
    column.figures[angle_name] = far;
  } else if (near.value == 90 || std::abs(slope(near.value, far.value)) < 1.5) {
    column.figures[is_up ? FigureName::above : FigureName::below] = {
        height(far.value), height(far.low), height(far.high)};
  } else {
    Readings slopes;
    for (const double near_angle : {near.low, near.value, near.high}) {
      for (const double far_angle : {far.low, far.value, far.high})
        slopes.add(slope(near_angle, far_angle));
    }
    column.figures[angle_name] = {slope(near.value, far.value), slopes.low(), slopes.high()};
  }
}

void EdgeFigures::fill(RateFigures& column, const Outline& outline, double unsee) const {
  const auto figure = [&](EdgeKind kind, std::optional<double> at_once = {},
                          std::optional<double> never_changed = {}) {
    return edge_figure(searches_.at(kind).brackets(column.rate, unsee), at_once, never_changed);
  };
  std::map<FigureName, Measured>& figures = column.figures;
  const auto past_all = outline.beyond == endless ? std::optional(endless) : std::nullopt;
  figures[FigureName::range] = figure(EdgeKind::range, past_all, 0);
  figures[FigureName::nearest] =
      searches_.contains(EdgeKind::nearest) ? figure(EdgeKind::nearest, 0) : Measured{};
  figures[FigureName::all_round] = figure(EdgeKind::all_round, past_all, 0);
  const Measured left = figure(EdgeKind::left);
  const Measured right = figure(EdgeKind::right);
  figures[FigureName::fov] = whole_angle(left, right);
  figures[FigureName::off_centre] = {(right.value - left.value) / 2, (right.low - left.high) / 2,
                                     (right.high - left.low) / 2};
  fill_height(column, outline, true);
  fill_height(column, outline, false);
  if (searches_.contains(EdgeKind::range_once_seen) && unsee < endless)
    figures[FigureName::range_once_seen] = figure(EdgeKind::range_once_seen, {}, endless);
  if (searches_.contains(EdgeKind::left_once_seen) && unsee < endless) {
    figures[FigureName::fov_once_seen] =
        whole_angle(figure(EdgeKind::left_once_seen), figure(EdgeKind::right_once_seen));
  }
  if (searches_.contains(EdgeKind::hearing))
    figures[FigureName::hearing] = figure(EdgeKind::hearing, endless, 0);
  if (searches_.contains(EdgeKind::alerts))
    figures[FigureName::alerts] = figure(EdgeKind::alerts, endless, 0);
  for (const Trial* chain : chains_) {
    if (chain->rate != column.rate) continue;
    const std::size_t told = chain->response->allies_told;
    const double hops = told == chain_length ? endless : static_cast<double>(told);
    figures[FigureName::alert_hops] = {hops, hops, hops};
  }
}

}  // namespace sightline::inline cmd_measure
