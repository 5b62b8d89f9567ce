#include "harness/route/simplify.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "harness/route/slack.hpp"

namespace sightline::inline route {
namespace {

constexpr Nanoseconds comfortable = seconds(1);  // Of slack, both ways together.

class Simplifier {
 public:
  Simplifier(TimedPath path, const RouteQuestion& question, const Walkable& walkable, TickRate rate,
             PathJudge& judge)
      : path_(std::move(path)),
        question_(question),
        walkable_(walkable),
        rate_(rate),
        judge_(judge) {}

  TimedPath run() {
    shorten();
    if (is_tight() && wait_only_once()) shorten();
    for (std::size_t step = 0; step < path_.steps.size(); ++step) leave_margin(step);
    for (const std::int64_t unit : {10, 1}) {
      if (accept(rounded(milliseconds(unit)))) break;
    }
    return path_;
  }

 private:
  void shorten() {
    for (int round = 0; round < 2; ++round) {
      for (std::size_t step = 0; step < path_.steps.size(); ++step) straighten_from(step);
      for (std::size_t step = path_.steps.size(); step-- > 0;) drop_wait(step);
      for (std::size_t step = 1; step < path_.steps.size(); ++step) keep_stance(step);
    }
  }

  bool is_tight() {
    for (std::size_t step = 0; step < path_.steps.size(); ++step) {
      if (step > 0 && !path_.is_wait(step)) continue;
      const WaitSlack slack = slack_of(path_, step, comfortable, rate_, judge_);
      if (slack.longer.limit &&
          slack.shorter.ticks + slack.longer.ticks < rate_.ticks_down(comfortable))
        return true;
    }
    return false;
  }

  // The earliest route often follows a guard closely. The same legs at full speed, after one longer
  // wait, may leave more room.
  bool wait_only_once() {
    if (judge_.needs_replays()) return false;
    TimedPath hurried{path_.start};
    for (std::size_t index = 0; index < path_.steps.size(); ++index) {
      PathStep step = path_.steps[index];
      step.taking = least_time(path_.start_of(index), step.to, step.stance).value_or(step.taking);
      if (!path_.is_wait(index)) hurried.steps.push_back(step);
    }
    const std::size_t stride = hurried.steps.size() / 4 + 1;
    const Nanoseconds half{comfortable.count / 2};
    const Nanoseconds most = std::min(seconds(120), question_.by - hurried.arrival());
    for (Nanoseconds wait = half; wait <= most; wait += half) {
      for (std::size_t step = 0; step < hurried.steps.size(); step += stride) {
        const auto passes_after = [&](Nanoseconds time) {
          return judge_.passes(with_longer_wait(hurried, step, time));
        };
        if (passes_after(wait) && passes_after(wait - half) && passes_after(wait + half))
          return accept(with_longer_wait(hurried, step, wait));
      }
    }
    return false;
  }

  bool accept(const TimedPath& changed) {
    TimedPath path{changed.start};
    for (const PathStep& step : changed.steps) {
      const bool goes_on = !path.steps.empty() && path.is_wait(path.steps.size() - 1) &&
                           path.steps.back().to == step.to &&
                           path.steps.back().stance == step.stance;
      goes_on ? void(path.steps.back().taking += step.taking) : path.steps.push_back(step);
    }
    if (path.steps.empty() || !judge_.passes(path)) return false;
    path_ = std::move(path);
    return true;
  }

  std::optional<Nanoseconds> least_time(Point from, Point to, StanceId stance) const {
    const auto gait = std::ranges::find(question_.gaits, stance, &Gait::stance);
    if (gait == question_.gaits.end()) return std::nullopt;
    return walk_time(walk_length(from, to), gait->speed);
  }

  void straighten_from(std::size_t first) {
    const std::optional<Spot> from = walkable_.spot_at(path_.start_of(first));
    std::vector<std::size_t> lasts;
    for (std::size_t last = first; from && last < path_.steps.size(); ++last) {
      if (path_.steps[last].is_off_mesh) break;
      const std::optional<Spot> to = walkable_.spot_at(path_.steps[last].to);
      if (last > first && to && walkable_.is_straight_walk(*from, *to)) lasts.push_back(last);
    }
    for (std::size_t count = lasts.size(); count > 0; count = count * 3 / 4) {
      const std::size_t last = lasts[count - 1];
      const StanceId before = path_.steps[first == 0 ? 0 : first - 1].stance;
      const StanceId after = path_.steps[last].stance;
      if (straighten(first, last, before) || (after != before && straighten(first, last, after)))
        return;
    }
  }

