// Games without a fault, of which none may be accused.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "game.hpp"

namespace sightline::faulty {
namespace {

const Register<Game> healthy("healthy", "follows the model exactly");

struct Vector {
  float x, y, z;

  Vector operator-(Vector other) const { return {x - other.x, y - other.y, z - other.z}; }
  float dot(Vector other) const { return x * other.x + y * other.y + z * other.z; }
  Vector cross(Vector other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  float length() const { return std::sqrt(dot(*this)); }
};

float as_float(std::int64_t count, double per_unit) {
  return static_cast<float>(static_cast<double>(count) / per_unit);
}

Vector vector_of(Point point) {
  return {as_float(point.x, 1e6), as_float(point.y, 1e6), as_float(point.z, 1e6)};
}

constexpr float degree = std::numbers::pi_v<float> / 180;

float degrees_between(Vector one, Vector other) {
  return std::atan2(one.cross(other).length(), one.dot(other)) / degree;
}

// Compares what it measured, and rounds only what it reports.
struct FloatGame : Game {
  using Game::Game;

  Millimetres measure(Use /*use*/, Point from, Point to) override {
    metres_apart = (vector_of(to) - vector_of(from)).length();
    return {std::llround(metres_apart * 1000)};
  }
  bool is_within(Use use, Millimetres length, Micrometres limit) override {
    if (length.count != std::llround(metres_apart * 1000))
      return Game::is_within(use, length, limit);
    return metres_apart <= as_float(limit.count, 1e6);
  }

  Angles measure_angles(const Pair& pair, const Sight& sight, Point point) override {
    const Pose& pose = actors[pair.observer].pose;
    const float yaw = as_float((pose.facing + pose.head).count % 360'000, 1e3) * degree;
    const float pitch = as_float(pose.pitch.count, 1e3) * degree;
    const Vector level{std::cos(yaw), 0, std::sin(yaw)};
    const Vector view{level.x * std::cos(pitch), std::sin(pitch), level.z * std::cos(pitch)};
    const float back = -as_float(sight.policy->apex_behind.count, 1e6);
    const Vector offset = vector_of(point) - vector_of(eye(pair.observer)) -
                          Vector{view.x * back, view.y * back, view.z * back};
    const bool is_round = sight.policy->vertical_fov == round_cone || offset.length() == 0;
    degrees_off =
        is_round ? degrees_between(view, offset) : degrees_between(level, {offset.x, 0, offset.z});
    const float above = 90 - degrees_between({0, 1, 0}, offset) - pitch / degree;
    return {{std::llround(degrees_off * 1000)},
            {is_round ? 0 : std::llround(std::abs(std::remainder(above, 360.F)) * 1000)}};
  }
  bool in_cone(Millidegrees angle, Nanodegrees fov) override {
    if (angle.count != std::llround(degrees_off * 1000)) return Game::in_cone(angle, fov);
    return degrees_off <= as_float(fov.count, 1e9) / 2;
  }

  // By Moeller and Trumbore's method, from both sides.
  bool triangle_blocks(const Triangle& triangle, Point from, Point to) override {
    const Vector corner = vector_of(triangle[0]);
    const Vector first = vector_of(triangle[1]) - corner;
    const Vector second = vector_of(triangle[2]) - corner;
    const Vector ray = vector_of(to) - vector_of(from);
    const Vector start = vector_of(from) - corner;
    const float determinant = first.dot(ray.cross(second));
    if (std::abs(determinant) < 1e-9F) return false;
    const float u = start.dot(ray.cross(second)) / determinant;
    const float v = ray.dot(start.cross(first)) / determinant;
    const float along = second.dot(start.cross(first)) / determinant;
    constexpr float seam = 1e-5F;
    return u >= -seam && v >= -seam && u + v <= 1 + seam && along > 0 && along < 1;
  }

  float metres_apart = 0;
  float degrees_off = 0;
};
const Register<FloatGame> healthy_float("healthy-float", "measures and casts in 32-bit floats");

// Its ticks are milliseconds, of which it runs only those of its frames.
struct FrameGame : FloatGame {
  using FloatGame::FloatGame;

  static Nanoseconds clock_of(const Job::Moment& moment) {
    return milliseconds(moment.time.count / million);
  }

  static void prepare(Job& job) {
    const Nanoseconds tick = job.policy->tick_rate.time({1});
    for (Archetype& archetype : job.policy->archetypes) {
      if (archetype.alerts) archetype.alerts->delay = std::max(archetype.alerts->delay, tick);
      if (archetype.acquire.samples == 1 && archetype.reacquire.samples == 1) continue;
      for (SightPolicy& sight : archetype.sights) sight.interval = std::max(sight.interval, tick);
    }
    job.policy->tick_rate = {thousand};
    Scenario& scenario = job.scenario;
    scenario.loop.poses = PoseMode::frame;
    scenario.duration = job.frames.back().time;
    const auto to_next_frame = [&](Nanoseconds& time) {
      time = clock_of(*std::ranges::lower_bound(job.frames, time, {}, &Job::Moment::time));
    };
    for (RepeatedNoise& noise : scenario.noises) to_next_frame(noise.first.time);
    for (Damage& hit : scenario.damage) to_next_frame(hit.time);
    for (Cue& cue : scenario.cues) to_next_frame(cue.time);
  }

  void run_frame() override {
    const Ticks clock = rate().ticks_down(frame().time);
    if (clock == now) return;
    last_frame = std::exchange(now, clock - Ticks{1});
    run_tick();
  }
  void fill_meter(Pair& pair) override {
    if (pair.sensed.gain != instant) pair.sensed.gain.count *= (now - last_frame).count;
    FloatGame::fill_meter(pair);
  }
  void drain_meter(Pair& pair) override {
    for (Ticks tick = last_frame; tick < now; tick += Ticks{1}) FloatGame::drain_meter(pair);
  }
  bool sample_is_due(const Pair& pair, const Sight& sight) override {
    return comes_round({}, sight.policy->interval) || !is_awake(pair.observer);
  }
  bool repeat_is_due(const Pair& pair) override {
    return comes_round(pair.entered, pair.archetype->alerts->repeat);
  }

  bool comes_round(Ticks start, Nanoseconds period) {
    const std::int64_t length = std::max<std::int64_t>(1, ticks(period).count);
    return divide_down((now - start).count, length) >
           divide_down((last_frame - start).count, length);
  }

  Ticks last_frame;
};
const Register<FrameGame> healthy_frames(
    "healthy-frames", "does so once a frame, with no fixed tick, and so needs a tolerance");

}  // namespace
}  // namespace sightline::faulty
