#include <boost/test/unit_test.hpp>
#include <string>

#include "harness/commands/measure/datasheet/datasheet_changes.hpp"
#include "harness/commands/measure/datasheet/datasheet_file.hpp"
#include "harness/commands/measure/probes/probe.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::inline cmd_measure {
namespace {

Datasheet sheet_with(FigureName name, Measured figure, bool is_random = false) {
  return {"a \"guard\"", 6.9, is_random, {{{.fps = 60}, {{name, figure}}}}};
}

Datasheet sheet_from(const std::string& text) {
  return read_datasheet(Field(*parse_yaml(text, "guard.json")));
}

std::string change_between(FigureName name, Measured was, Measured now, bool is_random = false) {
  const auto changes = datasheet_changes(sheet_with(name, now, is_random), sheet_with(name, was));
  return changes.empty() ? "" : changes[0].text;
}

BOOST_AUTO_TEST_CASE(a_datasheet_reads_back) {
  const Datasheet read =
      sheet_from(datasheet_json(sheet_with(FigureName::calm, {2.5, 0.125, endless}, true)));
  BOOST_TEST(read.archetype == "a \"guard\"");
  BOOST_TEST(read.is_random);
  BOOST_TEST(read.rates.at(0).figures.at(FigureName::calm).low == 0.125);
  BOOST_TEST((read.rates.at(0).figures.at(FigureName::calm).high == endless));
}

BOOST_AUTO_TEST_CASE(a_bad_datasheet_gets_the_line) {
  const std::string good = datasheet_json(sheet_with(FigureName::range, {12, 11, 13}));
  const auto line_of_error = [&](const std::string& old, const std::string& other) {
    try {
      sheet_from(std::string(good).replace(good.find(old), old.size(), other));
    } catch (const InputError& error) {
      return error.place().line;
    }
    return 0;
  };
  BOOST_TEST(line_of_error("\"version\": 1", "\"version\": 2") == 3);
  BOOST_TEST(line_of_error("\"60\"", "\"0\"") == 8);
  BOOST_TEST(line_of_error("range", "rnage") == 9);
  BOOST_TEST(line_of_error("12", "14") == 9);
  BOOST_TEST(line_of_error("13", "\"never\"") == 9);
}

BOOST_AUTO_TEST_CASE(a_change_is_more_than_the_measuring_explains) {
  using enum FigureName;
  BOOST_TEST(change_between(range, {12, 12, 12}, {11.9, 11.9, 11.9}).empty());
  BOOST_TEST(change_between(range, {12, 12, 12}, {11.7, 11.7, 11.7}) == "sees 11.7 m, was 12.0 m");
  BOOST_TEST(change_between(hearing, {8, 8, 8}, {}) == "hears nothing, was 8.0 m");
  const Measured forever{endless, endless, endless};
  BOOST_TEST(change_between(calm, forever, forever).empty());
  BOOST_TEST(!change_between(calm, {8, 8, 8}, forever).empty());
  BOOST_TEST(!change_between(calm, forever, {8, 8, 8}).empty());
}

BOOST_AUTO_TEST_CASE(chance_is_allowed_its_spread) {
  BOOST_TEST(change_between(FigureName::detect, {1.5, 1, 2}, {3.5, 3, 4}, true).empty());
  BOOST_TEST(!change_between(FigureName::detect, {1.5, 1, 2}, {4.5, 4, 5}, true).empty());
}

}  // namespace
}  // namespace sightline::inline cmd_measure
