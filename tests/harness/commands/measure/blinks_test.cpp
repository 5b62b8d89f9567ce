#include "harness/commands/measure/probes/blinks.hpp"

#include <boost/test/unit_test.hpp>

#include "harness/commands/measure/relations/poll_drift.hpp"

namespace sightline::inline cmd_measure {
namespace {

// A guard who schedules each look from the last one's due time, or else from now.
Trial polled(double period, int fps, bool drifts) {
  const Outline outline{.rate = {.fps = 30},
                        .tells_sight = true,
                        .distance = 5,
                        .notice = {{0, 0.8 * period}},
                        .unsee = {{0, 0.8 * period}}};
  Trial trial{.probe = *Blinks::probe(outline), .rate = {.fps = fps}, .response = Response{}};
  std::vector<Interval>& seen = trial.response->signals[static_cast<std::size_t>(Signal::sees)];
  double due = 0.013;
  int frame = 0;
  for (std::size_t stay = 0; stay < trial.probe.stays.size(); ++stay) {
    for (; frame < trial.probe.span_of(stay).to * fps; ++frame) {
      const double now = static_cast<double>(frame) / fps;
      if (now < due) continue;
      due = (drifts ? now : due) + period;
      const bool was_seen = !seen.empty() && seen.back().to == endless;
      if (stay % 2 == 0 && !was_seen) seen.push_back({now, endless});
      if (stay % 2 == 1 && was_seen) seen.back().to = now;
    }
  }
  return trial;
}

bool is_found_to_drift(double period, bool drifts) {
  const std::array trials{polled(period, 30, drifts), polled(period, 60, drifts),
                          polled(period, 144, drifts)};
  const std::vector<Blinks> answers{
      {trials[0], Signal::sees}, {trials[1], Signal::sees}, {trials[2], Signal::sees}};
  return judge_poll_drift(answers, Signal::sees).finding.has_value();
}

BOOST_AUTO_TEST_CASE(a_steady_poll_has_its_period_and_no_drift) {
  for (const double period : {0.04, 0.05, 0.07, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3, 0.5, 1.0}) {
    BOOST_TEST_CONTEXT(period) {
      const Trial trial = polled(period, 144, false);
      BOOST_TEST(Blinks(trial, Signal::sees).period().value_or(0) == period,
                 boost::test_tools::tolerance(0.002));
      BOOST_TEST(!is_found_to_drift(period, false));
    }
  }
}

// At 30 fps these become 4, 4, 5, 7 and 8 frames: at least 6% longer.
BOOST_AUTO_TEST_CASE(a_poll_that_counts_from_now_drifts) {
  for (const double period : {0.101, 0.125, 0.15, 0.201, 0.25})
    BOOST_TEST(is_found_to_drift(period, true), period);
}

}  // namespace
}  // namespace sightline::inline cmd_measure
