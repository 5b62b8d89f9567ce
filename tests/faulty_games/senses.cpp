#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "game.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::faulty {

void Game::measure_speeds(const Job::Moment& moment) {
  if (poses_.empty() || moment.time == pose_time_) return;
  const double elapsed = job_.poses_by_frame
                             ? static_cast<double>((moment.time - pose_time_).count) / 1e9
                             : 1.0 / static_cast<double>(rate_.per_second);
  for (std::size_t actor = 0; actor < poses_.size(); ++actor) {
    const Point moved = moment.poses[actor].feet - feet(actor);
    const double length = std::hypot(static_cast<double>(moved.x), static_cast<double>(moved.y),
                                     static_cast<double>(moved.z));
    speeds_[actor] = std::floor(length / elapsed / 1e3 + 0.5);
  }
}

void Game::sample_sights() {
  std::vector<std::pair<Pair*, std::size_t>> due;
  for (Pair& pair : pairs_) {
    for (std::size_t index = 0; index < pair.views.size(); ++index) {
      const SightPolicy& sight = pair.rules->sights[index];
      bool& open = pair.views[index].gate_open;
      const MicrometresPerSecond limit = open ? sight.lose_speed : sight.min_speed;
      open = speeds_[pair.target] * 1e3 >= static_cast<double>(limit.count);
      if (now_.count % sight.interval_ticks(rate_).count == 0) due.emplace_back(&pair, index);
    }
  }
  // Those that have waited longest come first, and the unserved keep their verdict.
  std::sort(due.begin(), due.end(), [](const auto& a, const auto& b) {
    return std::pair(a.first->views[a.second].served, a) <
           std::pair(b.first->views[b.second].served, b);
  });
  constexpr std::int64_t rays_a_frame = 6;
  rays_cast_ = 0;
  for (const auto& [pair, index] : due) {
    if (fault_ == Fault::ray_budget && rays_cast_ >= rays_a_frame * new_frames_) break;
    sample(*pair, index);
  }
}

void Game::sample(Pair& pair, std::size_t index) {
  const SightPolicy& sight = pair.rules->sights[index];
  View& view = pair.views[index];
  const bool saw = view.samples > 0;
  const bool widened = fault_ != Fault::no_lose_cone &&
                       (sight.lose_while == LoseWhile::seen ? saw : pair.state == State::detected);
  const Rotation facing = rotation(to_nanodegrees(poses_[pair.target].facing));
  const std::vector<BodyPoint> points = job_.actors[pair.target].body.visible_points();
  const auto passes = [&](const BodyPoint& part) {
    const Point point = raised(feet(pair.target) + turn(facing, part.forward, part.right), part.up);
    if (!view.gate_open ||
        !within(eye(pair.observer), point, widened ? sight.lose_range : sight.range) ||
        !in_cone(pair.observer, point, widened ? sight.lose_fov : sight.fov)) {
      return false;
    }
    if (sight.los == LineOfSight::none) return true;
    ++rays_cast_;
    const Point from = fault_ == Fault::ray_from_feet ? feet(pair.observer) : eye(pair.observer);
    return !blocked(from, point, sight.ignores);
  };
  const bool sees = std::count_if(points.begin(), points.end(), passes) >=
                    std::min<std::int64_t>(sight.min_points, std::ssize(points));
  view.samples = sees ? view.samples + 1 : 0;
  view.sample = {feet(pair.target), now_, Sense::sight};
  view.served = now_;
  if (sees == saw) return;
  log("sight", pair.observer, pair.target,
      fmt::format(R"(,"sight":{},"visible":{})", json_name(sight.name), sees));
}

