// Compares two traces by pair and time, not by line.
#pragma once

#include <functional>
#include <vector>

#include "harness/trace/trace.hpp"

namespace sightline::inline trace {

// Either event may be null: the other is then missing from that trace.
struct Difference {
  const TraceEvent* before = nullptr;
  const TraceEvent* after = nullptr;

  const TraceEvent& event() const { return before != nullptr ? *before : *after; }
  bool is_matched() const { return before != nullptr && after != nullptr; }
  Nanoseconds shift() const { return is_matched() ? after->time - before->time : Nanoseconds{}; }
  // The earlier of the two.
  const TraceEvent& first() const { return shift().count < 0 ? *after : event(); }
};

// Each result is in the order of time.

// Every event that moved, changed, or stands in one trace only, at the lesser detail. Of the
// poses of an actor, only the first that differs.
std::vector<Difference> exact_differences(const Trace& before, const Trace& after);

// Cuts both down to what a client view holds, if either is one.
void reduce_to_common_view(Trace& a, Trace& b);

// How far an event may move; nothing for one that is not compared.
using Allowance = std::function<std::optional<Nanoseconds>(const TraceEvent& event)>;

// These three leave behaviour out.

// The events that moved further than allowed, or stand in one trace only and not so near the
// other's end that they may have moved past it. Their particulars are not compared.
std::vector<Difference> drift_beyond(const Trace& before, const Trace& after,
                                     const Allowance& allowance);

// The events that drift_beyond excuses for being so near the other's end.
std::vector<Difference> unmatched_near_end(const Trace& before, const Trace& after,
                                           const Allowance& allowance);

// Every event, beside its counterpart if it has one, whether they differ or not.
std::vector<Difference> line_up_all(const Trace& before, const Trace& after,
                                    const Allowance& allowance);

}  // namespace sightline::inline trace
