// Walls and doors.
#include <algorithm>
#include <cmath>

#include "harness/commands/measure/relations/comparisons.hpp"

namespace sightline::inline cmd_measure {
namespace {

// How much longer than a target who leaves a guard may keep one who takes cover.
constexpr double cover_grace = 1.1;

void add_walls_between(ComparisonPlan& plan) {
  const double far = plan.marks.far.distance;
  const auto add = [&](const std::string& where, const ProbeWall& wall) {
    Probe probe = plan.tours.hidden;
    probe.walls.back() = wall;
    return &plan.add_hidden(Relation::seen_through, "with a wall " + where, probe).changed;
  };
  add("between the two", plan.tours.hidden.walls.back());
  // The scene is moved so that on a grid no wall shares a cell with a body.
  add("that the guard stands against", wall_across(0.32, 0.12, far))->place = {0.7};
  add("just before the guard", wall_across(0.6, 0.15, far))->place = {0.42};
  const ProbeWall close = wall_across(far - 0.65, 0.15, far);
  const Spot shift{std::ceil(close.ahead.to) + 0.98 - close.ahead.to};
  add("just before the target", close)->place = shift;
  // A blind spot tells of an eye that is high up, and looks over more.
  const double height = 2.25 + (plan.outline.nearest > 1 ? 13 : 2) / far;
  add("that is only a little larger than the target",
      {"wall", close.ahead, {-0.7, 0.75}, {-0.3, height}})
      ->place = shift;
  ProbeWall pillar = plan.tours.hidden.walls.back();
  pillar.right = {-0.45, 0.5};
  add("between the two that is no wider than a door", pillar);
  ProbeWall long_wall = plan.tours.hidden.walls.back();
  long_wall.right.to = 4 * far + 40;
  add("between the two that runs far to one side", long_wall);
  const double near = plan.outline.distance / 2;
  if (near >= std::max(room_for_a_wall, plan.outline.nearest) && plan.marks.is_blind_behind(near))
    add("before a near target", wall_across(near / 2 - 0.1, 0.2, near))->stays[0].spot = {near};
}

// The target is 3 m or more below the floor, so that no eye and no body is too high for it.
void add_floor_between(ComparisonPlan& plan) {
  const double far = plan.marks.far.distance;
  const auto bottom = plan.marks.sides.find(EdgeKind::down_far);
  // A view without a bottom may be that of a game without storeys.
  if (far < 6 || bottom == plan.marks.sides.end() || bottom->second.outside.elevation <= -88)
    return;
  Probe probe = plan.tours.hidden;
  probe.stays[0].spot.elevation = -184 / far;
  probe.walls.back() = {"floor", {-2, far + 2}, {-3, 3.5}, {-0.25, -0.05}};
  plan.add_hidden(Relation::seen_through, "with the target on the storey below", probe);
}

void add_sheets(ComparisonPlan& plan) {
  using enum ProbeWall::Shape;
  for (const double facing : {0, 90}) {
    for (const auto& [one, other] : {std::pair(sheet, reversed_sheet), {reversed_sheet, sheet}}) {
      Probe probe = plan.tours.hidden;
      probe.facing = facing;
      probe.walls.back().ahead.to = probe.walls.back().ahead.from;
      probe.walls.back().shape = one;
      Comparison& added =
          plan.add(Relation::one_sided_wall, "with a thin wall seen from its other side",
                   tour_of(probe), {.way = Judging::Way::keener, .is_of_eyes = true});
      added.changed.walls.back().shape = other;
    }
  }
}

// Each stands just past a whole metre, so that on a grid it shares no cell with a body.
void add_walls_behind(ComparisonPlan& plan) {
  const Outline& outline = plan.outline;
  const Tour usual = tour_of(outline.probe({{outline.home(), outline.hold(outline.rate)}}));
  const Judging duller{.way = Judging::Way::duller};
  Probe& guard =
      plan.add(Relation::wall_behind_guard, "with a wall just behind the guard", usual, duller)
          .changed;
  guard.walls.push_back(wall_across(-0.9, 0.5, outline.distance));
  guard.place = {0.38};
  Probe& target =
      plan.add(Relation::wall_behind_target, "with a wall just behind the target", usual, duller)
          .changed;
  const double face = outline.distance + 0.45;
  target.walls.push_back(wall_across(face, 0.5, outline.distance));
  target.place = {std::ceil(face) + 0.02 - face};
}

// The changed probe's second stay is behind cover, where the usual one's is away.
template <class Edit>
void add_cover(ComparisonPlan& plan, Relation relation, const std::string& change, Spot seen,
               const Edit& take_cover) {
  const Outline& outline = plan.outline;
  const double wait = std::min(2 * outline.unsee.finite_high(), 120.0) + 10;
  const Tour usual =
      tour_of(outline.probe({{seen, outline.hold(outline.rate, true)}, {outline.away(), wait}}));
  // A state may outlast cover by design, for as long as the guard gives chase.
  Judging judging{outline.tells_sight ? Judging::Times::all : Judging::Times::outcomes,
                  Judging::Way::keener,
                  cover_grace + outline.unsee.spread(),
                  1,
                  {outline.steadiest()},
                  true};
  Comparison& added = plan.add(relation, change, usual, judging);
  take_cover(added.changed);
  added.unless = {Relation::seen_through, Relation::seen_after_cover};
  // A guard may never forget, but he cannot see for ever.
  if (outline.tells_sight && outline.unsee.low() == endless) added.usual = nullptr;
  if (!added.usual) added.judging.times = Judging::Times::outcomes;
}

// The meter must not go on filling once he is hidden.
void add_glimpse(ComparisonPlan& plan) {
  const Outline& outline = plan.outline;
  const double glimpse =
      outline.notice.low() + 0.2 * outline.detect.low() + outline.detect.spread();
  if (!outline.tells_detection || outline.detect.low() - glimpse < cover_grace) return;
  const Tour usual = tour_of(outline.probe(
      {{outline.home(), glimpse}, {outline.away(), outline.hold(outline.rate, true)}}));
  Comparison& added = plan.add(
      Relation::seen_after_cover, "once a glimpsed target has stepped behind a wall", usual,
      {.way = Judging::Way::keener, .signals = {Signal::detected}, .is_of_eyes = true});
  added.changed.walls.push_back(*plan.marks.cover);
  added.changed.stays[1].spot = plan.marks.far;
  added.unless = {Relation::seen_through};
}

}  // namespace

void add_wall_comparisons(ComparisonPlan& plan) {
  using enum Relation;
  add_walls_behind(plan);
  if (plan.tours.hidden.stays.empty()) {
    for (const Relation relation : {seen_through, one_sided_wall, door_opened, door_shut})
      plan.why_not_tried[relation] = "there is no room for a wall within the guard's range";
  } else {
    add_walls_between(plan);
    add_floor_between(plan);
    add_sheets(plan);
  }
  const Landmarks& marks = plan.marks;
  if (!plan.outline.tells_sight && plan.outline.unsee.low() == endless) {
    plan.why_not_tried[seen_after_cover] = "the guard never loses a target, and reports no sight";
  } else if (!marks.cover) {
    plan.why_not_tried[seen_after_cover] = "there is no room for cover within the guard's range";
  } else {
    add_cover(plan, seen_after_cover, "once the target has stepped behind a wall",
              plan.outline.home(), [&](Probe& probe) {
                probe.walls.push_back(*marks.cover);
                probe.stays[1].spot = marks.far;
              });
    add_glimpse(plan);
    if (plan.outline.needs_pen) return;
    // Whatever the game has cached, the target has not moved.
    add_cover(plan, seen_after_cover, "once the guard has stepped behind a wall",
              plan.outline.home(), [&](Probe& probe) {
                const double back = marks.far.distance - plan.outline.distance;
                probe.walls.push_back(wall_across(-back / 2 - 0.07, 0.15, marks.far.distance));
                probe.stays[1].spot = marks.far;
                probe.lead[0].spot = probe.stays[0].spot;
                probe.mover = Mover::guard_steps;
              });
  }
}

void add_door_comparisons(ComparisonPlan& plan) {
  using enum Relation;
  const Probe& hidden = plan.tours.hidden;
  if (hidden.stays.empty()) return;
  const auto door = [&](std::vector<Interval> shut) {
    ProbeWall wall = hidden.walls.back();
    wall.name = "door";
    wall.shut = std::move(shut);
    return wall;
  };
  const Tour open = tour_of(plan.outline.probe(hidden.stays));
  const Judging duller{.way = Judging::Way::duller};
  Probe opened = open->probe;
  opened.lead[0].length += 3;
  opened.walls.push_back(door({{-endless, -2}}));
  plan.add(door_opened, "once a door has opened", open, duller).changed = opened;
  if (plan.outline.sees_the_still) {
    // A line of sight may be kept for a moment.
    Probe& before = plan.add(door_opened, "as a door opens before a target who stands still", open,
                             {.way = Judging::Way::duller, .least = 0.6})
                        .changed;
    before.lead = {{plan.marks.far, 3}};
    before.walls.push_back(door({{-endless, 0}}));
  }

  Probe shut = hidden;
  shut.lead[0].length += 3;
  shut.walls.back() = door({{-2, endless}});
  plan.add_hidden(door_shut, "once a door has shut", shut);
  const std::vector<ProbeInterruption> load{{Interruption::Kind::save_load, -1}};
  Comparison& loaded =
      plan.add_hidden(save_load, "with a save and load after a door has shut", shut);
  loaded.changed.interruptions = load;
  loaded.unless.push_back(door_shut);
  Comparison& reopened =
      plan.add(save_load, "with a save and load after a door has opened", open, duller);
  reopened.changed = opened;
  reopened.changed.interruptions = load;
  reopened.unless = {door_opened};
  shut.lead[0].length += 2;
  shut.walls.back() = door({{-endless, -4}, {-2, endless}});
  plan.add_hidden(door_shut, "once a door has opened and shut again", shut);
  add_cover(plan, door_shut, "as a door shuts before a target who stands still", plan.marks.far,
            [&](Probe& probe) {
              probe.stays[1].spot = probe.stays[0].spot;
              probe.walls.push_back(door({{probe.stays[0].length, endless}}));
            });
}

}  // namespace sightline::inline cmd_measure