bool Game::in_cone(std::size_t observer, Point point, Nanodegrees fov) const {
  Pose pose = poses_[observer];
  Point offset = point - eye(observer);
  if (fault_ == Fault::flat_cone) {
    pose.pitch = {};
    offset.y = 0;
  }
  const Direction view =
      view_direction(rotation(to_nanodegrees(pose.facing)), rotation(to_nanodegrees(pose.pitch)));
  const Nanodegrees angle = to_nanodegrees(angle_between(view, offset));
  if (fault_ == Fault::cosine_as_angle) {
    const auto radians = [](Nanodegrees value) {
      return static_cast<double>(value.count) * std::numbers::pi / 180e9;
    };
    return std::cos(radians(angle)) >= radians(fov) / 2;
  }
  return angle * (fault_ == Fault::half_angle ? 1 : 2) <= fov;
}

bool Game::blocked(Point from, Point to, const std::vector<std::string>& ignores) const {
  for (std::size_t index = 0; index < job_.objects.size(); ++index) {
    const Job::Object& object = job_.objects[index];
    if (absent_[index] || std::count(ignores.begin(), ignores.end(), object.layer) > 0) continue;
    for (const Triangle& triangle : object.triangles) {
      if (blocks(triangle, from, to)) return true;
    }
  }
  return false;
}

Game::Input Game::sense(Pair& pair) {
  Input input;
  for (std::size_t index = 0; index < pair.views.size(); ++index) {
    const View& view = pair.views[index];
    if (view.samples == 0) continue;
    input.seen = true;
    input.gain = std::max(input.gain, pair.rules->sights[index].gain.count);
    input.samples = std::max(input.samples, view.samples);
    offer(pair, view.sample);
  }
  if (pair.rules->hearing) listen(pair, input);

  const Micrometres reach =
      job_.actors[pair.observer].body.radius + job_.actors[pair.target].body.radius;
  const bool touching = pair.rules->touch &&
                        within(feet(pair.observer), feet(pair.target), reach) &&
                        !blocked(eye(pair.observer), eye(pair.target), {});
  if (touching != pair.touching) {
    log("touch", pair.observer, pair.target, fmt::format(R"(,"contact":{})", touching));
  }
  pair.touching = touching;
  if (touching) offer(pair, {feet(pair.target), now_, Sense::touch});

  const bool hurt = std::any_of(job_.damage.begin(), job_.damage.end(), [&](const auto& hit) {
    return hit.tick == now_ && hit.victim == pair.observer && hit.source == pair.target;
  });
  if (hurt) {
    log("damage", pair.observer, pair.target, "");
    offer(pair, {feet(pair.target), now_, Sense::damage});
  }
  input.struck = input.struck || touching || hurt;
  return input;
}

void Game::listen(Pair& pair, Input& input) {
  const HearingPolicy& hearing = *pair.rules->hearing;
  std::vector<std::pair<Millimetres, Point>> heard;
  for (const Job::Noise& noise : job_.noises) {
    if (noise.tick != now_ || noise.source != pair.target) continue;
    const Point at = noise.at.value_or(feet(pair.target));
    const Millimetres apart = distance(feet(pair.observer), at);
    const bool muffled =
        blocked(eye(pair.observer), noise.at.value_or(eye(pair.target)), hearing.ignores);
    const Int128 factor = Int128{noise.loudness.count} * (muffled ? hearing.muffle.count : billion);
    const auto ring =
        std::find_if(hearing.rings.begin(), hearing.rings.end(), [&](const Ring& one) {
          return Int128{to_micrometres(apart).count} * billion * billion <=
                 factor * one.range.count;
        });
    if (ring == hearing.rings.end()) continue;
    heard.emplace_back(apart, at);
    input.heard = true;
    input.struck = input.struck || ring->acquires;
    input.noise += level(ring->amount);
  }
  std::sort(heard.begin(), heard.end());
  for (const auto& [apart, at] : heard) {
    log("heard", pair.observer, pair.target, R"(,"at":)" + point_json(at));
  }
  if (input.heard) offer(pair, {heard.front().second, now_, Sense::hearing});
}

void Game::offer(Pair& pair, const Clue& clue) const {
  pair.last_offer[clue.sense] = now_;
  if (!pair.own || std::tie(clue.tick, pair.own->sense) > std::tie(pair.own->tick, clue.sense)) {
    pair.own = clue;
  }
}

}  // namespace sightline::faulty
