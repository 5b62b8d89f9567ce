// A search goes past a recorded cast, which is wrong from the moment that an NPC reacts. So the
// part of a path up to there is kept, the cast is recorded again with it, and the search goes on.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/route/path_replay.hpp"
#include "harness/route/route_task.hpp"

namespace sightline::inline route {

class Reactions {
 public:
  explicit Reactions(const RouteTask& task) : task_(task) {}

  // The path if it passes a replay. Otherwise `refuted` says why, and it may return another that
  // starts alike.
  std::optional<TimedPath> confirm(const WalkGraph& graph, const HopPtr& path,
                                   std::optional<Stop>& refuted);
  // For a way that opens only when a guard leaves his post to look.
  std::optional<TimedPath> try_lures(const WalkGraph& graph, const SearchOutcome& failed);

  std::int64_t count() const { return count_; }

 private:
  PathReplay replay(const TimedPath& path);
  // Tries each start, and then the starts of the paths that fail.
  std::optional<TimedPath> go_on(const WalkGraph& graph, std::vector<HopPtr> starts, int tries);
  void add_starts(const HopPtr& path, const PathReplay& played, Nanoseconds kept,
                  std::vector<HopPtr>& starts) const;

  const RouteTask& task_;
  std::int64_t count_ = 0;
  std::int64_t work_left_ = 0;
};

}  // namespace sightline::inline route
