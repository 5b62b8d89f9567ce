#include "analysis/certify/percepts.hpp"

#include <algorithm>

#include "core/trigonometry.hpp"

namespace sightline {
namespace {

using Triple = std::array<std::int64_t, 3>;

Triple triple(Point point) {
  return {point.x, point.y, point.z};
}

// Whether the ends lie strictly either side of a face's plane, and the line meets the face.
bool crosses(const Wall& wall, Triple from, Triple to) {
  const Triple low = triple(wall.min);
  const Triple high = triple(wall.max);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (from[axis] > to[axis]) std::swap(from, to);
    for (const std::int64_t plane : {low[axis], high[axis]}) {
      if (from[axis] >= plane || to[axis] <= plane) continue;
      const Int128 whole = to[axis] - from[axis];
      const auto is_on_face = [&](std::size_t other) {
        const Int128 at =
            whole * from[other] + Int128{plane - from[axis]} * (to[other] - from[other]);
        return at >= whole * low[other] && at <= whole * high[other];
      };
      if (is_on_face((axis + 1) % 3) && is_on_face((axis + 2) % 3)) return true;
    }
  }
  return false;
}

// A scene's navmesh is one open floor, and whatever is not on it is at least 3 m above.
bool is_on_floor(Point point) {
  return point.y == 0;
}

Point position_at(Setting::Person& person, Instant time) {
  const auto& keyframes = person.keyframes;
  std::size_t& passed = person.passed;
  while (passed + 1 < keyframes.size() && keyframes[passed + 1].first <= time) ++passed;
  const auto& [start, from] = keyframes[passed];
  if (passed + 1 == keyframes.size() || person.player->path[passed + 1].jump) return from;
  const Int128 part = (time - start).count;
  const Int128 whole = (keyframes[passed + 1].first - start).count;
  const Point way = keyframes[passed + 1].second - from;
  const auto share = [&](std::int64_t change) {
    return static_cast<std::int64_t>(divide_nearest<Int128>(part * change, whole));
  };
  return from + Point{share(way.x), share(way.y), share(way.z)};
}

}  // namespace

Setting::Setting(const Scene& scene, TickRate rate, Millidegrees facing, const Archetype* stand_in)
    : scene_(scene), rate_(rate), walls_(scene.walls) {
  if (scene.needs_navmesh()) walls_.push_back(scene.floor());
  for (const Player& player : scene.players) {
    Person& person = people_.emplace_back(Person{&player, player.archetype});
    if (player.archetype != nullptr) {
      if (stand_in != nullptr && stand_in->name == player.archetype->name) {
        person.archetype = stand_in;
      }
      person.body = person.archetype->body;
    }
    person.body.points = player.points.empty() ? person.body.visible_points() : player.points;
    person.facing = people_.size() == 1 && !scene.facings.empty() ? facing : player.facing;
    for (const Waypoint& waypoint : player.path) {
      person.keyframes.emplace_back(rate.instant(player.time_of(waypoint, rate)),
                                    scene.locate(waypoint.spot, facing));
    }
    person.feet = person.keyframes.front().second;
  }
}

void Setting::move_to(Ticks now) {
  for (Person& person : people_) {
    const Point before = person.feet;
    person.feet = position_at(person, TickRate::instant(now));
    person.speed = {};
    if (person.feet == before) continue;
    const Int128 squared =
        squared_length(person.feet - before) * rate_.per_second * rate_.per_second;
    person.speed = {to_micrometres(nearest_millimetre({square_root(squared)})).count};
  }
}

bool Setting::is_blocked(Point from, Point to, const std::vector<std::string>& ignores) const {
  return std::any_of(walls_.begin(), walls_.end(), [&](const Wall& wall) {
    return std::count(ignores.begin(), ignores.end(), wall.layer) == 0 &&
           crosses(wall, triple(from), triple(to));
  });
}

Perceiver::Perceiver(const Setting& setting, const Setting::Person& observer,
                     const Setting::Person& target)
    : setting_(&setting), observer_(&observer), target_(&target) {
  for (const SightPolicy& sight : observer.archetype->sights) {
    eyes_.push_back({&sight, sight.interval_ticks(setting.rate())});
  }
  for (const SceneNoise& noise : setting.scene().noises) {
    if (observer.archetype->hearing && noise.source == target.player->name) {
      noises_.push_back(&noise);
    }
  }
  for (const Blow& blow : setting.scene().blows) {
    if (blow.source == target.player->name && blow.victim == observer.player->name) {
      blows_.push_back(blow.tick);
    }
  }
}

