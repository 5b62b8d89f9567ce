#include "harness/scenario/scenario_times.hpp"

namespace sightline::inline scenario {

void for_each_time(Scenario& scenario, const std::function<void(Nanoseconds&)>& visit) {
  const auto visit_stated = [&](Nanoseconds& time) {
    if (time != never) visit(time);
  };
  const auto visit_spans = [&](TimeSpans& spans) {
    if (is_always(spans)) return;
    for (TimeSpan& span : spans) {
      visit(span.from);
      visit_stated(span.to);
    }
  };
  for (Actor& actor : scenario.actors) {
    Motion& motion = actor.motion;
    for (auto& keyframe : motion.position) visit(keyframe.time);
    for (auto* channel : {&motion.facing, &motion.pitch, &motion.head}) {
      for (auto& keyframe : *channel) visit(keyframe.time);
    }
    visit_spans(actor.present);
    visit_spans(actor.disabled);
  }
  for (RepeatedNoise& noise : scenario.noises) {
    visit(noise.first.time);
    visit_stated(noise.until);
  }
  for (Damage& hit : scenario.damage) visit(hit.time);
  for (Cue& cue : scenario.cues) visit(cue.time);
  for (Interruption& one : scenario.interruptions) visit(one.time);
  for (Door& door : scenario.doors) {
    visit_spans(door.present);
    for (auto& keyframe : door.path.offset) visit(keyframe.time);
    for (auto& keyframe : door.path.turn) visit(keyframe.time);
  }
  for (PlacedVolume& volume : scenario.volumes) visit_spans(volume.present);
}

}  // namespace sightline::inline scenario