  // One leg in place of these steps. The time that it saves is dropped, or spent in a wait.
  bool straighten(std::size_t first, std::size_t last, StanceId stance) {
    const Point to = path_.steps[last].to;
    const Nanoseconds took = path_.time_of(last + 1) - path_.time_of(first);
    const std::optional<Nanoseconds> taking = least_time(path_.start_of(first), to, stance);
    if (!taking || *taking > took + milliseconds(1)) return false;
    TimedPath direct = path_;
    const auto begin = direct.steps.begin();
    direct.steps.erase(begin + static_cast<std::ptrdiff_t>(first),
                       begin + static_cast<std::ptrdiff_t>(last));
    direct.steps[first] = {to, *taking, stance};
    const Nanoseconds spare = took - *taking;
    if (!direct.is_wait(first) && accept(direct)) return true;
    if (spare.count <= 0) return false;
    if (spend_in_other_wait(direct, first, spare)) return true;
    // A very short wait is harder to follow than a leg that is a little slower.
    const bool is_brief = spare < milliseconds(200);
    if (!is_brief && accept(with_longer_wait(direct, first, spare))) return true;
    if (!is_brief && first + 1 < direct.steps.size() &&
        accept(with_longer_wait(direct, first + 1, spare))) {
      return true;
    }
    direct.steps[first].taking = took;
    return accept(direct);
  }

  bool spend_in_other_wait(const TimedPath& path, std::size_t step, Nanoseconds spare) {
    for (std::size_t other = step; other-- > 0;) {
      if (!path.is_wait(other)) continue;
      if (accept(with_longer_wait(path, other, spare))) return true;
      break;
    }
    for (std::size_t other = step + 1; other < path.steps.size(); ++other) {
      if (path.is_wait(other)) return accept(with_longer_wait(path, other, spare));
    }
    return false;
  }

  void drop_wait(std::size_t step) {
    if (step >= path_.steps.size() || !path_.is_wait(step)) return;
    const Nanoseconds taking = path_.steps[step].taking;
    const TimedPath without = with_longer_wait(path_, step, -taking);
    if (accept(without) || spend_in_other_wait(without, step, taking)) return;
    if (step > 0 && step < path_.steps.size()) accept(with_longer_wait(without, 0, taking));
  }

  void keep_stance(std::size_t step) {
    TimedPath same = path_;
    PathStep& changed = same.steps[step];
    const StanceId before = same.steps[step - 1].stance;
    if (std::exchange(changed.stance, before) == before) return;
    const std::optional<Nanoseconds> least = least_time(same.start_of(step), changed.to, before);
    if (least && *least <= changed.taking) accept(same);
  }

  void leave_margin(std::size_t step) {
    if (!path_.is_wait(step)) return;
    const WaitSlack slack = slack_of(path_, step, seconds(1), rate_, judge_);
    const Ticks more{(slack.longer.ticks - slack.shorter.ticks).count / 2};
    if (slack.shorter.limit && more.count > 0)
      accept(with_longer_wait(path_, step, rate_.time(more)));
  }

  // Legs get longer, and waits end as near as they can to when they did.
  TimedPath rounded(Nanoseconds unit) const {
    TimedPath path = path_;
    for (std::size_t step = 0; step < path.steps.size(); ++step) {
      Nanoseconds& taking = path.steps[step].taking;
      if (path.is_wait(step)) taking = std::max(unit, path_.time_of(step + 1) - path.time_of(step));
      taking = unit * divide_up(taking.count, unit.count);
    }
    return path;
  }

  TimedPath path_;
  const RouteQuestion& question_;
  const Walkable& walkable_;
  TickRate rate_;
  PathJudge& judge_;
};

}  // namespace

TimedPath simplify(TimedPath path, const RouteQuestion& question, const Walkable& walkable,
                   TickRate rate, PathJudge& judge) {
  return Simplifier(std::move(path), question, walkable, rate, judge).run();
}

}  // namespace sightline::inline route
