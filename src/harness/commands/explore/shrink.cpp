#include "harness/commands/explore/shrink.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <utility>

#include "harness/commands/explore/editing.hpp"
#include "harness/commands/explore/ground.hpp"

namespace sightline::inline cmd_explore {
namespace {

template <class Item>
bool erase(std::vector<Item>& items, std::size_t first, std::size_t count) {
  const auto start = items.begin() + static_cast<std::ptrdiff_t>(first);
  items.erase(start, start + static_cast<std::ptrdiff_t>(count));
  return true;
}

class Shrinker {
 public:
  Shrinker(Scenario run, Ticks last_needed, std::size_t loose_objects, const ShowsProblem& shows)
      : best_(std::move(run)), last_needed_(last_needed), shows_(shows), boxes_(loose_objects) {
    if (boxes_.empty()) return;
    const std::size_t objects = best_.level.collision->mesh().objects.size();
    std::iota(boxes_.begin(), boxes_.end(), static_cast<std::uint32_t>(objects - loose_objects));
  }

  // Every edit that is kept makes the run smaller, so this ends.
  Scenario shrink() {
    for (int before = -1; before != edits_kept_;) {
      before = edits_kept_;
      cut_end();
      thin_actors();
      cut_end();
      cut_start();
      attempt([](Scenario& run) { return std::exchange(run.loop, {}).poses == PoseMode::frame; });
      thin_stimuli();
      thin_boxes();
      for (std::size_t actor = 0; actor < best_.actors.size(); ++actor) thin_motion(actor);
    }
    return best_;
  }

 private:
  // Each says whether there was anything to do.
  using Edit = std::function<bool(Scenario&)>;
  using Removal = std::function<bool(Scenario&, std::size_t first, std::size_t count)>;

  bool attempt(const Edit& edit) {
    Scenario run = best_;
    if (!edit(run)) return false;
    const std::optional<Ticks> last_needed = shows_(run);
    if (!last_needed) return false;
    best_ = std::move(run);
    last_needed_ = *last_needed;
    ++edits_kept_;
    return true;
  }

  // Tries to do without all of `size` items, then halves, and so on down to single ones.
  void thin(std::size_t size, const Removal& remove,
            const std::function<void(std::size_t, std::size_t)>& removed = {}) {
    for (std::size_t most = size; most > 0; most = most == 1 ? 0 : (most + 1) / 2) {
      for (std::size_t first = 0; first < size;) {
        const std::size_t count = std::min(most, size - first);
        if (!attempt([&](Scenario& run) { return remove(run, first, count); })) {
          first += count;
          continue;
        }
        size -= count;
        if (removed) removed(first, count);
      }
    }
  }

  void cut_end() {
    // A frame may read poses from past its tick; if the problem needs those, the end stays.
    const Nanoseconds end =
        milliseconds(divide_up(best_.tick_rate().time_up(last_needed_).count, million));
    attempt([&](Scenario& run) {
      const bool is_earlier = end < run.duration;
      drop_end(run, end);
      return is_earlier;
    });
  }

  void cut_start() {
    if (has_behavior_cues(best_)) return;
    constexpr Nanoseconds tenth = milliseconds(100);
    for (std::int64_t tenths = best_.duration.count / tenth.count; tenths > 0; tenths /= 2) {
      attempt([&](Scenario& run) {
        if (tenth * tenths > run.duration) return false;
        drop_start(run, tenth * tenths);
        return true;
      });
    }
  }

  void thin_actors() {
    thin(best_.actors.size(), [](Scenario& run, std::size_t first, std::size_t count) {
      if (!can_drop_actors(run, static_cast<ActorId>(first), static_cast<ActorId>(count)))
        return false;
      drop_actors(run, static_cast<ActorId>(first), static_cast<ActorId>(count));
      return true;
    });
  }

  void thin_stimuli() {
    thin(best_.noises.size(), [](Scenario& run, std::size_t first, std::size_t count) {
      return erase(run.noises, first, count);
    });
    thin(best_.damage.size(), [](Scenario& run, std::size_t first, std::size_t count) {
      return erase(run.damage, first, count);
    });
    thin(best_.cues.size(), [](Scenario& run, std::size_t first, std::size_t count) {
      return erase(run.cues, first, count);
    });
    thin(best_.volumes.size(), [](Scenario& run, std::size_t first, std::size_t count) {
      return erase(run.volumes, first, count);
    });
  }

  // A box that is never present needs no new collision mesh.
  void thin_boxes() {
    const auto remove = [&](Scenario& run, std::size_t first, std::size_t count) {
      for (const std::uint32_t object : std::span(boxes_).subspan(first, count)) {
        std::erase_if(run.doors, [&](const Door& door) { return door.object == object; });
        run.doors.push_back({object, {}});
      }
      return true;
    };
    thin(boxes_.size(), remove,
         [&](std::size_t first, std::size_t count) { erase(boxes_, first, count); });
  }

  void thin_motion(std::size_t actor) {
    attempt([&](Scenario& run) { return !std::exchange(run.actors[actor].disabled, {}).empty(); });
    attempt([&](Scenario& run) {
      return !is_always(std::exchange(run.actors[actor].present, {always}));
    });
    const auto thin_path = [&](Scenario& run, std::size_t first, std::size_t count) {
      auto& path = run.actors[actor].motion.position;
      erase(path, first, count);
      if (path.size() == 1) path.front() = {{}, path.front().value};
      // The short cut must not lead through a wall.
      return !path.empty() && (first == 0 || first == path.size() || path[first].jump ||
                               can_walk(run.level, path[first - 1].value, path[first].value));
    };
    thin(best_.actors[actor].motion.position.size(), thin_path);
    for (const auto channel : {&Motion::facing, &Motion::pitch, &Motion::head}) {
      if ((best_.actors[actor].motion.*channel).empty()) continue;
      thin((best_.actors[actor].motion.*channel).size() - 1,
           [&](Scenario& run, std::size_t first, std::size_t count) {
             return erase(run.actors[actor].motion.*channel, first + 1, count);
           });
    }
  }

  Scenario best_;
  Ticks last_needed_;
  const ShowsProblem& shows_;
  std::vector<std::uint32_t> boxes_;  // The objects that may still be left out.
  int edits_kept_ = 0;
};

}  // namespace

Scenario shrink(Scenario run, Ticks last_needed, std::size_t loose_objects,
                const ShowsProblem& shows) {
  return Shrinker(std::move(run), last_needed, loose_objects, shows).shrink();
}

}  // namespace sightline::inline cmd_explore
