#include "harness/game/rates/play_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <tuple>
#include <utility>

#include "harness/game/rates/pair_progress.hpp"
#include "harness/trace/phrases.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline game {
namespace {

// A meter that no state shows is taken to be empty after this long.
constexpr Nanoseconds longest_rest = seconds(5);

// The events of one kind about one pair that are still to be matched.
struct PendingEvents {
  std::array<std::deque<const TraceEvent*>, 2> events;
  std::array<const TraceEvent*, 2> last{};
};

bool say_the_same(const TraceEvent& a, const TraceEvent& b) {
  return a.on == b.on && a.own_word == b.own_word;
}

class PlayComparer {
 public:
  PlayComparer(const PlayedRate& first, const PlayedRate& second, const Sampling& sampling,
               CloseCalls& close_calls)
      : plays_{&first, &second}, sampling_(sampling), close_calls_(close_calls) {}

  PlayComparison run() {
    using Subject = std::tuple<std::string_view, std::string_view, EventKind, std::string_view>;
    std::map<Subject, PendingEvents> subjects;
    std::multimap<Nanoseconds, std::tuple<std::size_t, const TraceEvent*, PendingEvents*>> order;
    for (const std::size_t side : {0, 1}) {
      for (const TraceEvent& event : plays_[side]->trace().events) {
        if (event.kind == EventKind::primary) continue;  // It follows from the states.
        PendingEvents& pending = subjects[{event.observer, event.target, event.kind, event.sight}];
        pending.events[side].push_back(&event);
        order.emplace(event.time, std::tuple(side, &event, &pending));
      }
    }
    for (const auto& [time, entry] : order) {
      const auto [side, event, pending] = entry;
      const std::deque<const TraceEvent*>& own = pending->events[side];
      if (!own.empty() && own.front() == event) step(side, *pending);
    }
    return std::move(result_);
  }

 private:
  const TraceEvent& take(std::size_t side, PendingEvents& pending, PairProgress& pair) const {
    const TraceEvent& event = *(pending.last[side] = pending.events[side].front());
    pending.events[side].pop_front();
    pair.apply(side, event);
    return event;
  }

  void step(std::size_t side, PendingEvents& pending) {
    const TraceEvent& event = *pending.events[side].front();
    const Nanoseconds now = event.time;
    PairProgress& pair = pairs_[{event.observer, event.target}];
    if (pair.is_at_rest() && now - pair.last_rest > longest_rest)
      pair.restart_meter(now - longest_rest);
    const std::deque<const TraceEvent*>& others = pending.events[1 - side];
    std::optional<Nanoseconds> late;
    if (!others.empty() && say_the_same(event, *others.front())) late = others.front()->time - now;

    const Nanoseconds allowed = allowance(event, pair);
    const bool matches = late && *late <= allowed;
    if (matches) {
      const TraceEvent& other = take(1 - side, pending, pair);
      take(side, pending, pair);
      note_match(side == 0 ? event : other, side == 0 ? other : event, pair);
    } else {
      note_lone(side, pending, pair, allowed, late);
    }
    if (pair.is_at_rest()) {
      pair.carried = {};
      pair.last_rest = now;
    }
    const bool both_see = plays_[0]->reports(Report::sight)
                              ? std::min(pair.sights[0], pair.sights[1]) > 0
                              : matches && event.kind == EventKind::state;
    if (pair.is_at_rest() || (pair.both_detect() && both_see)) pair.has_parted = false;
  }

  Nanoseconds period_of(const TraceEvent& event) const {
    const auto found = sampling_.periods.find(event.observer);
    return std::max(sampling_.least_period,
                    found == sampling_.periods.end() ? Nanoseconds{} : found->second);
  }

  Nanoseconds frames(std::size_t count, Nanoseconds from, Nanoseconds to) const {
    return std::max(plays_[0]->longest_frames(count, from, to),
                    plays_[1]->longest_frames(count, from, to));
  }

  // A friend's word, or an enemy that is held, ties pairs together.
  template <class Visit>
  void for_related(const TraceEvent& event, const Visit& visit) const {
    for (const auto& [names, pair] : pairs_) {
      if (names.first == event.observer || names.second == event.target) visit(pair);
    }
  }

