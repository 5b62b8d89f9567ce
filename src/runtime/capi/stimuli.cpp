// The part of the C interface that reports noises and damage.
#include "runtime/capi/arguments.hpp"
#include "runtime/capi/handles.hpp"

using namespace sightline;

namespace {

sightline_status report_damage(sightline_world* world, int64_t time_ns, sightline_actor source,
                               sightline_actor victim, bool hidden) {
  return change(world, [&](Simulation& simulation) {
    simulation.report(Damage{time_from(time_ns, world->rate(), "time_ns"),
                             actor_from(source, simulation.state(), "source"),
                             actor_from(victim, simulation.state(), "victim"), hidden});
  });
}

}  // namespace

sightline_status sightline_report_noise(sightline_world* world, int64_t time_ns,
                                        sightline_actor source, double loudness,
                                        const sightline_vec3* at) {
  return sightline_report_noise_of_kind(world, time_ns, source, nullptr, loudness, at);
}

sightline_status sightline_report_noise_of_kind(sightline_world* world, int64_t time_ns,
                                                sightline_actor source, const char* kind,
                                                double loudness, const sightline_vec3* at) {
  return change(world, [&](Simulation& simulation) {
    Noise noise{time_from(time_ns, world->rate(), "time_ns"),
                actor_from(source, simulation.state(), "source"),
                factor_from(loudness, {0, max_loudness.count}, "loudness")};
    if (at != nullptr) noise.at = point_from(*at, "each coordinate of a noise");
    if (kind != nullptr) {
      noise.kind = find_noise_kind(simulation.compiled_policy().noise_kinds, kind);
    }
    simulation.report(noise);
  });
}

sightline_status sightline_report_damage(sightline_world* world, int64_t time_ns,
                                         sightline_actor source, sightline_actor victim) {
  return report_damage(world, time_ns, source, victim, false);
}

sightline_status sightline_report_hidden_damage(sightline_world* world, int64_t time_ns,
                                                sightline_actor source, sightline_actor victim) {
  return report_damage(world, time_ns, source, victim, true);
}
