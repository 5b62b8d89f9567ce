// What a team says once, in sightline.yaml, of its game.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/scenario/frame_rate.hpp"
#include "runtime/core/error.hpp"
#include "runtime/core/space.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline scenario {

// What a game is held against: itself at other rates, its recorded traces, the team's expectations
// and requirements, or Sightline's runtime.
enum class GameVerdict : std::uint8_t { rates, golden, promises, model };
constexpr auto words_of(GameVerdict) {
  return std::array<std::string_view, 4>{"rates", "golden", "promises", "model"};
}

// The axes, units and words in which a game reads and writes.
struct GameConventions {
  Space space = Space::sightline;
  std::map<std::string, State> states;

  // Of one of the game's words, or else of ours, in any case. Throws an InputError without a place.
  State state_of(const std::string& name) const;
};

struct AcceptedFinding {
  std::string reason;
  Place place;
};

struct Project {
  std::filesystem::path file;  // Empty if there is none.
  std::string game;
  Place game_place;
  GameConventions conventions;
  std::vector<FrameRate> rates;
  std::set<GameVerdict> verdicts;  // None: all that apply.
  std::optional<std::filesystem::path> level;
  std::optional<std::filesystem::path> requirements;
  std::optional<Nanoseconds> timeout;
  std::optional<Nanoseconds> tolerance;
  std::map<std::string, AcceptedFinding> findings;
};

}  // namespace sightline::inline scenario
