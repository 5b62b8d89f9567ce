#include "harness/commands/certify/generator/percepts.hpp"

#include <algorithm>
#include <span>

#include "harness/commands/certify/generator/cone.hpp"
#include "harness/trace/requirements/sight_bounds.hpp"
#include "runtime/core/random.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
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

bool meets(const Wall& box, Point from, Point to) {
  const auto holds = [&](Point at) {
    return at.x >= box.min.x && at.x <= box.max.x && at.y >= box.min.y && at.y <= box.max.y &&
           at.z >= box.min.z && at.z <= box.max.z;
  };
  return holds(from) || holds(to) || crosses(box, triple(from), triple(to));
}

// FNV-1a.
std::uint64_t hash_of_name(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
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
    if (player.archetype != nullptr && stand_in != nullptr &&
        stand_in->name == player.archetype->name) {
      person.archetype = stand_in;
    }
    person.body = player.body(person.archetype);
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

bool Setting::is_smoky(Point from, Point to, const std::vector<std::string>& ignores) const {
  return std::any_of(scene_.smoke.begin(), scene_.smoke.end(), [&](const Wall& cloud) {
    return !lists(ignores, cloud.layer) && distance(from, to).count > 0 && meets(cloud, from, to);
  });
}

Billionths Setting::past_doors(Billionths left, Point from, Point to,
                               const std::vector<std::string>& ignores) const {
  for (const Wall& door : walls_) {
    if (door.muffle == factor_one || lists(ignores, door.layer) || !meets(door, from, to)) continue;
    left.count = left.count * door.muffle.count / billion;
  }
  return left;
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
  for (const PendingHit& blow : setting.scene().blows) {
    if (blow.source == target.player->name && blow.victim == observer.player->name) {
      blows_.emplace(blow.tick, blow.hidden);
    }
  }
}

std::optional<Millipoints> Perceiver::gain_at(const SightPolicy& sight, bool widened, Point at,
                                              Billionths for_stance) const {
  const Point eye = observer_->eye();
  const Micrometres length = to_micrometres(distance(eye, at));
  if (length > (widened ? sight.lose_range : sight.range) || length < sight.min_range) return {};
  const Gaze cone{sight, widened ? sight.lose_fov : sight.fov, observer_->facing,
                  observer_->player->pitch};
  const std::optional<Millidegrees> angle = cone.angle_of(at - eye);
  if (!angle || (sight.los == LineOfSight::navmesh && !is_on_floor(target_->feet)) ||
      (sight.los == LineOfSight::collision && setting_->is_blocked(eye, at, sight.ignores)) ||
      setting_->is_smoky(eye, at, sight.ignores)) {
    return {};
  }
  Millipoints gain = sight.gain;
  for (const Billionths factor :
       {read_curve(sight.gain_by_distance, length.count),
        read_curve(sight.gain_by_angle, to_nanodegrees(*angle).count),
        read_curve(sight.gain_by_light, target_->player->light.count),
        read_curve(sight.gain_by_speed, target_->speed.count), for_stance}) {
    if (factor.count == 0) return {};
    if (gain == instant) continue;
    const auto exact = divide_nearest<Int128>(Int128{factor.count} * gain.count, billion);
    gain.count = static_cast<std::int64_t>(std::min<Int128>(exact, greatest_gain.count));
  }
  return gain;
}

std::optional<Millipoints> Perceiver::gain_of(const SightPolicy& sight, bool widened) const {
  std::int64_t needed = sight.min_points;
  Billionths for_stance = factor_one;
  for (const StanceRule& rule : sight.by_stance) {
    if (rule.name != target_->player->stance) continue;
    for_stance = rule.factor;
    if (rule.min_points != unstated) needed = rule.min_points;
  }
  std::span<const BodyPoint> tested = target_->body.points;
  if (sight.point != unstated)
    tested = tested.first(std::min<std::size_t>(sight.point, tested.size())).last(1);
  needed = std::min<std::int64_t>(needed, std::ssize(tested));
  const Rotation facing = rotation(to_nanodegrees(target_->facing));
  std::optional<Millipoints> first;
  for (const BodyPoint& point : tested) {
    const Point at = target_->feet + raised(turn(facing, point.forward, point.right), point.up);
    const std::optional<Millipoints> gain = gain_at(sight, widened, at, for_stance);
    if (!first) first = gain;
    if (gain && --needed == 0) return first;
  }
  return std::nullopt;
}

void Perceiver::look(Eye& eye, Ticks now, bool detected, State alertness) const {
  const SightPolicy& sight = *eye.sight;
  eye.gate_open =
      target_->speed >= sight.min_speed || (eye.gate_open && target_->speed >= sight.lose_speed);
  if (now < eye.next_sample) return;
  eye.next_sample += eye.interval;
  const bool widened = sight.lose_while == LoseWhile::detected ? detected : eye.samples > 0;
  if (const std::tuple question(target_->feet, target_->speed, widened); eye.asked != question) {
    eye.asked = question;
    eye.answer = gain_of(sight, widened);
  }
  const bool sees = eye.gate_open && eye.answer && lists(sight.when, alertness);
  eye.samples = sees ? eye.samples + 1 : 0;
  eye.clue = {target_->feet, now};
}

const Ring* Perceiver::ring_that_hears(const SceneNoise& noise, State alertness) const {
  const HearingPolicy& hearing = *observer_->archetype->hearing;
  const bool walks = hearing.propagation == Propagation::navmesh;
  if (walks && !is_on_floor(noise.at)) return nullptr;
  const bool muffled = setting_->is_blocked(observer_->eye(), noise.at, hearing.ignores);
  const Billionths left =
      setting_->past_doors(muffled ? hearing.muffle : factor_one,
                           walks ? raised(observer_->feet, metres(1)) : observer_->eye(),
                           walks ? raised(noise.at, metres(1)) : noise.at, hearing.ignores);
  const auto names_it = [&](const Ring& ring) { return lists(ring.kinds, noise.kind); };
  const bool is_named = std::any_of(hearing.rings.begin(), hearing.rings.end(), names_it);
  const Int128 length = to_micrometres(distance(observer_->feet, noise.at)).count;
  const Ring* smallest = nullptr;
  for (const Ring& ring : hearing.rings) {
    if (!lists(ring.when, alertness) || !(is_named ? names_it(ring) : ring.kinds.empty())) continue;
    const Int128 reach = Int128{ring.range.count} * noise.loudness.count * left.count;
    if (length * billion * billion > reach) continue;
    if (smallest == nullptr || ring.range < smallest->range) smallest = &ring;
  }
  return smallest;
}

Point Perceiver::scattered(const SceneNoise& noise, Micrometres scatter) const {
  if (scatter.count == 0) return noise.at;
  std::uint64_t state = 0;
  for (const std::uint64_t part :
       {std::uint64_t{setting_->scene().seed}, static_cast<std::uint64_t>(noise.tick.count),
        hash_of_name(observer_->player->name), hash_of_name(noise.source)}) {
    state = Random(state ^ part).next();
  }
  Random random(state);
  const std::int64_t most = scatter.count;
  const auto limited = [](std::int64_t coordinate) {
    return std::clamp(coordinate, -max_coordinate.count, max_coordinate.count);
  };
  while (true) {
    const std::int64_t dx = random.between(-most, most);
    const std::int64_t dz = random.between(-most, most);
    if (dx * dx + dz * dz > most * most) continue;
    return {limited(noise.at.x + dx), noise.at.y, limited(noise.at.z + dz)};
  }
}

Percepts Perceiver::perceive(Ticks now, bool detected, State alertness) {
  Percepts percepts;
  if (observer_->is_disabled(now)) return percepts;
  // The senses come strongest first, so a later one wins only by being newer.
  const auto offer = [&](Sense sense, const Clue& clue) {
    percepts.by[static_cast<std::size_t>(sense)] = true;
    if (!percepts.clue || clue.tick > percepts.clue->tick) percepts.clue = clue;
  };
  if (blows_.contains({now, false})) offer(Sense::damage, {target_->feet, now});
  if (observer_->archetype->touch &&
      within(observer_->feet, target_->feet, observer_->body.radius + target_->body.radius) &&
      !setting_->is_blocked(observer_->eye(), target_->eye(), {})) {
    offer(Sense::touch, {target_->feet, now});
  }
  percepts.struck = percepts.clue.has_value();
  for (Eye& eye : eyes_) {
    look(eye, now, detected, alertness);
    if (eye.samples == 0) continue;
    offer(Sense::sight, eye.clue);
    percepts.gain = std::max(percepts.gain, *eye.answer);
    percepts.samples = std::max(percepts.samples, eye.samples);
  }
  // A scene gives a source at most one place to sound from on a tick.
  for (const SceneNoise* noise : noises_) {
    const Ring* ring = noise->tick == now ? ring_that_hears(*noise, alertness) : nullptr;
    if (ring == nullptr) continue;
    offer(Sense::hearing, {scattered(*noise, ring->scatter), now});
    percepts.noises += noise->count;
    percepts.amount += ring->amount * noise->count;
    percepts.struck = percepts.struck || ring->acquires;
  }
  percepts.stung = blows_.contains({now, true}) && !blows_.contains({now, false});
  if (percepts.stung && !percepts.clue) offer(Sense::damage, {observer_->feet, now});
  return percepts;
}

}  // namespace sightline::inline cmd_certify
