#include "harness/commands/report/recording/senses_json.hpp"

#include <vector>

#include "runtime/core/text.hpp"

namespace sightline::inline cmd_report {
namespace {

// Micrometres as millimetres.
Json measure_json(Micrometres length) {
  return millimetres_of(length);
}

// Nanodegrees as millidegrees.
Json measure_json(Nanodegrees angle) {
  return divide_nearest(angle.count, million);
}

template <class Place>
Json curve_json(const Curve<Place>& curve) {
  return json_array(curve, [](const Knot<Place>& knot) {
    return Json::array({measure_json(knot.place), json_decimal(knot.factor.count, 9)});
  });
}

Json sight_json(const SightPolicy& sight) {
  const auto cone = [](Micrometres range, Nanodegrees fov) {
    return Json{{"range", measure_json(range)}, {"fov", measure_json(fov)}};
  };
  const bool is_round = sight.vertical_fov == round_cone;
  return Json{{"name", sight.name},
              {"cone", cone(sight.range, sight.fov)},
              {"lose", cone(sight.lose_range, sight.lose_fov)},
              {"vertical", is_round ? Json() : measure_json(sight.vertical_fov)},
              {"near", measure_json(sight.min_range)},
              {"apex", measure_json(sight.apex_behind)},
              {"fromApex", sight.range_from == RangeFrom::apex},
              {"fovByDistance", curve_json(sight.fov_by_distance)},
              {"gainByDistance", curve_json(sight.gain_by_distance)},
              {"gainByAngle", curve_json(sight.gain_by_angle)},
              {"los", word(sight.los)},
              {"ignores", sight.ignores}};
}

}  // namespace

Json senses_json(const CompiledArchetype& compiled, State alertness) {
  std::vector<Json> sights;
  for (const Sight& sight : compiled.sights) {
    if (holds_at(sight.policy->when, alertness)) sights.push_back(sight_json(*sight.policy));
  }
  std::vector<Json> rings;
  if (const auto& hearing = compiled.archetype->hearing) {
    for (const Ring& ring : hearing->rings) {
      if (!holds_at(ring.when, alertness)) continue;
      rings.push_back(Json::array({millimetres_of(ring.range), join_words(ring.kinds)}));
    }
  }
  return Json{{"sights", json_array(sights)}, {"rings", json_array(rings)}};
}

Json body_json(const ActorState& actor, const Pose& pose) {
  Shape shape(actor.spec.body);
  shape.take_stance(actor.spec.body, actor.stance);
  const PosedBody body{&shape, &pose, nullptr};
  const auto height = [](const BodyPoint& point) { return millimetres_of(point.up); };
  return Json::array({json_point(body.eye() - body.feet()), json_array(shape.points, height),
                      millimetres_of(shape.radius)});
}

Json volumes_json(const SceneQuery& scene_query) {
  std::vector<Volume> volumes = scene_query.volumes();
  for (const DoorSet::Entry& door : scene_query.doors().all()) {
    if (door.settings.muffle == factor_one || !scene_query.is_present(door.object)) continue;
    const MeshObject& object = scene_query.level().collision->mesh().objects[door.object];
    const auto [min, max] = door.placed.bounds;
    volumes.push_back(
        {VolumeKind::door, min, max, object.layer, door.settings.muffle, {}, object.name});
  }
  return json_array(volumes, [](const Volume& volume) {
    const bool has_factor = volume.kind == VolumeKind::light || volume.kind == VolumeKind::door;
    const std::string_view kind = volume.kind == VolumeKind::door ? "muffle" : word(volume.kind);
    return Json{{"name", volume.name},
                {"kind", kind},
                {"layer", volume.layer},
                {"factor", has_factor ? json_decimal(volume.factor.count, 9) : Json()},
                {"reveal", millimetres_of(volume.reveal)},
                {"density", volume.density ? json_decimal(volume.density->count, 9) : Json()},
                {"seeOut", volume.see_out},
                {"min", json_point(volume.min)},
                {"max", json_point(volume.max)}};
  });
}

}  // namespace sightline::inline cmd_report
