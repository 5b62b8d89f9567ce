// The part of a run that is shown: all of it, unless it is a crowd or very long.
#pragma once

#include <optional>
#include <span>

#include "harness/commands/report/recording/chunks.hpp"
#include "harness/trace/trace.hpp"

namespace sightline::inline cmd_report {

// An observer, and a target or nobody.
using ActorPair = std::pair<ActorId, ActorId>;

// The page numbers actors and pairs by their places in these lists.
struct Excerpt {
  std::vector<ActorId> actors;   // Sorted.
  std::vector<ActorPair> pairs;  // Sorted.
  Ticks first;
  Ticks last;

  bool holds(Ticks tick) const { return first <= tick && tick <= last; }
  std::optional<std::size_t> place_of(ActorId actor) const;
  std::optional<std::size_t> place_of(ActorPair pair) const;
  std::optional<std::size_t> first_pair_of(ActorId observer) const;
};

// Keeps the ticks round `focus`, and the pairs that come first in `wanted`. Says what it cuts.
Excerpt choose_excerpt(const Scenario& scenario, Ticks focus, std::span<const ActorPair> wanted,
                       std::vector<std::string>& notices);

// A name that the scenario lacks gives nobody.
ActorPair actors_of(const TraceEvent& event, const Scenario& scenario);

// Null for none.
Json json_place(std::optional<std::size_t> place);

// The events of one playback that the excerpt holds, in words.
class EventLines {
 public:
  static constexpr std::size_t most = 3000;

  EventLines(const Scenario& scenario, const Excerpt& excerpt)
      : scenario_(scenario), excerpt_(excerpt) {}

  // `more` follows its particulars.
  void add(const TraceEvent& event, Instant at, const std::string& more = "");
  // A last line counts those beyond the most.
  Json json() const;

 private:
  const Scenario& scenario_;
  const Excerpt& excerpt_;
  std::vector<Json> lines_;
  std::int64_t left_out_ = 0;
  Instant first_left_out_;
};

}  // namespace sightline::inline cmd_report
