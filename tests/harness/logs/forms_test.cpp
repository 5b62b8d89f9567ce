// One walk, as people and engines save it; and what is refused for its form.
#include "harness/logs/logged.hpp"

namespace sightline {
namespace {

constexpr const char* plain_walk = "t,x,y,z,yaw\n0,1.5,0,-2,350\n0.4,3.5,1,-2,10\n2,3.5,1,14,10\n";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

void check_walk(const Scenario& scenario) {
  BOOST_TEST(pose_text(scenario, 0) == "1.5 0 -2 350 0");
  BOOST_TEST(pose_text(scenario, 200) == "2.5 0.5 -2 360 0");
  BOOST_TEST(pose_text(scenario, 1200) == "3.5 1 6 370 0");
}

BOOST_FIXTURE_TEST_SUITE(forms, Logged)

BOOST_AUTO_TEST_CASE(tables) {
  const std::string plain = plain_walk;
  const std::string european = replaced(replaced(plain, ",", ";"), ".", ",");
  const std::vector<std::string> logs{
      plain,
      "\xEF\xBB\xBF" + replaced(plain, "\n", "\r\n"),
      utf16(replaced(plain, ",", "\t")),
      "sep=;\n" + european,
      '"' + replaced(replaced(european, ";", "\",\""), "\n", "\"\n\"") + "\"",
      "Essai n° 3, \"salle\nTime,12:30\n,,,,\n[2025.03.01-14.00.02:500] opened\n\n" + plain,
      replaced(plain, "\n", "\n\n , ,,,\n# saved\n"),
      plain + "2,3.5,1,14,10",
      replaced(plain, ",", ";"),
      ("Note, YAW ,Pos.Z,pos_y,PosX,Time\n\"a, \"\"b\"\"\nc\",350,-2,0,1.5,0\n"
       "5\" nail,10,-2,1,3.5,0.4\n,,14,1,3.5,2\n"),
      ("timeMs,x (cm),y_mm,z [m],yaw (rad)\n0,150,0,-2,6.10865238\n"
       "400,350,1000,-2,0.17453293\n2000,350,1000,14,\n"),
      "time;x;y;z;yaw\n00:00:00;1,5;0;-2;350\n00:00,4;3,5;1;-2;10\n0:00:02,000;3,5;1;14;10\n",
      ("Time,Location,Rotation\n0,X=1.5 Y=0 Z=-2,P=0 Y=350 R=0\n0.4,X=3.5 Y=1 Z=-2,P=0 Y=10 R=0\n"
       "2,\"(X=3.5,Y=1,Z=14)\",\"(Pitch=0,Yaw=10,Roll=0)\"\n"),
      ("t;position;yaw\n0;(1,50, 0,00, -2,00);350\n0,4;(3,50, 1,00, -2,00);10\n"
       "2;(3,50, 1,00, 14,00);10\n"),
      ("t,x,y,z,yaw,event,payload\n0,1.5,0,-2,350,spawn,\n0.4,3.5,1,-2,10,pickup,key,red,2\n"
       "2,3.5,1,14,10,jump,\n"),
  };
  for (const std::string& log : logs) BOOST_TEST_CONTEXT(log) check_walk(path(log));
}

BOOST_AUTO_TEST_CASE(json) {
  const std::string rows =
      R"({"t": 0, "pos": [1.5, 0, -2], "yaw": 350},
         {"yaw": 10, "t": 0.4, "pos": [3.5, 1, -2], "tags": [[], {"t": 9}]},
         {"t": 2, "pos": [3.5, 1, 14], "yaw": null})";
  const std::vector<std::string> logs{
      "{\"version\": 2}\n" + replaced(rows, ",\n", "\n\n"),
      "A title\n" + replaced(rows, ",\n", "\n"),
      "[\n" + rows + "\n]\n",
      "[" + replaced(rows, "\n", "") + "]",
      "{\n\"time\": 5, \"run\": {\"samples\": [" + rows + "]}}",
      R"({"time": 5, "samples": [)" + replaced(rows, "\n", "") + "]}",
      R"json({"t": 0, "position": "(1.5, 0, -2)", "yaw": 350}
             {"t": "0.4", "position": "(3.5, 1, -2)", "yaw": 10}
             {"t": 2, "position": "(3.5, 1, 14)"})json",
  };
  for (const std::string& log : logs) BOOST_TEST_CONTEXT(log) check_walk(path(log));

