// A small world whose tests read as timelines. At first it holds a guard at the origin, who looks
// along +X, and a thief far behind. Unless the setup says otherwise, a tick is 0.1 s.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/world/simulation.hpp"

namespace sightline {

struct Metres {
  double x = 0;
  double y = 0;
  double z = 0;

  Point point() const;
};

struct TestBox {
  Metres min;
  Metres max;
  std::string layer = "default";
};

struct TestSetup {
  std::string archetypes;  // Beside `guard`, as the entries of a YAML flow map.
  std::vector<TestBox> boxes;
  int tick_rate = 10;
};

// In the order in which a TestSimulation adds them.
inline constexpr ActorId the_guard = 0;
inline constexpr ActorId the_thief = 1;

inline constexpr Metres in_view{5, 0, 0};
inline constexpr Metres far_behind{-50, 0, 0};

Policy policy_from_text(const std::string& yaml);
// The key `sight`, with one cone of 10 m and 90 degrees, and a comma after it.
std::string sight_with(const std::string& more_keys = "");

class TestSimulation {
 public:
  explicit TestSimulation(const std::string& guard_keys, const TestSetup& setup = {});

  // Without an archetype, it is of the thief's team.
  ActorId add(const std::string& name, Metres feet, const std::string& archetype = "");

  // Runs the ticks before this one, so that what is done next happens on it.
  TestSimulation& on(std::int64_t tick);
  TestSimulation& after(std::int64_t tick) { return on(tick + 1); }
  TestSimulation& step() { return after(simulation_.next_tick().count); }

  void move(ActorId actor, Metres feet, double facing = 0, double pitch = 0);
  void noise(std::optional<Metres> at = {}, ActorId source = the_thief, double loudness = 1,
             const std::string& kind = "");
  void hit(ActorId victim = the_guard, ActorId source = the_thief);

  Pair pair(ActorId observer = the_guard) const { return simulation_.pair(observer, the_thief); }
  double meter() const;
  // "sight 3 at 5 0 0": the sense, the tick and the position. Or "none".
  std::string last_known(ActorId observer = the_guard) const;

  // The events so far, each after its tick. The first two are about the thief.
  std::string states(ActorId observer = the_guard) const;  // "0 detected, 5 lost"
  std::string alerts(ActorId observer) const;              // "1 from guard, 10 expired"
  std::string primaries() const;                           // "0 thief, 11 nobody"

  Simulation& simulation() { return simulation_; }

 private:
  // `describe` gives no text for an event that is to be left out.
  template <class Describe>
  std::string history(ActorId observer, const Describe& describe) const;
  std::string name_of(ActorId actor) const;
  Nanoseconds now() const;

  Simulation simulation_;
  std::vector<Event> events_;
};

}  // namespace sightline
