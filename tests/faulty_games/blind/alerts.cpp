// Faults in sending and passing on alerts.
#include <map>
#include <vector>

#include "game.hpp"

namespace sightline::faulty {
namespace {

// Shows along a line of guards: the alarm never gets beyond those who heard the first shout.
struct RelayFromOrigin : Game {
  using Game::Game;
  bool reaches(const Pair& sender, const Pair& receiver, const Alert& alert) override {
    Pair shouter = sender;
    shouter.observer = alert.origin;
    return receiver.observer != sender.observer && Game::reaches(shouter, receiver, alert);
  }
};
const Register<RelayFromOrigin> relay_from_origin(
    "relay-from-origin", "measures a relay's range from the alert's origin");

// Shows when two players break cover together: the squad hears of only one.
struct SharedShoutCooldown : Game {
  using Game::Game;
  bool calls_out(Pair& pair, bool state_changed) override {
    if (!Game::calls_out(pair, state_changed) || now < quiet_until[pair.observer]) return false;
    quiet_until[pair.observer] = now + ticks(seconds(1));
    return true;
  }
  std::map<ActorId, Ticks> quiet_until;
};
const Register<SharedShoutCooldown> shared_shout_cooldown(
    "shared-shout-cooldown", "calls out at most once a second, whichever target it is about");

// Shows when a player takes a guard down just after its shout.
struct AlertDiesWithSender : Game {
  using Game::Game;
  bool take_alerts(Pair& pair) override {
    std::erase_if(pair.incoming,
                  [&](const SentAlert& sent) { return !is_awake(sent.alert.sender); });
    return Game::take_alerts(pair);
  }
};
const Register<AlertDiesWithSender> alert_dies_with_sender(
    "alert-dies-with-sender",
    "runs an alert's delay on its sender, and drops it if that goes down");

// Shows on a large map: the squad runs the wrong way.
struct AlertPositionWraps : Game {
  using Game::Game;
  Alert own_alert(const Pair& pair, const Evidence& evidence) override {
    Alert alert = Game::own_alert(pair, evidence);
    Point& at = alert.observation.at;
    for (std::int64_t* coordinate : {&at.x, &at.y, &at.z}) {
      // The rest is kept, so that the overflow is all that is wrong.
      const std::int64_t centimetres = *coordinate / 10'000;
      *coordinate += (static_cast<std::int16_t>(centimetres) - centimetres) * 10'000;
    }
    return alert;
  }
};
const Register<AlertPositionWraps> alert_position_wraps(
    "alert-position-wraps", "packs an alert's position into 16 bits of centimetres an axis");

// Shows in a barracks or a crowd: some guards sleep through every alarm.
struct AlertBufferFull : Game {
  using Game::Game;
  bool reaches(const Pair& sender, const Pair& receiver, const Alert& alert) override {
    int found = 0;
    for (ActorId actor = 0; actor < receiver.observer; ++actor) {
      if (actors[actor].present &&
          within(feet(sender.observer), feet(actor), sender.archetype->alerts->range))
        ++found;
    }
    return found < 8 && Game::reaches(sender, receiver, alert);
  }
};
const Register<AlertBufferFull> alert_buffer_full(
    "alert-buffer-full", "finds an alert's receivers among the first eight actors in range");

}  // namespace
}  // namespace sightline::faulty
