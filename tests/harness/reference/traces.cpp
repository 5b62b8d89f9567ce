#include "harness/reference/traces.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "harness/scenario/file/scenario_file.hpp"
#include "harness/trace/trace_writer.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::generated {
namespace {

std::string line_around(const std::string& text, std::size_t offset) {
  const std::size_t start = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  return text.substr(start, text.find('\n', offset) - start);
}

}  // namespace

Scenario load(Kind kind, std::uint64_t seed, std::uint64_t order) {
  static LevelCache levels;
  Workers this_thread;
  const std::string text = random_scenario(kind, seed, order);
  BOOST_TEST_CHECKPOINT("seed " << seed << ":\n" << text);
  // No such file exists: the name only says where the text's paths start.
  const ScenarioFile file(parse_yaml(text, SIGHTLINE_SOURCE_DIR "/scenarios/keep/generated.yaml"));
  return file.read(0, levels, this_thread);
}

std::string runtime_trace(const Scenario& scenario, const ReplayOptions& options) {
  std::vector<Event> events;
  Replay replay(scenario, options);
  while (replay.next_tick()) {
    const std::span<const Event> latest = replay.simulation().events();
    events.insert(events.end(), latest.begin(), latest.end());
  }
  BOOST_REQUIRE(!replay.clock_fault());
  return trace_of(scenario, events);
}

std::string trace_of(const Scenario& scenario, const std::vector<Event>& events) {
  std::string text;
  TraceWriter(scenario, Detail::full).write_events(events, text);
  return text;
}

void require_same(const std::string& wanted, const std::string& got, Kind kind,
                  std::uint64_t seed) {
  const auto offset =
      static_cast<std::size_t>(std::ranges::mismatch(wanted, got).in1 - wanted.begin());
  BOOST_REQUIRE_MESSAGE(wanted == got, "seed " << seed << "\nwanted " << line_around(wanted, offset)
                                               << "\ngot    " << line_around(got, offset) << "\n"
                                               << random_scenario(kind, seed));
}

}  // namespace sightline::generated
