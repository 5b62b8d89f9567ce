// What a log's times count, and when the run begins.
#include <fmt/format.h>

#include "harness/logs/logged.hpp"

namespace sightline {
namespace {

struct ClockCase {
  std::string header, first, last, keys;
};

BOOST_FIXTURE_TEST_SUITE(log_times, Logged)

BOOST_AUTO_TEST_CASE(by_each_clock_a_walk_is_half_done_after_a_second) {
  const std::vector<ClockCase> clocks{
      {"Timestamp", "1750000000", "1750000002"},
      {"Timestamp", "1750000000000", "1750000002000"},
      {"Timestamp", "1750000000000000", "1750000002000000"},
      {"Timestamp", "1750000000000000000", "1750000002000000000"},
      {"time", "2024-02-29T23:59:59.8Z", "2024-02-29T18:30:01.8-05:30"},
      {"time", "2024-02-29 23:59:59", "2024-03-01T01:00:01+0100"},
      {"time", "2024-03-01 00:00:00", "2024-03-01 00:00:04", "start: '2024-03-01T01:00:01+01:00',"},
      {"time", "2025.03.01-14.00.59:500", "2025.03.01-14.01.01:500"},
      {"DateTime", "2025/03/01 14:00:59", "2025/03/01 14:01:01"},
      {"time", "25:59:59", "26:00:01", "start: '25:59:59',"},
      {"tick", "6400", "6528", "time_unit: 15.625ms,"},
      {"Frame", "7", "127", "time_unit: 60Hz,"},
      {"Frame", "0", "120", "time_unit: 30fps, start: 30,"},
      {"Ticks", "638764344020000000", "638764344040000000", "time_unit: 100ns,"},
      {"ticks_msec", "0", "2000"},
      {"GameTime", "0", "2"},
      {"timeSinceLevelLoad", "61", "63", "start: 61s,"},
  };
  for (const auto& [header, first, last, keys] : clocks) {
    const std::string log = fmt::format("{},x,z\n{},0,0\n{},8,0\n", header, first, last);
    BOOST_TEST_CONTEXT(log) BOOST_TEST(pose_text(path(log, keys), 1000) == "4 0 0 0 0");
  }
}

BOOST_AUTO_TEST_CASE(a_time_is_preferred_to_a_count_of_frames) {
  BOOST_TEST(pose_text(path("frame,elapsed,x,z\n0,0,0,0\n99,2,8,0\n"), 1000) == "4 0 0 0 0");
  BOOST_TEST(pose_text(path("GameTime,t,x,z\n0,0,0,0\n99,2,8,0\n"), 1000) == "4 0 0 0 0");
}

BOOST_AUTO_TEST_CASE(dated_logs_share_the_start_of_the_first_path) {
  const std::string walk = write("walk.csv", "time,x,z\n1750000000000,0,0\n");
  const std::string steps = write("steps.csv", "time,source\n1750000001500,thief\n");
  const Scenario both = with_actors("{thief: {path: " + walk + "}}", "noises: " + steps);
  BOOST_TEST(both.noises.at(0).first.time.count == 1500 * million);
  check_refused([&] { with_actors("{thief: {at: [0, 0]}}", "noises: " + steps); },
                "start: 1750000001500ms");
}

BOOST_AUTO_TEST_CASE(a_unit_in_doubt_is_refused_until_it_is_stated) {
  const std::string log = "time,x,z\n0,0,0\n2000,8,0\n";
  check_refused([&] { path(log); }, "read as seconds, 'time'");
  BOOST_TEST(pose_text(path(log, "time_unit: ms,"), 1000) == "4 0 0 0 0");
  BOOST_TEST(pose_text(path(log, "time_unit: s,"), 1000) == "0.004 0 0 0 0");
  check_refused([&] { path("time,x,z\n0,0,0\n500.5,3,0\n999.5,8,0\n"); }, "time_unit: ms");
  // Microseconds since a start look like seconds since 1970.
  check_refused([&] { path("time,x,z\n2000000000,0,0\n2000016667,8,0\n"); }, "time_unit");
  check_refused([&] { path("frame,x,z\n0,0,0\n2,8,0\n"); }, "counts ticks");
  check_refused([&] { path("time_ms,x,z\n0,0,0\n600000,8,0\n", "start: 500,"); }, "500s or 500ms");
}

BOOST_AUTO_TEST_CASE(a_long_log_in_seconds_is_not_in_doubt) {
  std::string log = "time,x,z,yaw\n";
  for (int half = 0; half < 400; ++half)
    log += fmt::format("{}.{},{},0,0.00001\n", half / 2, half % 2 * 5, half);
  BOOST_TEST(pose_text(path(log), 1000) == "2 0 0 0 0");
}

BOOST_AUTO_TEST_CASE(wrong_times_are_named) {
  for (const std::string time : {"#N/A", "00:01", "00:61:00", "00:00:61", "00:01.5e3", "1:-1:00",
                                 "2025-02-30T00:00:00Z", "2025-03-01T14:00:02 CET"}) {
    check_refused([&] { path("t,x,z\n" + time + ",1,2\n"); },
                  "play.csv:2: t: '" + time + "' is not");
  }
  check_refused([&] { path("t,x,z\n,1,2\n"); }, "play.csv:2: this row has no time");
  check_refused([&] { path("t,x,z\n1,1,2\n0,1,2\n"); }, "play.csv:3: t: time goes back");
  check_refused([&] { path("t,x,z\n1,1,2\n1,1,3\n"); }, "play.csv:3: t: an earlier row has");
  check_refused([&] { path("t,x,z\n60,1,2\n61,1,3\n"); }, "set 'start'");
  check_refused([&] { path("t,x,z\n500000,1,2\n"); }, "more than 24 hours");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace sightline
