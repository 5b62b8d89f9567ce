// The verdict `golden`: a game against its own recorded trace.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/platform/files.hpp"
#include "harness/trace/failure.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline game {

// How the second of two stored traces differs from the first, in the first few lines. Times may
// differ by the allowance, or by rounding; places by rounding, unless there is an allowance.
std::vector<std::string> recorded_differences(const std::string& first, const std::string& second,
                                              const GameConventions& conventions,
                                              Nanoseconds allowance = {},
                                              std::vector<Headline>* headlines = nullptr);

class GameGolden {
 public:
  // Reads it, if it is there. Throws an InputError if a trace of the model's is in its place.
  GameGolden(const std::filesystem::path& path, GameConventions conventions, ReadAs role);

  bool exists() const { return exists_; }
  // At which it was recorded; nothing if it cannot be read.
  std::optional<FrameRate> rate() const { return rate_; }

  // Nothing if the text, from game_trace_text, says the same.
  std::optional<Failure> check(const std::string& text) const;

 private:
  std::string file_;
  GameConventions conventions_;
  bool exists_ = false;
  std::string text_;
  std::optional<FrameRate> rate_;
  std::optional<InputError> damage_;
};

}  // namespace sightline::inline game
