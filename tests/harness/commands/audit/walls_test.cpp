// Sight through the level, and all that looks like it and is not.
#include "harness/commands/audit/audited.hpp"

namespace sightline {
namespace {

std::string sees_if(bool sees) {
  return sees ? "1" : "0";
}

std::string watching(const std::string& place, const std::string& senses = "1",
                     const std::string& more = "") {
  return every(100, 3000, [&](int time) { return rows_at(time, place, senses, more); });
}

// In the open until 2 s, and seen until `lag` later.
std::string ducking(int step, int lag) {
  return every(step, 12'000, [&](int time) {
    return rows_at(time, time < 2000 ? in_the_open : behind_wall, sees_if(time <= 2000 + lag));
  });
}

BOOST_FIXTURE_TEST_SUITE(through_walls, Audited)

BOOST_AUTO_TEST_CASE(the_longest_comes_first) {
  const auto rows = [](int time) {
    return rows_at(time, behind_wall, sees_if(time <= 2000 || (time >= 5000 && time <= 8000)));
  };
  BOOST_TEST(audit(every(100, 10'000, rows)) == "seen_through 5-8 wall, seen_through 0-2 wall");
}

BOOST_AUTO_TEST_CASE(a_lag_within_the_grace_is_no_finding) {
  BOOST_TEST(audit(ducking(100, 1000)) == "");
  BOOST_TEST(audit(ducking(100, 1200)) == "seen_through 2-3.2 wall");
}

BOOST_AUTO_TEST_CASE(only_a_cause_other_than_sight_excuses_it) {
  for (const std::string cause : {"", "sight", "Sight", "None"})
    BOOST_TEST(audit(watching(behind_wall, "1,Alert," + cause)) == "seen_through 0-3 wall");
  BOOST_TEST(audit(watching(behind_wall, "1,Alert,radio")) == "?sight");
}

BOOST_AUTO_TEST_CASE(a_shoulder_or_a_head_in_view_is_enough) {
  BOOST_TEST(audit(watching("8,0,-0.2")) == "");
  BOOST_TEST(audit(watching("8,0,-0.8")) == "seen_through 0-3 wall");
  level = edited(level, {{"4.2, 3", "4.2, 1.7"}});
  BOOST_TEST(audit(watching(behind_wall)) == "");
  BOOST_TEST(audit(watching(behind_wall, "1", ",0.9")) == "seen_through 0-3 wall");
}

BOOST_AUTO_TEST_CASE(a_tall_observer_sees_over_the_wall) {
  BOOST_TEST(audit(watching(behind_wall, "1,,,5")) == "");
}

BOOST_AUTO_TEST_CASE(a_camera_looks_from_under_the_ceiling) {
  level += "  ceiling: {min: [-2, 3, -12], max: [20, 3.2, 12]}\n";
  const auto rows = [](int time) {
    return edited(rows_at(time, in_the_open, "1"), {{"guard,0,0,0", "guard,0,2.9,0"}});
  };
  BOOST_TEST(audit(every(100, 3000, rows)) == "");
}

BOOST_AUTO_TEST_CASE(a_character_that_was_exported_with_the_level_hides_nothing) {
  level += "  guard: {min: [-0.4, 0, -0.4], max: [0.4, 2, 0.4]}\n";
  BOOST_TEST(audit(watching(in_the_open)) == "");
}

BOOST_AUTO_TEST_CASE(a_door_hides_only_while_it_is_there) {
  const std::string door = ",wall,,,,,,,,,,,";
  BOOST_TEST(audit(watching(behind_wall) + "0" + door + "0\n") == "");
  BOOST_TEST(audit(watching(behind_wall) + "1.5" + door + "1\n") == "seen_through 1.5-3 wall");
  BOOST_CHECK_THROW(audit(watching(behind_wall) + "0,wal,,,,,,,,,,,0\n"), InputError);
}

BOOST_AUTO_TEST_CASE(rows_on_change_hold_until_the_next) {
  const std::string start = rows_at(0, behind_wall, "0") + rows_at(10'000, behind_wall, "1");
  BOOST_TEST(audit(start + rows_at(13'500, behind_wall, "0") + rows_at(60'000, behind_wall, "0")) ==
             "seen_through 10-13.5 wall");
  BOOST_TEST(audit(start + "14,thief,8,0,-4\n") == "seen_through 10-14 wall");
}

BOOST_AUTO_TEST_CASE(a_steady_row_does_not_vouch_for_the_time_after_it) {
  BOOST_TEST(audit(ducking(2000, 0)) == "?sparse");
  // He may have been out and back between two rows, but hardly between three.
  BOOST_TEST(audit(ducking(2000, 2000)) == "?sparse");
  BOOST_TEST(audit(ducking(2000, 4000)) == "seen_through 2-6 wall");
}

BOOST_AUTO_TEST_CASE(the_straight_line_between_sparse_rows_is_not_taken_for_the_path) {
  level = edited(level, {{"4, 0, -12", "4, 0, -2"}, {"3, 0]", "3, 2]"}});
  BOOST_TEST(audit(rows_at(0, "8,0,-6", "1") + rows_at(10'000, "8,0,6", "1")) == "");
}

BOOST_AUTO_TEST_CASE(rows_too_sparse_to_judge_are_no_pass) {
  const auto rows = [](int time) {
    return rows_at(time, behind_wall, sees_if(time % 20'000 == 0));
  };
  BOOST_TEST(audit(every(5000, 100'000, rows)) == "?sparse");
  const auto hidden_once = [](int time) {
    return rows_at(time, time == 50'000 ? behind_wall : in_the_open, "1");
  };
  BOOST_TEST(audit(every(5000, 100'000, hidden_once)) == "?sparse");
}

BOOST_AUTO_TEST_CASE(an_observer_that_is_no_longer_logged_sees_nothing) {
  for (const int last : {0, 1900}) {
    const auto rows = [&](int time) {
      const std::string both = rows_at(time, time < 2000 ? in_the_open : behind_wall, "1");
      const std::string other = thousandths_text(time) + ",dog,0,0,1,0,thief,0\n";
      return other + (time <= last ? both : both.substr(both.find('\n') + 1));
    };
    BOOST_TEST(audit(every(100, 6000, rows)) == "");
  }
}

BOOST_AUTO_TEST_CASE(a_pause_is_not_a_sighting) {
  BOOST_TEST(audit(ducking(100, 20'000).substr(0, ducking(100, 20'000).find("2.200")) +
                   rows_at(30'000, behind_wall, "1") + rows_at(30'100, behind_wall, "0")) == "");
}

BOOST_AUTO_TEST_CASE(an_observer_that_holds_one_enemy_lets_go_of_the_last) {
  for (const std::string turn : {"dog,1", ",0"}) {
    BOOST_TEST(audit(rows_at(0, in_the_open, "1") + "0,dog,2,0,0\n2,guard,0,0,0,0," + turn +
                     "\n2,thief,8,0,4\n2.1,thief,8,0,-4\n9,dog,2,0,0\n") == "");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace sightline
