#include "harness/trace/played/seen_through.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/played/cover.hpp"
#include "harness/trace/played/pair_history.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

constexpr Nanoseconds sighting_step = milliseconds(50);
// An NPC may act this long after a noise, a hit or a friend's word.
constexpr Nanoseconds longest_reaction = seconds(5);

class WallCheck {
 public:
  WallCheck(const PlayedScene& scene, Nanoseconds grace, std::vector<SeenThrough>& found)
      : scene_(scene), grace_(grace), found_(found) {}

  void check_sightings(const PairHistory& pair) {
    std::optional<Nanoseconds> since;
    for (const PairSpan& span : pair.spans) {
      if (span.sees && !since) since = span.from;
      if (!since || (span.sees && &span != &pair.spans.back())) continue;
      check_sighting(pair, *since, span.sees ? span.to : span.from);
      since.reset();
    }
  }

  void check_rises(const PairHistory& pair, const std::vector<PairHistory>& all) {
    for (const PairSpan& span : pair.spans) {
      if (!span.begins_with(EventKind::state) || span.cause != Cause::sight) continue;
      const bool rises = span.state == State::detected ||
                         (span.state == State::suspicious && span.event->from < span.state);
      // From suspicion a game may go on to detect what it has since lost from view.
      const Nanoseconds wait = span.event->from == State::suspicious ? longest_reaction : grace_;
      if (!rises || !hider(pair, span.from) || has_other_source(pair, span.from, all)) continue;
      const Nanoseconds from = hidden_since(pair, span.from, span.from - wait - sighting_step);
      if (from > span.from - wait && from.count > 0) continue;
      found_.push_back(
          {pair.observer_name, pair.target_name, from, span.from, *hider(pair, from), true});
    }
  }

 private:
  std::optional<std::string> hider(const PairHistory& pair, Nanoseconds time) const {
    const std::optional<PlayedBody> observer = scene_.body(pair.observer, time);
    const std::optional<PlayedBody> target = scene_.body(pair.target, time);
    if (!observer || !target) return std::nullopt;
    const Blockers level = scene_.blockers(pair.observer, time);
    const std::optional<std::uint32_t> object = hides_all(level, *observer, *target);
    return object ? std::optional(level.collision->mesh().objects[*object].name) : std::nullopt;
  }

  Nanoseconds hidden_since(const PairHistory& pair, Nanoseconds time, Nanoseconds earliest) const {
    earliest = std::max(earliest, Nanoseconds{});
    while (time > earliest && hider(pair, std::max(time - sighting_step, earliest))) {
      time = std::max(time - sighting_step, earliest);
    }
    return time;
  }

  // Cover that outlasts the grace cannot fit between two looks that are a grace apart.
  void check_sighting(const PairHistory& pair, Nanoseconds start, Nanoseconds end) {
    const Nanoseconds stride = std::max(grace_, sighting_step);
    for (Nanoseconds time = start + grace_; time < end; time += stride) {
      if (!hider(pair, time)) continue;
      const Nanoseconds from = hidden_since(pair, time, start);
      while (time < end && hider(pair, std::min(time + sighting_step, end))) {
        time = std::min(time + sighting_step, end);
      }
      if (time - from <= grace_) continue;
      found_.push_back({pair.observer_name, pair.target_name, from, time, *hider(pair, from)});
    }
  }

  bool has_other_source(const PairHistory& pair, Nanoseconds time,
                        const std::vector<PairHistory>& all) const {
    const Nanoseconds since = time - longest_reaction;
    for (const Influence kind : {Influence::noise, Influence::damage}) {
      const auto last = scene_.last_influence(kind, pair.observer, pair.target, time);
      if (last && *last >= since) return true;
    }
    const auto is_informed = [](const PairSpan& span) {
      return span.sees || span.cause != Cause::sight ||
             (span.event && span.event->kind != EventKind::state);
    };
    // A game that names causes would have named a friend's word.
    const auto names_cause = [](const PairSpan& span) { return span.cause != Cause::sight; };
    const auto could_tell = [&](const PairHistory& other) {
      return &other != &pair && other.target == pair.target &&
             std::ranges::any_of(other.between(since, time), &PairSpan::is_tracked);
    };
    return std::ranges::any_of(pair.between(since, time), is_informed) ||
           (std::ranges::none_of(pair.spans, names_cause) && std::ranges::any_of(all, could_tell));
  }

  const PlayedScene& scene_;
  Nanoseconds grace_;
  std::vector<SeenThrough>& found_;
};

}  // namespace

std::vector<SeenThrough> find_seen_through(const GameTrace& game, const PlayedScene& scene,
                                           Nanoseconds grace) {
  std::vector<SeenThrough> found;
  WallCheck check(scene, grace, found);
  const std::vector<PairHistory> pairs = pair_histories(game, scene);
  for (const PairHistory& pair : pairs) {
    check.check_sightings(pair);
    // Where sight is told, a rise without it is put down to a noise unless none was made.
    if (!game.reports.contains(Report::sight) || scene.knows_influences())
      check.check_rises(pair, pairs);
  }
  std::ranges::stable_sort(found, {}, &SeenThrough::from);
  return found;
}

std::string describe(const SeenThrough& seen) {
  if (seen.is_rise_of_state) {
    return fmt::format("noticed {} by sight at {}, though '{}' had hidden all of it since {}",
                       seen.target, time_text(seen.to), seen.object, time_text(seen.from));
  }
  return fmt::format("saw {} for {} from {} while '{}' hid all of it", seen.target,
                     time_text(seen.to - seen.from), time_text(seen.from), seen.object);
}

}  // namespace sightline::inline trace
