// The command that starts a game, and the marks in it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "harness/scenario/frame_rate.hpp"

namespace sightline::inline game {

inline constexpr std::string_view job_mark = "{job}";
inline constexpr std::string_view trace_mark = "{trace}";
inline constexpr std::string_view jobs_mark = "{jobs}";
inline constexpr std::string_view fps_mark = "{fps}";

class GameCommand {
 public:
  // Splits at spaces outside quotes. Throws an InputError for a command that could not work.
  explicit GameCommand(const std::string& text);

  bool takes_many_jobs() const { return has(jobs_mark); }
  bool fixes_frame_rate() const { return has(fps_mark); }
  bool can_play(FrameRate rate) const {
    return rate.kind == FrameRate::Kind::steady || !fixes_frame_rate();
  }

  std::vector<std::string> words_with(const std::map<std::string_view, std::string>& marks) const;

 private:
  bool has(std::string_view mark) const;

  std::vector<std::string> words_;
};

}  // namespace sightline::inline game
