#include "harness/logs/logged.hpp"

#include <fmt/format.h>

#include <fstream>
#include <random>

#include "runtime/core/decimal.hpp"
#include "support/scenario_text.hpp"

namespace sightline {

Logged::Logged()
    : folder_(std::filesystem::temp_directory_path() /
              fmt::format("sightline-logs-{}", std::random_device{}())) {
  std::filesystem::create_directory(folder_);
}

Logged::~Logged() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Logged::write(const std::string& name, const std::string& bytes) const {
  std::ofstream(folder_ / name, std::ios::binary) << bytes;
  return "'" + (folder_ / name).string() + "'";
}

Scenario Logged::with_actors(const std::string& actors, const std::string& more) {
  return scenario_from_text(
      "policy: {tick_rate: 10, archetypes: {guard: {hearing: {range: 10m}}}}\nduration: 2s\n"
      "actors: " +
      actors + "\n" + more);
}

Scenario Logged::path(const std::string& log, const std::string& keys,
                      const std::string& own) const {
  return with_actors(
      fmt::format("{{thief: {{{} path: {{{} log: {}}}}}}}", own, keys, write("play.csv", log)));
}

Scenario Logged::noises(const std::string& log, const std::string& keys) const {
  return with_actors("{thief: {at: [0, 0]}}",
                     fmt::format("noises: {{{} log: {}}}", keys, write("play.csv", log)));
}

std::string pose_text(const Scenario& scenario, std::int64_t milliseconds) {
  const TickRate rate = scenario.policy->tick_rate;
  const Pose pose = MotionPlayer(scenario.actors.back().motion, rate)
                        .pose_at(rate.instant(Nanoseconds{milliseconds * million}));
  return fmt::format("{} {} {} {} {}", decimal_text(pose.feet.x, 6), decimal_text(pose.feet.y, 6),
                     decimal_text(pose.feet.z, 6), decimal_text(pose.facing.count, 3),
                     decimal_text(pose.pitch.count, 3));
}

}  // namespace sightline
