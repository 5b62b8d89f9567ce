// What came before, what comes between, and how long a frame is.
#include <algorithm>

#include "harness/commands/measure/relations/comparisons.hpp"

namespace sightline::inline cmd_measure {
namespace {

// Past 2^16 milliseconds, and past 2^12 seconds and 2^32 microseconds.
constexpr double a_minute = 70;
constexpr double an_hour = 4320;

// Engines cap a frame's time at up to 0.4 s, and that much of a stall may be credited.
constexpr double longest_capped_frame = 0.42;

// An absence that is survived once must be survived each time, with long enough in view between.
void add_short_absences(ComparisonPlan& plan) {
  const Outline& outline = plan.outline;
  const double gone = 0.75 * (outline.lose.low() - outline.lose.spread());
  if (gone < 0.4 || gone > 30) return;
  const Stay there{outline.home(), outline.hold(outline.rate, true)};
  Probe usual = outline.probe({});
  for (int time = 0; time < 4; ++time)
    usual.stays.insert(usual.stays.end(), {there, {there.spot, gone}});
  Probe& probe =
      plan.add(Relation::repeated, "after an absence as short that he survived", tour_of(usual),
               {.way = Judging::Way::duller, .first_stay = 3, .signals = {outline.strongest()}})
          .changed;
  for (std::size_t stay = 1; stay < probe.stays.size(); stay += 2)
    probe.stays[stay].spot = outline.away();
}

void add_repeats(ComparisonPlan& plan) {
  const Outline& outline = plan.outline;
  if (outline.calm.high() == endless || outline.unsee.high() == endless) {
    plan.why_not_tried[Relation::repeated] = "the guard does not calm down within five minutes";
    return;
  }
  add_short_absences(plan);
  for (const Tour& tour : {plan.tours.whole, plan.tours.encounter, plan.tours.ally}) {
    if (!tour) continue;
    Comparison& added = plan.add(Relation::repeated, "long after the same encounter", tour,
                                 {Judging::Times::second_time});
    added.unless = {Relation::after_a_minute};
    // Without states, one who has woken for good cannot say so. He then looks all round.
    added.is_excused_if_seen_behind = !outline.tells_detection && tour == plan.tours.whole;
    std::vector<Stay>& lead = added.changed.lead;
    lead.insert(lead.end(), tour->probe.stays.begin(), tour->probe.stays.end());
    // Long, since he may stay wary without a state for it.
    lead.push_back({outline.away(), outline.until_calm(outline.rate) + longest_watch});
  }
}

void add_loads(ComparisonPlan& plan) {
  using Kind = Interruption::Kind;
  const Outline& outline = plan.outline;
  plan.add_to_all(Relation::save_load, "after a save and load", [](Probe& probe) {
    probe.lead[0].length += 3;
    probe.interruptions = {{Kind::save_load, -2}};
  });
  const auto add = [&](const std::string& when, double time, const Tour& tour = nullptr) {
    // A load may start the wait for the next look again.
    plan.add(Relation::save_load, "with a save and load " + when,
             tour ? tour : plan.tours.encounter, {.least = 2 * outline.detect.spread() + 0.2})
        .changed.interruptions = {{Kind::save_load, time}};
  };
  const double left = plan.tours.encounter->probe.span_of(0).to;
  if (outline.detect.low() > 0.4) add("as the guard grows suspicious", 0.8 * outline.detect.low());
  add("while the target is detected", (outline.detect.finite_high() + left) / 2);
  const double lose = std::min(outline.lose.low(), 1.5);
  if (lose > 0.4) add("just after the target has gone", left + 0.6 * lose);
  if (const double calm = outline.calm.low(); calm < 90 && calm > outline.lose.high() + 1)
    add("during the search", left + (outline.lose.high() + calm) / 2);
  if (!plan.tours.noises.empty()) add("just after a noise", 1.2, plan.tours.noises[0]);
  for (const std::size_t stay : {1, 3}) {
    add("while a detected target is at the edge of the view",
        plan.tours.kept->probe.span_of(stay).from + 0.3, plan.tours.kept);
  }
}

void add_respawns(ComparisonPlan& plan) {
  using Kind = Interruption::Kind;
  const Outline& outline = plan.outline;
  for (const bool of_target : {false, true}) {
    plan.add_to_all(Relation::respawn,
                    of_target ? "after the target has respawned" : "after the guard has respawned",
                    [&](Probe& probe) {
                      probe.lead[0].length += 3;
                      probe.interruptions = {{Kind::respawn, -2, of_target}};
                    });
  }
  // What he then makes of the old target is the game's to say, but he must still see the new one.
  const std::vector<Stay>& once = plan.tours.encounter->probe.stays;
  const Tour twice = tour_of(outline.probe({once[0], once[1], once[0], once[1]}));
  twice->probe.stays[3].length = std::min(outline.until_lost(outline.rate), 30.0);
  for (const bool of_target : {false, true}) {
    plan.add(Relation::respawn,
             of_target ? "after the target has respawned while detected"
                       : "after the guard has respawned with the target detected",
             twice,
             {.times = Judging::Times::outcomes, .first_stay = 2, .signals = {outline.steadiest()}})
        .changed.interruptions = {{Kind::respawn, once[0].length - 0.3, of_target}};
  }
}

void add_stalls(ComparisonPlan& plan) {
  const Outline& outline = plan.outline;
  const double stall = 3;
  const double hold = outline.hold(outline.rate);
  const Tour usual = tour_of(outline.probe({{outline.home(), hold + stall + 3}}));
  const auto add = [&](const std::string& when, double time, Judging::Way way) {
    const double least = longest_capped_frame + frame_length(outline.rate);
    Probe& probe = plan.add(Relation::stall, "with a stall of 3 s " + when, usual,
                            {.way = way, .least = time < 0 ? least : 0})
                       .changed;
    probe.lead[0].length += stall;
    probe.interruptions = {{Interruption::Kind::stall, time, false, stall}};
  };
  add("that ends as the target appears", -stall, Judging::Way::both);
  add("while the target is detected", hold, Judging::Way::duller);
  // The stall's time may count or not, but the timer must still run out.
  const double left = plan.tours.encounter->probe.span_of(0).to;
  const Tour leaves = tour_of(plan.tours.encounter->probe);
  for (Stay& stay : leaves->probe.stays) stay.length += stall;
  plan.add(Relation::stall, "with stalls of 3 s while timers run", leaves,
           {Judging::Times::outcomes})
      .changed.interruptions = {
      {Interruption::Kind::stall, std::min(outline.detect.low() / 2, left), false, stall},
      {Interruption::Kind::stall, left + stall + 0.3, false, stall}};
}

}  // namespace

void add_time_comparisons(ComparisonPlan& plan, const std::vector<FrameRate>& rates) {
  using enum Relation;
  for (const Tour& tour : {plan.tours.whole, plan.tours.encounter})
    plan.add(after_a_minute, "after a minute", tour).changed.lead[0].length += a_minute;
  Comparison& hour = plan.add(after_an_hour, "after 72 minutes", plan.tours.whole);
  hour.changed.lead[0].length += an_hour;
  hour.unless = {after_a_minute};
  add_repeats(plan);
  Tour told;  // And given time to forget it.
  if (plan.tours.ally) {
    told = tour_of(plan.tours.ally->probe);
    told->probe.stays.push_back({plan.outline.away(), 25});
  }
  if (rates.size() == 1) plan.why_not_tried[frame_rate] = "there is only one rate";
  for (const FrameRate rate : rates) {
    if (rate == plan.outline.rate) continue;
    const bool is_long = has_long_frames(rate);
    const Tours tours = is_long ? Tours(plan.outline, plan.marks, rate) : plan.tours;
    std::vector<Tour> all{tours.encounter};
    all.insert(all.end(), tours.all.begin(), tours.all.end());
    if (!is_long) {
      all.insert(all.end(), tours.noises.begin(), tours.noises.end());
      if (told) all.push_back(told);
    }
    const std::string change =
        "at " + to_string(rate) + " fps and not " + to_string(plan.outline.rate);
    for (const Tour& tour : all) {
      plan.add(frame_rate, change, tour, {is_long ? Judging::Times::outcomes : Judging::Times::all})
          .rate = rate;
    }
  }
}

void add_interruption_comparisons(ComparisonPlan& plan) {
  add_loads(plan);
  add_respawns(plan);
  add_stalls(plan);
}

}  // namespace sightline::inline cmd_measure