  Nanoseconds allowance(const TraceEvent& event, const PairProgress& pair) {
    const Loop& loop = close_calls_.scenario().loop;
    const bool is_state = event.kind == EventKind::state;
    const auto stated = loop.tolerances[static_cast<std::size_t>(event.to)];
    if (is_state && stated && loop.poses == PoseMode::frame) return *stated + Nanoseconds{1};

    const Nanoseconds period = period_of(event);
    Nanoseconds earlier = is_state ? pair.meter_error : Nanoseconds{};
    if (is_state && !plays_[0]->reports(Report::sight)) {
      const std::int64_t crossings =
          close_calls_.view(event).crossings({pair.filling_from, event.time});
      earlier = (period + frames(1, pair.filling_from, event.time)) *
                std::max<std::int64_t>(crossings - 1, 0);
    }
    for_related(event, [&](const PairProgress& one) { earlier = std::max(earlier, one.carried); });
    // One wait has two ends, and the game may be late for each.
    const Nanoseconds base = earlier + period + Nanoseconds{period.count / 2};
    const Nanoseconds from = pair.is_at_rest() && !is_state
                                 ? std::max(pair.last_match, event.time - seconds(1))
                                 : pair.last_match;
    return base + frames(2, from, event.time + base + frames(1, from, event.time + base));
  }

  void note_match(const TraceEvent& first, const TraceEvent& second, PairProgress& pair) {
    const auto [from, to] = std::minmax(first.time, second.time);
    if (!pair.has_parted) result_.shifts[&first] = second.time - first.time;
    pair.carried = std::max(pair.carried, to - from);
    pair.last_match = from;
    if (first.kind == EventKind::sight && std::exchange(pair.is_filling, true))
      pair.meter_error += std::max(to - from, frames(1, from, to)) * 2;
    if (first.kind == EventKind::state && pair.both_detect()) pair.restart_meter(from);
  }

  void note_lone(std::size_t side, PendingEvents& pending, PairProgress& pair, Nanoseconds allowed,
                 std::optional<Nanoseconds> late) {
    const TraceEvent* before = pending.last[side];
    const TraceEvent& event = take(side, pending, pair);
    LoneEvent lone{event,           *plays_[side], *plays_[1 - side], period_of(event), allowed,
                   pair.last_match, late};
    if (!pending.events[side].empty()) {
      const TraceEvent& next = *pending.events[side].front();
      const bool goes_back = event.kind != EventKind::state ||
                             (before ? say_the_same(next, *before) : next.to == State::unknown);
      // A state that is only passed through may fall within one frame.
      if (!goes_back && next.time - event.time <= allowed) return;
      if (goes_back) lone.reversed = next.time - event.time;
    }
    bool has_parted = false;
    for_related(event, [&](const PairProgress& one) { has_parted |= one.has_parted; });
    pair.has_parted = true;
    pair.meter_error += allowed;
    const Scenario& scenario = close_calls_.scenario();
    if (has_parted ||
        (!late && event.time + allowed > scenario.tick_rate().time(scenario.last_tick())))
      return;
    result_.lone.emplace(WatchedPair{event.observer, event.target}, event.time);
    if (is_chancy(lone, pair) || close_calls_.explain(lone)) {
      result_.has_close_call = true;
    } else {
      result_.faults.push_back(fault_text(lone));
    }
  }

  bool is_chancy(const LoneEvent& lone, const PairProgress& pair) const {
    const auto [first, last] =
        sampling_.chancy.equal_range({lone.event.observer, lone.event.target});
    return std::any_of(first, last, [&](const auto& entry) {
      return pair.last_rest <= entry.second && entry.second <= lone.event.time + lone.allowed;
    });
  }

  static std::string fault_text(const LoneEvent& lone) {
    const std::string start = fmt::format("{} at {} at fps {}", headline(lone.event),
                                          time_text(lone.event.time), to_string(lone.own.rate()));
    const std::string other = to_string(lone.other.rate());
    if (!lone.late) return fmt::format("{}, but not at fps {}", start, other);
    return fmt::format("{}, but {} later at fps {}; frames and sampling account for {}", start,
                       time_text(*lone.late), other, time_text(lone.allowed));
  }

  std::array<const PlayedRate*, 2> plays_;
  const Sampling& sampling_;
  CloseCalls& close_calls_;
  std::map<WatchedPair, PairProgress> pairs_;
  PlayComparison result_;
};

}  // namespace

PlayComparison compare_plays(const PlayedRate& first, const PlayedRate& second,
                             const Sampling& sampling, CloseCalls& close_calls) {
  return PlayComparer(first, second, sampling, close_calls).run();
}

}  // namespace sightline::inline game