bool Perceiver::is_in_view(const SightPolicy& sight, bool widened) const {
  const Point eye = observer_->eye();
  const Rotation facing = rotation(to_nanodegrees(target_->facing));
  std::int64_t passing = 0;
  for (const BodyPoint& point : target_->body.points) {
    const Point at = target_->feet + raised(turn(facing, point.forward, point.right), point.up);
    if (to_micrometres(distance(eye, at)) > (widened ? sight.lose_range : sight.range)) continue;
    const Direction view = view_direction(rotation(to_nanodegrees(observer_->facing)),
                                          rotation(to_nanodegrees(observer_->player->pitch)));
    const Nanodegrees angle = to_nanodegrees(angle_between(view, at - eye));
    if (angle * 2 > (widened ? sight.lose_fov : sight.fov)) continue;
    if (sight.los == LineOfSight::navmesh && !is_on_floor(target_->feet)) continue;
    if (sight.los == LineOfSight::collision && setting_->is_blocked(eye, at, sight.ignores))
      continue;
    ++passing;
  }
  return passing >= std::min<std::int64_t>(sight.min_points, std::ssize(target_->body.points));
}

void Perceiver::look(Eye& eye, Ticks now, bool detected) const {
  const SightPolicy& sight = *eye.sight;
  eye.gate_open =
      target_->speed >= sight.min_speed || (eye.gate_open && target_->speed >= sight.lose_speed);
  if (now < eye.next_sample) return;
  eye.next_sample += eye.interval;
  const bool widened = sight.lose_while == LoseWhile::detected ? detected : eye.samples > 0;
  if (const std::pair question(target_->feet, widened); eye.asked != question) {
    eye.asked = question;
    eye.answer = is_in_view(sight, widened);
  }
  eye.samples = eye.gate_open && eye.answer ? eye.samples + 1 : 0;
  eye.clue = {target_->feet, now};
}

const Ring* Perceiver::ring_that_hears(const SceneNoise& noise) const {
  const HearingPolicy& hearing = *observer_->archetype->hearing;
  if (hearing.propagation == Propagation::navmesh && !is_on_floor(noise.at)) return nullptr;
  const bool muffled = setting_->is_blocked(observer_->eye(), noise.at, hearing.ignores);
  const Int128 length = to_micrometres(distance(observer_->feet, noise.at)).count;
  const Ring* smallest = nullptr;
  for (const Ring& ring : hearing.rings) {
    const Int128 reach = Int128{ring.range.count} * noise.loudness.count *
                         (muffled ? hearing.muffle.count : billion);
    if (length * billion * billion > reach) continue;
    if (smallest == nullptr || ring.range < smallest->range) smallest = &ring;
  }
  return smallest;
}

Percepts Perceiver::perceive(Ticks now, bool detected) {
  Percepts percepts;
  // The senses come strongest first, so a later one wins only by being newer.
  const auto offer = [&](Sense sense, const Clue& clue) {
    percepts.by[static_cast<std::size_t>(sense)] = true;
    if (!percepts.clue || clue.tick > percepts.clue->tick) percepts.clue = clue;
  };
  if (std::count(blows_.begin(), blows_.end(), now) > 0) offer(Sense::damage, {target_->feet, now});
  if (observer_->archetype->touch &&
      within(observer_->feet, target_->feet, observer_->body.radius + target_->body.radius) &&
      !setting_->is_blocked(observer_->eye(), target_->eye(), {})) {
    offer(Sense::touch, {target_->feet, now});
  }
  percepts.struck = percepts.clue.has_value();
  for (Eye& eye : eyes_) {
    look(eye, now, detected);
    if (eye.samples == 0) continue;
    offer(Sense::sight, eye.clue);
    percepts.gain = std::max(percepts.gain, eye.sight->gain);
    percepts.samples = std::max(percepts.samples, eye.samples);
  }
  // A scene gives a source at most one place to sound from on a tick.
  for (const SceneNoise* noise : noises_) {
    const Ring* ring = noise->tick == now ? ring_that_hears(*noise) : nullptr;
    if (ring == nullptr) continue;
    offer(Sense::hearing, {noise->at, now});
    percepts.noises += noise->count;
    percepts.amount += ring->amount * noise->count;
    percepts.struck = percepts.struck || ring->acquires;
  }
  return percepts;
}

}  // namespace sightline
