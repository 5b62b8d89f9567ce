#include "support/scenario_text.hpp"

#include "harness/scenario/file/scenario_file.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline {

Scenario scenario_from_text(const std::string& yaml) {
  LevelCache levels;
  Workers workers;
  return ScenarioFile(parse_yaml(yaml, SIGHTLINE_SOURCE_DIR "/scenarios/text.yaml"))
      .read_any(0, levels, workers);
}

}  // namespace sightline
