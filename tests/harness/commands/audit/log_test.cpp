// Flicker, requirements, the fit of a log to its level, and logs as games leave them.
#include <fmt/format.h>

#include "harness/commands/audit/audited.hpp"

namespace sightline {
namespace {

// It changes at 1 s, and every 0.2 s up to `last`.
std::string flipping(int last, const std::string& one, const std::string& other,
                     const std::function<std::string(int)>& place) {
  return every(100, 5000, [&](int time) {
    return rows_at(time, place(time),
                   time >= 1000 && (std::min(time, last) - 1000) / 200 % 2 == 0 ? other : one);
  });
}

std::string standing(int /*time*/) {
  return in_the_open;
}

std::string walking(int time) {
  return thousandths_text(8000 + time) + ",0,4";
}

BOOST_FIXTURE_TEST_SUITE(audited_logs, Audited)

BOOST_AUTO_TEST_CASE(six_changes_of_state_are_flicker_and_five_are_not) {
  BOOST_TEST(audit(flipping(2000, "1,Alert", "0,Idle", walking)) == "flicker 1-2");
  BOOST_TEST(audit(flipping(1800, "1,Alert", "0,Idle", walking)) == "");
  options.conventions.states = {{"Chase", State::detected}, {"Attack", State::detected}};
  BOOST_TEST(audit(flipping(4000, "1,Chase", "1,Attack", walking)) == "");
}

BOOST_AUTO_TEST_CASE(sight_under_a_steady_state_flickers_only_if_nothing_accounts_for_it) {
  BOOST_TEST(audit(flipping(3000, "1,Alert", "0,Alert", standing)) == "flicker 1-3");
  BOOST_TEST(audit(flipping(3000, "1,Alert", "0,Alert", walking)) == "");
  BOOST_TEST(audit(flipping(3000, "1", "0", walking)) == "flicker 1-3");
  BOOST_TEST(audit(flipping(3000, "1", "0", [](int) { return "8,0,0"; })) == "");
}

BOOST_AUTO_TEST_CASE(a_target_that_does_come_and_go_is_no_flicker) {
  const auto peeking = [](int time) {
    return time >= 1000 && time / 200 % 2 == 1 ? "8,0,-0.8" : "8,0,0.8";
  };
  BOOST_TEST(audit(flipping(5000, "1,Alert", "0,Idle", peeking)) == "");
}

BOOST_AUTO_TEST_CASE(a_requirement_allows_for_the_time_between_rows) {
  const auto detecting = [](int seen, int detected) {
    return every(100, 3000, [&](int time) {
      return rows_at(time, in_the_open,
                     time < seen       ? "0,unknown"
                     : time < detected ? "1,suspicious"
                                       : "1,detected");
    });
  };
  require("never_detects_under: 0.5s");
  BOOST_TEST(audit(detecting(1000, 1300)) == "requirement 1-1.3 promise");
  BOOST_TEST(audit(detecting(1000, 1400)) == "");
  // He may have been in view for long before the log began.
  BOOST_TEST(audit(detecting(0, 100)) == "");
  require("never_detects_under: 0.5s, for: dog");
  BOOST_TEST(audit(detecting(1000, 1300)) == "?promise");
}

BOOST_AUTO_TEST_CASE(a_guard_that_never_calms_breaks_its_promise_and_one_that_is_gone_does_not) {
  require("calm_within: 2s");
  const auto rows = [](int time) {
    return rows_at(time, in_the_open, time < 1000 ? "1,detected" : "0,lost");
  };
  BOOST_TEST(audit(every(100, 6000, rows)) == "requirement 1-3.1 promise");
  BOOST_TEST(audit(every(100, 2000, rows) + "6,thief,8,0,4\n") == "");
}

BOOST_AUTO_TEST_CASE(positions_in_another_unit_or_with_other_axes_do_not_fit) {
  for (const std::string place : {"800,0,400", "0.08,0,0.04", "8,4,0"}) {
    const auto rows = [&](int time) {
      return rows_at(time, place, "1") + thousandths_text(time) + ",dog," + place + ",0,thief,0\n";
    };
    BOOST_TEST(audit(every(100, 1000, rows)) == "?fit");
  }
}

BOOST_AUTO_TEST_CASE(a_mirrored_log_walks_through_walls) {
  level = edited(level, {{"-2, -0.2", "-20, -0.2"}});
  const auto pacing = [](int time) {
    return rows_at(time, thousandths_text(2050 + std::abs(time % 8000 - 4000)) + ",0,-1", "1");
  };
  BOOST_TEST(audit(every(100, 16'000, pacing)) == "?fit");
  options.conventions.space = Space::unity;
  BOOST_TEST(audit(every(100, 16'000, pacing)) == "");
}

BOOST_AUTO_TEST_CASE(a_level_of_walls_alone_fits_whoever_stands_near) {
  for (const std::string depth : {"4.2", "7.5"}) {
    level = "boxes: {wall: {min: [4, 0, -12], max: [" + depth + ", 3, 0]}}";
    BOOST_TEST(audit(rows_at(0, behind_wall, "1") + rows_at(2000, behind_wall, "1")) ==
               "seen_through 0-2 wall");
  }
}

BOOST_AUTO_TEST_CASE(a_log_may_be_cut_off_at_any_byte) {
  require("calm_within: 60s");
  options.conventions.states = {{"Gefahr\xC3\xA9", State::detected}};
  const auto csv = [](int time) {
    return fmt::format("{0},thief,8,0,-4.25,,,\n{0},guard,0,0,0,thief,1,Gefahr\xC3\xA9\n",
                       thousandths_text(time));
  };
  const auto json = [](int time) {
    return fmt::format(
        R"({{"t":{0},"actor":"thief","pos":[8,0,-4]}}{1}{{"t":{0},"actor":"guard","pos":[0,0,0],"target":"thief","sees":true,"state":"detected"}}{1})",
        thousandths_text(time), '\n');
  };
  const auto cut_everywhere = [&](const std::string& header, const auto& rows) {
    const std::string whole = every(500, 2000, rows);
    const std::string last = rows(2500);
    for (std::size_t size = 0; size + 1 < last.size(); ++size) {
      const std::string part = last.substr(0, size);
      // A row whose last cell is empty is whole.
      BOOST_TEST(audit(whole + part, header) ==
                     (part.ends_with(",1,") ? "seen_through 0-2.5 wall" : "seen_through 0-2 wall"),
                 part);
    }
    BOOST_TEST(audit(whole + std::string(9, '\0'), header) == "seen_through 0-2 wall");
    BOOST_TEST(audit(whole + last.substr(0, last.size() - 1), header) == "seen_through 0-2.5 wall");
  };
  cut_everywhere("t,actor,x,y,z,target,sees,state\n", csv);
  cut_everywhere("", json);
}

BOOST_AUTO_TEST_CASE(sees_may_be_written_as_a_float_or_a_word) {
  for (const std::string sees : {"1.0", "True"})
    BOOST_TEST(audit(rows_at(0, behind_wall, sees) + rows_at(2000, behind_wall, "0.0")) ==
               "seen_through 0-2 wall");
  for (const std::string sees : {"0.1", "-1", "2"})
    BOOST_CHECK_THROW(audit(rows_at(0, behind_wall, sees)), InputError);
}

BOOST_AUTO_TEST_CASE(milliseconds_and_shared_names_are_refused) {
  BOOST_CHECK_THROW(
      audit(every(100'000, 3'000'000, [](int time) { return rows_at(time, in_the_open, "1"); })),
      InputError);
  const auto twins = [](int time) {
    return rows_at(time, in_the_open, "1") + rows_at(time, behind_wall, "1");
  };
  BOOST_CHECK_THROW(audit(every(100, 1000, twins)), InputError);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace sightline
