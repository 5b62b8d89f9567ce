// Where the scene is, how the guard came there, and who else is about.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/commands/measure/relations/comparisons.hpp"

namespace sightline::inline cmd_measure {
namespace {

void add_turns_and_moves(ComparisonPlan& plan) {
  // A view across each engine's seam between 180 and -180 degrees, or 360 and 0, is among them.
  for (const double facing : {90, 180, -90}) {
    plan.add_to_all(Relation::turned, fmt::format("with the scene turned by {} degrees", facing),
                    [&](Probe& probe) { probe.facing = facing; });
  }
  for (const double facing : {45, 163, -112, 341}) {
    for (const Tour& tour : plan.tours.sight) {
      plan.add(Relation::turned, fmt::format("with the scene turned by {} degrees", facing), tour)
          .changed.facing = facing;
    }
  }
  for (const double facing : {90, 180, -90, 45, 163, -112, 341, 22, 125, -140, -55, 200}) {
    plan.add(Relation::turned, fmt::format("with the scene turned by {} degrees", facing),
             plan.tours.survey)
        .changed.facing = facing;
  }
  for (const Spot place : {Spot{50, 53.1301}, Spot{850, -151.9275}, Spot{250, -73.7398}}) {
    plan.add_to_all(Relation::moved, fmt::format("with the scene moved by {} m", place.distance),
                    [&](Probe& probe) { probe.place = place; });
  }
  for (const double height : {32, -24}) {
    plan.add_to_all(
        Relation::lifted,
        fmt::format("with the scene {} m {}", std::abs(height), height > 0 ? "higher" : "lower"),
        [&](Probe& probe) { probe.place = {std::abs(height), 0, height > 0 ? 90.0 : -90.0}; });
  }
}

// A head may lag behind the body, so he stands for a while before the target comes.
void add_arrival(ComparisonPlan& plan, Relation relation, const std::string& change,
                 Arrival arrival) {
  for (const Tour& tour : plan.tours.all) {
    if (tour->probe.stays[0].spot.elevation != 0) continue;
    Probe& probe = plan.add(relation, change, tour).changed;
    probe.arrival = arrival;
    probe.lead[0].length += arrival.length + 3;
  }
}

// The target stands still, so what the game has cached of him must still be dropped.
void add_moving_guard(ComparisonPlan& plan, Relation relation, const std::string& change,
                      Mover mover, Spot outside) {
  const Outline& outline = plan.outline;
  if (!outline.sees_the_still) return;
  const double settle = 3;
  const Tour usual =
      tour_of({.lead = {{outside, 1}},
               .stays = {{outline.home(), outline.hold(outline.rate) + settle},
                         {outside, std::min(outline.until_lost(outline.rate), 30.0) + settle}}});
  // A head that lags may see more on its way, but must end where the body looks.
  plan.add(relation, change, usual,
           {.times = Judging::Times::outcomes, .signals = {outline.steadiest()}})
      .changed.mover = mover;
}

void add_crowds(ComparisonPlan& plan) {
  const double distance = std::max(300.0, plan.outline.away().distance);
  for (const bool comes_first : {true, false}) {
    for (const Tour& tour : plan.tours.all) {
      if (tour != plan.tours.ahead && !tour->probe.stays[0].noise && tour != plan.tours.ally)
        continue;
      // They may be told, and keep the guard on his toes for longer.
      plan.add(Relation::crowd, "with 120 guards far off", tour, {Judging::Times::onsets})
          .changed.crowd = {120, distance, comes_first};
    }
  }
}

}  // namespace

void add_place_comparisons(ComparisonPlan& plan) {
  using enum Relation;
  const Outline& outline = plan.outline;
  add_turns_and_moves(plan);
  const double reach = plan.marks.far.distance;
  add_arrival(plan, walked_there, "once the guard has run to his place",
              {{2 * reach + 10, -70}, 0, 4});
  add_arrival(plan, walked_there, "once the guard has walked slowly to his place",
              {{std::min(reach / 2, 8.0), -160}, 0, 10});
  add_moving_guard(plan, walked_there, "when the guard moves and not the target",
                   Mover::guard_steps, plan.marks.sides.at(EdgeKind::range).outside);
  add_arrival(plan, turned_there, "once the guard has turned to the right", {{}, 100, 5});
  add_arrival(plan, turned_there, "once the guard has spun to the left", {{}, -500, 3});
  add_moving_guard(plan, turned_there, "when the guard turns and the target stands still",
                   Mover::guard_turns, plan.marks.behind);

  add_crowds(plan);
  if (!outline.sees_the_still) {
    plan.why_not_tried[spawned_in_view] = "the guard does not keep a target who stands still";
    return;
  }
  const Tour arrives = tour_of(outline.probe({{outline.home(), outline.hold(outline.rate) + 5}}));
  plan.add(spawned_in_view, "with the target there from the start", arrives,
           {Judging::Times::outcomes, Judging::Way::duller})
      .changed.lead.clear();
}

}  // namespace sightline::inline cmd_measure
