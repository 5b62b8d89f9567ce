#include "runtime/capi/arguments.hpp"

#include <algorithm>
#include <span>

#include "runtime/core/decimal.hpp"
#include "runtime/core/text.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline capi {
namespace {

[[noreturn]] void refuse_range(const char* name, const Limits& limits, int decimals) {
  throw Refusal(std::string(name) + " must lie between " + decimal_text(limits.min, decimals) +
                " and " + decimal_text(limits.max, decimals));
}

// Every limit is far below 2^52, so the double nearest to a whole number of units gives it back.
template <int Decimals>
std::int64_t scaled(double value, const Limits& limits, const char* name) {
  double scale = 1;
  for (int decimal = 0; decimal < Decimals; ++decimal) scale *= 10;
  const double shifted = value * scale + 0.5;
  // Not-a-number fails both comparisons.
  if (!(shifted >= static_cast<double>(limits.min) &&
        shifted < static_cast<double>(limits.max + 1))) {
    refuse_range(name, limits, Decimals);
  }
  // Rounded down, without std::floor, which is a call on the oldest x86-64.
  const auto units = static_cast<std::int64_t>(shifted);
  return static_cast<double>(units) > shifted ? units - 1 : units;
}

}  // namespace

Micrometres length_from(double length, const Limits& limits, const char* name) {
  return {scaled<6>(length, limits, name)};
}

Point point_from(const sightline_vec3& at, const char* name) {
  return {length_from(at.x, any_coordinate, name).count,
          length_from(at.y, any_coordinate, name).count,
          length_from(at.z, any_coordinate, name).count};
}

Pose pose_from(const sightline_pose* pose) {
  return {point_from(required(pose, "pose").feet, "each coordinate of the feet"),
          angle_from(pose->facing, "facing"), angle_from(pose->pitch, "pitch")};
}

Millidegrees angle_from(double angle, const char* name) {
  return {scaled<3>(angle, any_turn, name)};
}

BodyPoint body_point_from(const sightline_body_point& point, const char* name) {
  return {length_from(point.forward, body_offset, name), length_from(point.up, body_offset, name),
          length_from(point.right, body_offset, name)};
}

Body body_from(const sightline_body& body) {
  Body result{.eye = length_from(body.eye, body_offset, "eye"),
              .radius = length_from(body.radius, {0, body_offset.max}, "radius")};
  if (body.point_count > most_body_points) refuse_range("point_count", {0, most_body_points}, 0);
  for (const sightline_body_point& point :
       std::span(required_array(body.points, body.point_count, "points"), body.point_count)) {
    result.points.push_back(body_point_from(point, "each part of a body point"));
  }
  return result;
}

Billionths factor_from(double factor, const Limits& limits, const char* name) {
  return {scaled<9>(factor, limits, name)};
}

Volume volume_from(const sightline_volume& volume, const sightline_volume_options& options) {
  const auto kind = choice_from<VolumeKind>(volume.kind, "a volume's kind");
  const std::string usual_layer(kind == VolumeKind::door ? "default" : word(kind));
  Volume result{kind,
                point_from(volume.min, "each coordinate of a volume"),
                point_from(volume.max, "each coordinate of a volume"),
                volume.layer != nullptr ? name_from(volume.layer, "layer") : usual_layer,
                factor_from(volume.factor, any_fraction, "a volume's factor"),
                length_from(volume.reveal, any_length, "reveal")};
  if (!result.contains(result.min)) throw Refusal("a volume's max must not be below its min");
  if (!options.thin && options.density != 0) throw Refusal("a volume with a density must be thin");
  if (options.thin) result.density = factor_from(options.density, any_density, "density");
  result.see_out = options.see_out;
  result.stops_touch = options.stops_touch;
  if (!result.options_fit_kind()) {
    throw Refusal("thin is for smoke, stops_touch for hiding, and see_out for either");
  }
  return result;
}

std::int64_t count_from(std::int64_t count, const Limits& limits, const char* name) {
  if (count < limits.min || count > limits.max) refuse_range(name, limits, 0);
  return count;
}

Nanoseconds time_from(std::int64_t time, TickRate rate, const char* name) {
  return {count_from(time, {0, latest_clock(rate).count}, name)};
}

std::string name_from(const char* text, const char* name) {
  if (required(text, name) == '\0') throw Refusal(std::string(name) + " is empty");
  return text;
}

std::uint32_t object_from(std::size_t object, const Simulation& simulation) {
  if (object >= simulation.scene_query().object_count())
    throw Refusal("the level has no object " + std::to_string(object));
  return static_cast<std::uint32_t>(object);
}

std::uint32_t archetype_from(std::string_view name, const Simulation& simulation) {
  const std::vector<Archetype>& archetypes = simulation.policy().archetypes;
  const auto found = std::find_if(archetypes.begin(), archetypes.end(),
                                  [&](const Archetype& known) { return known.name == name; });
  if (found == archetypes.end()) {
    std::vector<std::string_view> names;
    names.reserve(archetypes.size());
    for (const Archetype& known : archetypes) names.push_back(known.name);
    throw Refusal("the policy has no archetype '" + std::string(name) +
                  "'; it has: " + join_words(names));
  }
  if (found->needs_navmesh() && !simulation.scene_query().level().navmesh) {
    throw Refusal("the archetype '" + found->name + "' needs a navmesh, and this world has none");
  }
  return static_cast<std::uint32_t>(found - archetypes.begin());
}

ActorId find_living(sightline_actor actor, const SimulationState& state) {
  const auto id = static_cast<ActorId>(actor % most_actor_ids);
  const bool lives = id < state.actors.size() && !state.actors[id].removed &&
                     state.actors[id].serial == static_cast<std::int64_t>(actor >> actor_id_bits);
  return lives ? id : nobody;
}

ActorId actor_from(sightline_actor actor, const SimulationState& state, const char* name) {
  const ActorId id = find_living(actor, state);
  if (id != nobody) return id;
  throw Refusal(std::string(name) + ": no living actor has the id " + std::to_string(actor),
                SIGHTLINE_UNKNOWN_ACTOR);
}

ActorId observer_from(sightline_actor actor, const SimulationState& state) {
  const ActorId id = actor_from(actor, state, "observer");
  const ActorSpec& spec = state.actors[id].spec;
  if (!spec.archetype) throw Refusal("observer: '" + spec.name + "' has no archetype");
  return id;
}

}  // namespace sightline::inline capi