  const std::string two_lists =
      R"({"shots": [{"t": 1, "pos": [9, 9, 9]}], "walk": [)" + rows + "]}";
  check_walk(path(two_lists, "where: {list: walk},"));
  check_refused([&] { path(two_lists); }, "play.csv:1: t: time goes back");
}

BOOST_AUTO_TEST_CASE(named_columns_and_chosen_rows) {
  check_walk(
      path("Uhr,who,a,y,z,yaw,x\n1800000000000,me,0.5,-0.5,-2,340,9\n1800000000100,you,7,7,7,7,9\n"
           "1800000000600,me,3.5,1,-2,10,9\n1800000002200,me,3.5,1,14,10,9\n",
           "columns: {t: uhr, x: a}, where: {who: me}, time_unit: ms, start: 1800000000.2s,"));
}

BOOST_AUTO_TEST_CASE(what_is_ambiguous_or_wrong_is_named) {
  const std::vector<std::pair<std::string, std::string>> logs{
      {"t,x,z\n0,1,5,2,5\n", "play.csv:2: this row has more cells than the header's 3"},
      {"t,x,z,event,note\n0,1,5,2,spawn,hi\n", "play.csv:2: this row has more cells"},
      {"t,note,x,z,more\n0,a,3,1,2,b\n", "play.csv:2: this row has more cells"},
      {"t,x,z,note,stance,more\n0,1,2,a,stand,stand,b\n", "play.csv:2: this row has more cells"},
      {"t,x,z\n0,\"1,234\",0\n", "play.csv:2: a comma in a number here may mark decimals or"},
      {"t;x;z\n0,5;1.234;0\n", "play.csv:2: x: '1.234' has a point and line 2 has a comma"},
      {"t;x;z\n0;1.234,5;0\n", "without thousands separators"},
      {"t;x;z\n0;950;0\n1;1.050;0\n", "play.csv:3: a point in a number here may mark"},
      {"t,x,y\n0,1,2\n", "has no column z among [t, x, y]"},
      {"t,health\n0,1\n", "has no column x"},
      {"t,time,x,z\n0,0,1,2\n", "play.csv:1: both 't' and 'time' could be t"},
      {"t,x (ft),z\n0,1,2\n", "the unit of the column 'x (ft)'"},
      {"0,1,2\n", "no row names a column of times"},
      {"t,x,z\n", "has no rows"},
      {"t,x,z\n0,1\n", "play.csv:2: z: this is empty"},
      {"t,x,z\n0,nan,2\n", "play.csv:2: x: 'nan' is not a length"},
      {"t,actor,x,z\n0,thie\u0301f,1,2\n", "stores its accents as separate characters"},
      {"t,x,z\n0,\"1,2\n1,1,2\n", "play.csv:2: a quote in this row is never closed"},
      {"t,x,z,n\n0,1,2,\"Bob\" said\n1,1,2,\"a\"\n", "play.csv:2: a quote in this row is out of"},
      {"t,actor,x,z\n0,theif,1,2\n", "did you mean 'theif'?"},
      {"t,x,z,stance\n0,1,2,prone\n", "unknown stance 'prone'"},
      {"{\"t\": 0, \"x\": 1, \"z\": 2}\n{\"t\": 1, \"x\"", "play.csv:2:13: this is not valid JSON"},
      {"[\n{\"t\": 0, \"x\": 1, \"z\": 2},\n{\"t\": ?", "play.csv:3:7: this is not valid JSON"},
      {"[\n{\"t\": 0, \"x\": 1, \"z\": 2},\n\n{\"t\": 1, \"x\": 1}]", "play.csv:4: z: this is"},
      {R"({"t": 0, "x": 1, "x": 2})", "the key 'x' is repeated"},
      {"PK\x03\x04", "save the sheet as CSV"},
      {"\xEF\xBB\xBFt,x,z,note\n0,1,2,caf\xE9\n", "save the file as UTF-8"},
  };
  for (const auto& one : logs) check_refused([&] { path(one.first); }, one.second);
  check_refused([&] { path(plain_walk, "", "at: [0, 0],"); }, "at: the log gives this too");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace sightline
