// Where a playtest's actors were, at and between its rows.
#pragma once

#include "harness/commands/audit/playtest/playtest_level.hpp"
#include "harness/trace/played/played_scene.hpp"

namespace sightline::inline cmd_audit {

// The two rows round a time. After an actor's last row, both are that one.
struct PoseStep {
  const PoseRow* before = nullptr;  // Null before its first row, and while it is absent.
  const PoseRow* after = nullptr;

  Nanoseconds end() const { return before == after ? never : after->time; }
  // It got there at once, by a respawn or the like.
  bool is_jump() const;
  // It may have stood at either end for most of the time, or have gone round a corner.
  bool is_sparse() const;
};

PoseStep pose_step_at(const PlaytestActor& actor, Nanoseconds time);

// What it is given must outlive it. Only objects on the default layer block sight.
class PlaytestScene : public PlayedScene {
 public:
  PlaytestScene(const Playtest& playtest, const PlaytestLevel& level);

  const Playtest& playtest() const { return playtest_; }
  const PlaytestLevel& level() const { return level_; }

  std::optional<ActorId> find_actor(std::string_view name) const override;
  // Its own name, if the log gives none.
  std::string archetype_of(ActorId observer) const override;
  std::optional<PlayedBody> body(ActorId actor, Nanoseconds time) const override;
  PlayedBody body_of(const PoseRow& pose) const;
  Blockers blockers(ActorId observer, Nanoseconds time) const override;
  Blockers without_doors() const { return {level_.level.collision.get(), passable_}; }
  Space space() const override { return playtest_.space; }
  Nanoseconds precision() const override { return precision_; }

 private:
  Micrometres eye_under_ceiling(Point feet, Micrometres usual) const;

  const Playtest& playtest_;
  const PlaytestLevel& level_;
  std::vector<std::uint8_t> passable_;  // With every door open; empty if all is always solid.
  Nanoseconds precision_ = milliseconds(20);
};

}  // namespace sightline::inline cmd_audit
