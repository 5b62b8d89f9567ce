// The rules of docs/model.md written a second time, plainly: every pair on every tick, with no
// cache of any verdict. It shares values, integer arithmetic, the triangle test, convex shapes and
// navmesh queries with the runtime, and no rule of perception, so that a fault there cannot hide in
// both. It plays no behaviour.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/reference/loudest_path.hpp"
#include "harness/reference/state.hpp"
#include "harness/trace/trace.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline::inline reference {

// Every event of a run. With a frame rate, poses are read at the frame that runs each tick.
std::vector<Event> reference_events(const Scenario& scenario,
                                    std::optional<FrameRate> poses_per_frame = {});

// A copy goes on from the same tick. The scenario must outlive it, and may gain keyframes, cues,
// noises, damage and spans between two steps.
class Reference : public ReferenceState {
 public:
  explicit Reference(const Scenario& scenario);
  Reference(const Reference&) = default;
  Reference& operator=(const Reference&) = default;
  virtual ~Reference() = default;

  // Runs the next tick, with the poses of its own time or of another.
  void step(std::optional<Instant> poses_at = {});
  bool finished() const { return now >= scenario().last_tick(); }
  // Runs the ticks that are left; `play` also gives the events of all.
  void run(std::optional<FrameRate> poses_per_frame = {});
  Trace play(std::optional<FrameRate> poses_per_frame = {});

  const Scenario& scenario() const { return *scenario_; }
  // Null if the observer can never sense the target.
  const Pair* find_pair(ActorId observer, ActorId target) const;
  Millipoints meter_of(const Pair& pair) const { return {pair.meter / scaled({1})}; }
  virtual std::optional<Evidence> last_known(const Pair& pair);

  // The rest is one method for each step of the model, for a subclass to replace.
 protected:
  using Layers = std::vector<std::string>;
  // What a distance or a ray is for.
  enum class Use : std::uint8_t { sight, hearing, touch, alert, primary };
  enum class Delay : std::uint8_t { decay, acquire, release, memory, windup };

  // world.cpp: the script and the poses.
  virtual void update_world();  // All of this group, before any pair runs.
  virtual void apply(const Cue& cue);
  virtual Pose read_pose(ActorId actor);
  virtual MillimetresPerSecond measure_speed(ActorId actor, Point moved, Instant elapsed);
  virtual void place_body(ActorId actor);  // Sets its eye, points and view.
  virtual Billionths light_on(ActorId actor);
  virtual Attitude attitude(ActorId one, ActorId other);
  virtual bool is_awake(ActorId actor);
  virtual bool watches_for(const Pair& pair);
  virtual bool is_clue(const Pair& pair);
  virtual bool may_sense(const Pair& pair);
  virtual Ticks ticks(Nanoseconds span);  // Of a delay, interval or life in the policy.

  // queries.cpp: distances, rays and volumes.
  virtual Millimetres measure(Use use, Point from, Point to);
  virtual bool is_within(Use use, Millimetres length, Micrometres limit);
  virtual bool blocked(Use use, Point from, Point to, const Layers& ignores);
  virtual bool object_counts(Use use, std::uint32_t object, const Layers& ignores);
  virtual bool triangle_blocks(const Triangle& triangle, Point from, Point to);
  virtual std::vector<const Volume*> volumes(VolumeKind kind, const Layers& ignores);
  virtual bool touches(const Volume& volume, Point from, Point to);
  virtual Millimetres depth_in(const Volume& volume, Point from, Point to);

  // cover.cpp: what stands in a sight's way, other than collision.
  virtual bool is_behind_a_body(const Pair& pair, const Sight& sight, Point point);
  virtual bool body_blocks(ActorId actor, Point from, Point to);
  virtual bool sees_out_of(const Volume& volume, ActorId observer);
  virtual std::optional<Why> concealment(const Pair& pair, const Sight& sight, PointTest& test);

  // doors.cpp
  Obstacle shape_of(std::uint32_t object) const;  // As it is placed.
  std::vector<Obstacle> muffling_doors(const Layers& ignores);
  bool opens_door(ActorId npc, const Door& door);
  void open_doors();

