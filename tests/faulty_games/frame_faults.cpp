// Faults that depend on the frame rate.
#include <algorithm>
#include <map>
#include <tuple>

#include "game.hpp"

namespace sightline::faulty {
namespace {

struct FloatTimers : Game {
  using Game::Game;
  bool has_elapsed(const Pair& /*pair*/, Delay /*delay*/, Since since, Nanoseconds span) override {
    if (!since || span == never) return false;
    // Frames are cut at both ends, so that the floats' rounding is all that is wrong with the sum.
    Nanoseconds clock = rate().time_up(*since);
    const Nanoseconds end = rate().time_up(now);
    float sum = 0;
    for (auto next = std::ranges::upper_bound(job.frames, clock, {}, &Job::Moment::time);
         clock < end; ++next) {
      const Nanoseconds until = std::min(next->time, end);
      sum += static_cast<float>(static_cast<double>((until - clock).count) / 1e9);
      clock = until;
    }
    return sum >= static_cast<float>(ticks(span).count) / static_cast<float>(rate().per_second);
  }
};
const Register<FloatTimers> float_timers("float-timers",
                                         "sums its timers from frame times in floats");

struct MeterPerFrame : Game {
  using Game::Game;
  void fill_meter(Pair& pair) override {
    Millipoints& gain = pair.sensed.gain;
    if (gain != instant) gain.count = gain.count * rate().per_second * frames_since_tick / 60;
    Game::fill_meter(pair);
  }
};
const Register<MeterPerFrame> meter_per_frame("meter-per-frame",
                                              "fills the meter by a step each frame, tuned at 60");

struct RayBudget : Game {
  using Game::Game;
  // Those that have waited longest go first.
  void update_world() override {
    Game::update_world();
    std::vector<std::tuple<Ticks, std::size_t, const Sight*>> due;
    for (const Observer& observer : observers) {
      for (const Pair& pair : observer.pairs) {
        for (const Sight& sight : pair.sights) {
          if (Game::sample_is_due(pair, sight))
            due.emplace_back(served[&sight], due.size(), &sight);
        }
      }
    }
    std::ranges::sort(due);
    due.resize(std::min(due.size(), static_cast<std::size_t>(6 * frames_since_tick)));
    for (const auto& [last, order, sight] : due) served[sight] = now + Ticks{1};
  }
  bool sample_is_due(const Pair& /*pair*/, const Sight& sight) override {
    return served[&sight] > now;
  }
  std::map<const Sight*, Ticks> served;
};
const Register<RayBudget> ray_budget(
    "ray-budget", "samples six sights a frame, and the others keep their verdict");

}  // namespace
}  // namespace sightline::faulty
