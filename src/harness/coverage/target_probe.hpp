// The recording's target, put anywhere: the runtime's own senses say who would sense it, and when.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "harness/coverage/cast_recording.hpp"
#include "runtime/senses/sight_result.hpp"

namespace sightline::inline coverage {

struct ProbePose {
  Point feet;
  Millidegrees facing;
  StanceId stance = 0;
  MillimetresPerSecond speed;    // For gains and gates alone: the probe stays where it is.
  std::uint64_t open_gates = 0;  // A bit for each of the policy's speed gates that is open already.
};

// What one observer's senses make of the probe on one tick.
struct Glimpse {
  bool sees = false;
  bool touches = false;  // Which detects at once.
  Millipoints gain;      // A second: the highest among the sights that see. It may be `instant`.
};

// Each thread needs its own. Its caches make nearby questions cheap, and change no answer.
class TargetProbe {
 public:
  explicit TargetProbe(const CastRecording& recording);

  void place(const ProbePose& pose);

  // Each sight answers with its newest sample at or before the tick, as if the probe had been there
  // then, and the observer knew nothing of it.
  Glimpse glimpse(std::size_t observer, Ticks tick);

  // One sample, whether it is due or not. `awareness` is the state of the observer's pair with the
  // probe, and `was_seen` the sight's last verdict: `when` and the lose cone depend on them.
  SightResult sample(std::size_t observer, std::size_t sight, Ticks tick,
                     State awareness = State::unknown, bool was_seen = false);
  bool touches(std::size_t observer, Ticks tick) const;
  // Of a sight whose verdict, that it sees by this body point, still stands.
  Millipoints gain(std::size_t observer, std::size_t sight, Ticks tick, std::uint32_t point);
  Billionths light_in(const ObserverFrame& frame);

  const CastRecording& recording() const { return recording_; }
  const ProbePose& pose() const { return placed_; }
  PosedBody body() const { return {&shape_, &pose_, &on_navmesh_}; }

 private:
  struct Cache {
    const SceneQuery* scene = nullptr;
    LayerFilter filter = SceneQuery::every_layer;
    LineCache line;
  };

  const CastRecording& recording_;
  ProbePose placed_;
  Pose pose_;
  Shape shape_;
  std::optional<NavLocation> on_navmesh_;  // Found when a sight first needs it.
  bool is_located_ = false;
  const SceneQuery* lit_scene_ = nullptr;  // For which, with `own_light_`, `light_` holds.
  Billionths own_light_;
  Billionths light_;
  std::vector<std::vector<Cache>> caches_;  // By observer and sight.
  NavScratch scratch_;
};

}  // namespace sightline::inline coverage
