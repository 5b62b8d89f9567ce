// Faults when actors appear, vanish or are knocked out.
#include <map>
#include <set>

#include "game.hpp"

namespace sightline::faulty {
namespace {

// Shows when a guard wakes from a long knock-out, and is still in the fight.
struct FrozenWhileDisabled : Game {
  using Game::Game;
  void run_pair(Pair& pair) override {
    if (is_awake(pair.observer)) {
      asleep.erase(&pair);
    } else if (!asleep.insert(&pair).second) {
      pair.incoming.clear();
      pair.entered += Ticks{1};
      if (pair.evidence) pair.evidence->tick += Ticks{1};
      for (Since* since : {&pair.unfed, &pair.releasing}) {
        if (*since) **since += Ticks{1};
      }
      return;
    }
    Game::run_pair(pair);
  }
  std::set<const Pair*> asleep;
};
const Register<FrozenWhileDisabled> frozen_while_disabled(
    "frozen-while-disabled", "stops a disabled observer's timers, so that nothing fades");

// Shows when a guard comes back from the pool, or its part of the level streams in again.
struct DeafAfterRespawn : Game {
  using Game::Game;
  void place_body(ActorId actor) override {
    Game::place_body(actor);
    if (actors[actor].present) {
      subscribed.emplace(actor, true);
    } else if (subscribed.contains(actor)) {
      subscribed[actor] = false;
    }
  }
  void listen(Pair& pair) override {
    if (is_awake(pair.observer) && subscribed[pair.observer]) Game::listen(pair);
  }
  std::map<ActorId, bool> subscribed;
};
const Register<DeafAfterRespawn> deaf_after_respawn(
    "deaf-after-respawn",
    "subscribes to noises when first spawned, and unsubscribes on every despawn");

// Shows when a player takes a sentry down as it draws breath, and the alarm goes out anyway.
struct WindupSurvivesTakedown : Game {
  using Game::Game;
  void run_pair(Pair& pair) override {
    const Since started = pair.winding_up;
    Game::run_pair(pair);
    if (!started || !actors[pair.observer].disabled) return;
    pair.winding_up = started;
    if (calls_out(pair, false) && pair.evidence) send(pair, own_alert(pair, *pair.evidence));
  }
};
const Register<WindupSurvivesTakedown> windup_survives_takedown(
    "windup-survives-takedown", "does not cancel a wind-up when the observer is disabled");

// Shows when a player dies in a scuffle: the sentry knows where they are until they respawn.
struct ContactOutlivesTarget : Game {
  using Game::Game;
  bool in_contact(const Pair& pair) override {
    const bool is_stale = pair.contact && is_awake(pair.observer) && !actors[pair.target].present;
    return is_stale || Game::in_contact(pair);
  }
};
const Register<ContactOutlivesTarget> contact_outlives_target(
    "contact-outlives-target", "gets no end of contact from a target that despawns");

}  // namespace
}  // namespace sightline::faulty