  // sight.cpp
  virtual void look(Pair& pair);
  virtual void update_gate(const Pair& pair, Sight& sight);
  virtual bool sample_is_due(const Pair& pair, const Sight& sight);
  virtual void sample(const Pair& pair, Sight& sight);  // Sets all but the gate.
  virtual std::vector<Point> tested_points(const Pair& pair, const Sight& sight);
  virtual std::int64_t points_needed(const Pair& pair, const Sight& sight);
  virtual PointTest test_point(const Pair& pair, const Sight& sight, Point point);
  virtual bool is_widened(const Pair& pair, const Sight& sight);
  virtual Micrometres range_of(const Pair& pair, const Sight& sight);
  virtual Nanodegrees fov_of(const Pair& pair, const Sight& sight, Millimetres length);
  Point apex(const Pair& pair, const Sight& sight);
  virtual Angles measure_angles(const Pair& pair, const Sight& sight, Point point);
  virtual bool in_cone(Millidegrees angle, Nanodegrees fov);
  virtual std::optional<Why> line_of_sight(const Pair& pair, const Sight& sight, Point point);
  // By distance, angle, light, speed and stance.
  virtual std::array<Billionths, 5> gain_factors(const Pair& pair, const Sight& sight,
                                                 const PointTest& test);

  // hearing.cpp
  using Route = SoundPath;
  virtual void listen(Pair& pair);
  virtual std::optional<Heard> hear(const Pair& pair, const RepeatedNoise& noise);
  virtual std::optional<Route> route_of(const Pair& pair, const RepeatedNoise& noise);
  virtual Billionths muffling(const Pair& pair, const RepeatedNoise& noise, const Route& route);
  virtual bool ring_applies(const Pair& pair, const Ring& ring, const RepeatedNoise& noise);
  virtual Point scattered(const Pair& pair, const Ring& ring, Point at);
  static std::uint64_t hash_of_name(std::string_view name);

  // contact.cpp
  virtual bool is_sheltered(const Pair& pair);
  virtual bool in_contact(const Pair& pair);
  virtual void touch(Pair& pair);
  virtual void take_damage(Pair& pair);

  // awareness.cpp
  virtual void forget(Pair& pair);  // As the script asks.
  virtual void take_evidence(Pair& pair);
  virtual bool is_fed(const Pair& pair);
  virtual void fill_meter(Pair& pair);
  virtual void drain_meter(Pair& pair);
  virtual void move_meter(Pair& pair);
  virtual void run_timer(Pair& pair, Since& since, bool condition);
  virtual bool has_elapsed(const Pair& pair, Delay delay, Since since, Nanoseconds span);
  virtual bool notices(const Pair& pair);
  virtual State next_state(const Pair& pair);
  virtual void enter(Pair& pair, State state);

  // alerts.cpp
  virtual bool has_expired(const Alert& alert);
  virtual bool accepts(const Pair& pair, const Alert& alert);
  virtual bool take_alerts(Pair& pair);  // Whether it accepted one.
  virtual bool repeat_is_due(const Pair& pair);
  virtual bool calls_out(Pair& pair, bool state_changed);
  virtual Alert own_alert(const Pair& pair, const Evidence& evidence);
  virtual std::optional<Alert> relayed(const Pair& pair, Alert alert);
  virtual bool reaches(const Pair& sender, const Pair& receiver, const Alert& alert);
  virtual void send(const Pair& sender, const Alert& alert);

  // primary.cpp
  virtual bool is_current(const Pair& pair, Sense sense);
  virtual std::array<std::int64_t, 3> rank_of(const Pair& pair);  // The least is the best.
  virtual Micrometres primary_margin(const Observer& observer);
  virtual ActorId choose_primary(Observer& observer);

  // reference.cpp
  virtual State alertness_of(const Observer& observer);
  virtual void run_observer(Observer& observer);
  virtual void run_pair(Pair& pair);
  virtual void report(const Event& event);

  TickRate rate() const { return scenario().tick_rate(); }
  std::int64_t scaled(Millipoints value) const { return value.count * rate().per_second; }
  const ActorSpec& spec(ActorId actor) const { return scenario().actors[actor].spec; }
  Point feet(ActorId actor) const { return actors[actor].pose.feet; }
  Point eye(ActorId actor) const { return actors[actor].eye; }
  Observer& observer_of(ActorId actor) { return observers[observer_index_[actor]]; }

 private:
  // An object of the collision mesh, with the box round it.
  struct Solid {
    Point min;
    Point max;
    std::vector<Triangle> triangles;
  };

  void gather_solids();
  void gather_stimuli();
  void send_alerts(Pair& pair, bool state_changed, bool accepted);

  const Scenario* scenario_;
  Instant last_pose_time_;
  std::vector<std::size_t> observer_index_;  // By actor.
  std::vector<Solid> solids_;
};

}  // namespace sightline::inline reference
