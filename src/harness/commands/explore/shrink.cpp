#include "harness/commands/explore/shrink.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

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
  Shrinker(Find find, std::span<const Requirement> requirements, std::size_t loose_boxes)
      : best_(std::move(find)), requirements_(requirements), boxes_(loose_boxes) {
    if (boxes_.empty()) return;
    const std::size_t objects = best_.run.level.collision->mesh().objects.size();
    std::iota(boxes_.begin(), boxes_.end(), static_cast<std::uint32_t>(objects - loose_boxes));
  }

  // Every edit that is kept makes the run smaller, so this ends.
  Find shrink() {
    for (int before = -1; before != edits_kept_;) {
      before = edits_kept_;
      shorten();
      attempt([](Scenario& run) { return std::exchange(run.loop, {}).poses == PoseMode::frame; });
      thin_cast();
      thin_boxes();
      for (std::size_t actor = 0; actor < best_.run.actors.size(); ++actor) thin_motion(actor);
    }
    return best_;
  }

 private:
  // Each says whether there was anything to do.
  using Edit = std::function<bool(Scenario&)>;
  using Removal = std::function<bool(Scenario&, std::size_t first, std::size_t count)>;

  bool attempt(const Edit& edit) {
    Scenario run = best_.run;
    if (!edit(run)) return false;
    for (Problem& problem : find_problems(run, requirements_)) {
      if (problem.kind != best_.problem.kind) continue;
      best_ = {std::move(run), std::move(problem)};
      ++edits_kept_;
      return true;
    }
    return false;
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

  void shorten() {
    // A frame may read poses from past its tick; if the problem needs those, the end stays.
    const Nanoseconds end =
        milliseconds(divide_up(best_.run.tick_rate().time_up(best_.problem.last).count, million));
    attempt([&](Scenario& run) {
      const bool is_earlier = end < run.duration;
      drop_end(run, end);
      return is_earlier;
    });
    constexpr Nanoseconds tenth = milliseconds(100);
    for (std::int64_t tenths = best_.run.duration.count / tenth.count; tenths > 0; tenths /= 2) {
      attempt([&](Scenario& run) {
        if (tenth * tenths > run.duration) return false;
        drop_start(run, tenth * tenths);
        return true;
      });
    }
  }

  void thin_cast() {
    thin(best_.run.actors.size(), [](Scenario& run, std::size_t first, std::size_t count) {
      drop_actors(run, static_cast<ActorId>(first), static_cast<ActorId>(count));
      return run.actors.size() > 1;
    });
    thin(best_.run.noises.size(), [](Scenario& run, std::size_t first, std::size_t count) {
      return erase(run.noises, first, count);
    });
    thin(best_.run.damage.size(), [](Scenario& run, std::size_t first, std::size_t count) {
      return erase(run.damage, first, count);
    });
    thin(best_.run.cues.size(), [](Scenario& run, std::size_t first, std::size_t count) {
      return erase(run.cues, first, count);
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
    const auto thin_path = [&](Scenario& run, std::size_t first, std::size_t count) {
      auto& path = run.actors[actor].motion.position;
      erase(path, first, count);
      if (path.size() == 1) path.front() = {{}, path.front().value};
      // The short cut must not lead through a wall.
      return !path.empty() && (first == 0 || first == path.size() || path[first].jump ||
                               can_walk(run.level, path[first - 1].value, path[first].value));
    };
    thin(best_.run.actors[actor].motion.position.size(), thin_path);
    for (const auto channel : {&Motion::facing, &Motion::pitch}) {
      thin((best_.run.actors[actor].motion.*channel).size() - 1,
           [&](Scenario& run, std::size_t first, std::size_t count) {
             return erase(run.actors[actor].motion.*channel, first + 1, count);
           });
    }
  }

  Find best_;
  std::span<const Requirement> requirements_;
  std::vector<std::uint32_t> boxes_;  // The objects that may still be left out.
  int edits_kept_ = 0;
};

}  // namespace

Find shrink(Find find, std::span<const Requirement> requirements, std::size_t loose_boxes) {
  return Shrinker(std::move(find), requirements, loose_boxes).shrink();
}

}  // namespace sightline::inline cmd_explore
