// A* over places and times, for the earliest arrival. Each way carries the observers' meters, and a
// move is sensed, tick by tick, only when its turn comes.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "harness/route/arrivals.hpp"
#include "harness/route/closures.hpp"
#include "harness/route/paces.hpp"
#include "harness/route/stepper.hpp"

namespace sightline::inline route {

// A path that ends just as an observer turns suspicious.
struct Lure {
  ActorId observer = nobody;
  HopPtr path;
};

struct SearchOutcome {
  HopPtr path;           // Null if none was found.
  bool ran_out = false;  // Of work, so that none found says nothing.
  std::vector<NearStop> stops;
  std::vector<Lure> lures;  // For each observer, the earliest of each few metres.
  std::int64_t work = 0;
};

struct SearchSettings {
  Forbidden forbidden = Forbidden::detecting;
  Nanoseconds deadline;
  std::int64_t most_work = 0;
};

class SpaceTimeSearch {
 public:
  SpaceTimeSearch(const WalkGraph& graph, const std::vector<Pace>& paces, Stepper& stepper,
                  const SearchSettings& settings);

  // Goes on from the end of a path. Call it once.
  SearchOutcome run(const HopPtr& so_far);

 private:
  struct Way {
    HopPtr hop;
    Progress progress;
    std::optional<Progress> before_wait;  // If its last step was one, of more than a tick.
  };
  using WayPtr = std::shared_ptr<const Way>;

  struct Candidate {
    Nanoseconds arrival;  // At the goal, at best.
    std::int64_t danger = 0;
    std::int64_t serial = 0;
    Nanoseconds time;
    WayPtr from;
    const WalkLink* link = nullptr;  // Null for a wait.
    std::size_t pace = 0;

    friend bool operator<(const Candidate& a, const Candidate& b) {
      return std::tie(b.arrival, b.danger, b.serial) < std::tie(a.arrival, a.danger, a.serial);
    }
  };

  // The best of a step's stances.
  struct Tried {
    std::optional<Danger> danger;  // Absent if all were stopped.
    StanceId stance = 0;
    bool was_sensed = false;
    bool speed_mattered = false;
  };

  void expand(Way way, const Danger& danger);
  void offer(const WayPtr& from, const WalkLink& link, std::size_t pace, std::int64_t danger);
  void look_ahead(const Way& way);
  void try_wait(const Candidate& wait);
  void try_move(const Candidate& move);
  void leave_sooner(const Candidate& move, StanceId stance);
  Tried try_stances(const Way& from, PathStep step, const std::vector<StanceId>& stances);
  void arrive(Way way, const Danger& danger);
  std::int64_t step_of(NodeId node, Nanoseconds time) const;
  Nanoseconds next_departure(NodeId node, Nanoseconds time) const;
  void note_stop(const Stop& stop, const HopPtr& from);
  void note_lures(const Way& from, const Way& to);

  const WalkGraph& graph_;
  const std::vector<Pace>& paces_;
  Stepper& stepper_;
  SearchSettings settings_;
  TickRate rate_;
  std::vector<Nanoseconds> to_goal_;  // By node, at the fastest pace.
  std::vector<Arrivals> arrivals_;    // By node.
  std::priority_queue<Candidate> candidates_;
  std::int64_t offered_ = 0;
  Progress best_;  // What try_stances leaves.
  Progress trial_;
  HopPtr found_;
  Closures closures_;
  std::map<std::tuple<ActorId, std::int64_t, std::int64_t>, HopPtr> lures_;
};

}  // namespace sightline::inline route
