// Where everybody was while a game wrote its trace, and what stood between them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline trace {

struct PlayedBody {
  Pose pose;
  Micrometres eye{1'700'000};
  Micrometres height{1'800'000};
  Micrometres radius{300'000};
  Point lean;  // From above the feet to the eye.

  Point eye_point() const { return raised(pose.feet, eye) + lean; }
};

// The part of a level that blocks one observer's sight at one time.
struct Blockers {
  const Collision* collision = nullptr;  // Null if nothing does, or if that is not known.
  std::vector<std::uint8_t> passable;    // As PassableObjects.
  MovedObjects moved;

  // These need a collision.
  bool blocked(Point from, Point to) const { return moved.blocked(*collision, from, to, passable); }
  std::optional<LineHit> first_hit(Point from, Point to) const {
    return moved.first_hit(*collision, from, to, passable);
  }
  LineProbe probe(Point from, Point to) const {
    ProbeHint hint;
    return moved.probe(*collision, from, to, passable, collision->probe(from, to, passable, hint));
  }
};

// Something other than sight that may tell an observer of a target, or make it forget.
enum class Influence : std::uint8_t { noise, damage, reset };

// Times may be asked for in any order.
class PlayedScene {
 public:
  virtual ~PlayedScene() = default;

  virtual std::optional<ActorId> find_actor(std::string_view name) const = 0;
  // Empty if it is not known.
  virtual std::string archetype_of(ActorId observer) const = 0;
  // Nothing while it is absent.
  virtual std::optional<PlayedBody> body(ActorId actor, Nanoseconds time) const = 0;
  virtual Blockers blockers(ActorId observer, Nanoseconds time) const = 0;
  // For messages.
  virtual Space space() const { return Space::sightline; }

  // How much later than it happened a change may have been written down.
  virtual Nanoseconds precision() const { return milliseconds(1); }
  // Whether `last_influence` knows of every one. A log does not.
  virtual bool knows_influences() const { return false; }
  // At or before `time`.
  virtual std::optional<Nanoseconds> last_influence(Influence /*kind*/, ActorId /*observer*/,
                                                    ActorId /*target*/,
                                                    Nanoseconds /*time*/) const {
    return std::nullopt;
  }
};

// The scenario must outlive this. Without a policy, only objects on the default layer block sight.
class ScenarioScene : public PlayedScene {
 public:
  explicit ScenarioScene(const Scenario& scenario);

  std::optional<ActorId> find_actor(std::string_view name) const override;
  std::string archetype_of(ActorId observer) const override;
  std::optional<PlayedBody> body(ActorId actor, Nanoseconds time) const override;
  Blockers blockers(ActorId observer, Nanoseconds time) const override;
  Space space() const override { return scenario_.space; }
  bool knows_influences() const override { return true; }
  std::optional<Nanoseconds> last_influence(Influence kind, ActorId observer, ActorId target,
                                            Nanoseconds time) const override;

 private:
  std::vector<Nanoseconds> resets(ActorId observer, ActorId target) const;

  const Scenario& scenario_;
  std::vector<Door> doors_;
};

}  // namespace sightline::inline trace
