// The reference model in a game's frame loop. A variant is a subclass: see README.md.
#pragma once

#include <cstdlib>
#include <functional>
#include <map>
#include <string>

#include "harness/reference/reference.hpp"
#include "job.hpp"

namespace sightline::faulty {

class Game : public Reference {
 public:
  explicit Game(const Job& played) : Reference(played.scenario), job(played) {}

  // Hide this to change the job before the game is made from it.
  static void prepare(Job& /*job*/) {}

  // Plays every frame, and gives the game's trace.
  std::string play_job();

 protected:
  virtual void run_frame();  // Runs the ticks that are due.
  virtual void run_tick();   // Moves `now` on by one.
  Pose read_pose(ActorId actor) override;

  const Job::Moment& frame() const { return job.frames[frame_index]; }
  // Since the frame before; 0 on the first.
  Nanoseconds frame_length() const;

  const Job& job;
  std::size_t frame_index = 0;
  std::int64_t frames_since_tick = 0;  // 0 on the second tick of one frame.
};

struct Variant {
  std::string description;
  std::function<std::string(Job)> play;
};

// By name. Those whose names start with "healthy" have no fault.
std::map<std::string, Variant>& variants();

template <class Subclass>
struct Register {
  Register(const std::string& name, const std::string& description) {
    const auto play = [](Job job) {
      Subclass::prepare(job);
      return Subclass(job).play_job();
    };
    if (!variants().emplace(name, Variant{description, play}).second) std::abort();
  }
};

}  // namespace sightline::faulty
