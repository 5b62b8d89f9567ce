// Faults in gain and hysteresis.
#include <map>

#include "game.hpp"

namespace sightline::faulty {
namespace {

// Shows when a player steps out of a shadow into a place without a light volume.
struct LightSticks : Game {
  using Game::Game;
  void place_body(ActorId actor) override {
    Game::place_body(actor);
    actors[actor].own_light = light_on(actor);
  }
};
const Register<LightSticks> light_sticks(
    "light-sticks", "sets an actor's light in a volume, and does not restore it on leaving");

// Shows when a player, glimpsed in the open, crouches or backs into the dusk.
struct GainLatched : Game {
  using Game::Game;
  void sample(const Pair& pair, Sight& sight) override {
    const Millipoints before = sight.gain;
    Game::sample(pair, sight);
    if (sight.samples > 1) sight.gain = before;
  }
};
const Register<GainLatched> gain_latched("gain-latched",
                                         "works out the gain only when a target comes into view");

// Shows when a sentry walks past a player who keeps still at its side.
struct RelativeSpeedGate : Game {
  using Game::Game;
  MillimetresPerSecond measure_speed(ActorId actor, Point moved, Instant elapsed) override {
    moves[actor] = moved;
    move_time = elapsed;
    return Game::measure_speed(actor, moved, elapsed);
  }
  void update_gate(const Pair& pair, Sight& sight) override {
    MillimetresPerSecond& speed = actors[pair.target].speed;
    const MillimetresPerSecond true_speed = speed;
    if (!moves.empty())
      speed =
          Game::measure_speed(pair.target, moves[pair.target] - moves[pair.observer], move_time);
    Game::update_gate(pair, sight);
    speed = true_speed;
  }
  std::map<ActorId, Point> moves;
  Instant move_time;
};
const Register<RelativeSpeedGate> relative_speed_gate(
    "relative-speed-gate", "gates on the target's speed relative to the observer");

// Shows when one player draws a guard's eye while another creeps round just outside its cone.
struct LoseConeForEveryone : Game {
  using Game::Game;
  bool is_widened(const Pair& pair, const Sight& sight) override {
    return Game::is_widened(pair, sight) || observer_of(pair.observer).alertness == State::detected;
  }
};
const Register<LoseConeForEveryone> lose_cone_for_everyone(
    "lose-cone-for-everyone", "widens the cone for all targets once any is detected");

// Shows when a player darts from pillar to pillar, each time for less than the delay.
struct AcquireTimerPauses : Game {
  using Game::Game;
  void run_timer(Pair& pair, Since& since, bool condition) override {
    Game::run_timer(pair, since, condition);
    if (&since != &pair.acquiring) return;
    Ticks& total = watched[&pair];
    if (pair.state == State::detected || pair.meter == 0) total = {};
    if (!condition) return;
    since = now - total;
    total += Ticks{1};
  }
  std::map<const Pair*, Ticks> watched;
};
const Register<AcquireTimerPauses> acquire_timer_pauses(
    "acquire-timer-pauses",
    "pauses the acquire delay out of sight, and resets it only with an empty meter");

// Shows in a chase, when the player passes behind a pillar and soon after turns a corner.
struct ReleaseTimerRunsOn : Game {
  using Game::Game;
  void run_timer(Pair& pair, Since& since, bool condition) override {
    const bool is_pending =
        &since == &pair.releasing && since && pair.state == State::detected &&
        !has_elapsed(pair, Delay::release, since, pair.archetype->release.delay);
    Game::run_timer(pair, since, condition || is_pending);
  }
};
const Register<ReleaseTimerRunsOn> release_timer_runs_on(
    "release-timer-runs-on",
    "does not cancel the release timer on seeing the target again, but checks when it fires");

}  // namespace
}  // namespace sightline::faulty
