// Sorts a log's rows by actor and by pair.
#pragma once

#include <map>
#include <string_view>

#include "harness/commands/audit/playtest/playtest.hpp"
#include "harness/logs/play_log.hpp"

namespace sightline::inline cmd_audit {

class PlaytestBuilder {
 public:
  explicit PlaytestBuilder(PlayLog& log) : log_(log) {}

  void add(std::size_t row, Nanoseconds time);
  Playtest finish();

 private:
  struct ActorRows {
    PlaytestActor actor;
    std::map<std::string_view, std::vector<SenseRow>> by_target;
    Nanoseconds latest;
    std::vector<std::size_t> second_places;  // Rows that put it elsewhere at the same time.
    // The target of each run of rows, and where that run begins.
    std::vector<std::pair<std::string_view, SenseRow>> turns;
    Nanoseconds last_sensed = never;
    bool has_several_targets = false;  // At one time.
  };

  ActorRows& rows_of(std::size_t row, LogRole role);
  WordId word_of(std::string_view text);
  // Whether anything changed.
  bool add_pose(std::size_t row, Nanoseconds time, ActorRows& rows);
  void add_senses(std::size_t row, Nanoseconds time, ActorRows& rows, bool has_moved);
  void finish_actor(ActorRows& rows) const;

  PlayLog& log_;
  Playtest playtest_;
  std::map<std::string_view, ActorRows> actors_;
  std::map<std::string_view, WordId> words_{{"", 0}};
  std::int64_t repeated_rows_ = 0;
};

}  // namespace sightline::inline cmd_audit
