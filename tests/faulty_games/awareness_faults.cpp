#include "game.hpp"

namespace sightline::faulty {
namespace {

struct NoReleaseDelay : Game {
  using Game::Game;
  static void prepare(Job& job) {
    for (Archetype& archetype : job.policy->archetypes) archetype.release.delay = {};
  }
};
const Register<NoReleaseDelay> no_release_delay("no-release-delay", "loses a target at once");

struct Omniscient : Game {
  using Game::Game;
  std::optional<Evidence> last_known(const Pair& pair) override {
    std::optional<Evidence> known = Game::last_known(pair);
    if (known) known->at = feet(pair.target);
    return known;
  }
};
const Register<Omniscient> omniscient("omniscient", "gives the true position as the last known");

struct RelayRenews : Game {
  using Game::Game;
  std::optional<Alert> relayed(const Pair& pair, Alert alert) override {
    alert.expires = now + ticks(pair.archetype->alerts->expiry);
    return Game::relayed(pair, alert);
  }
};
const Register<RelayRenews> relay_renews("relay-renews",
                                         "restarts an alert's life when passing it on");

struct EndlessAlerts : Game {
  using Game::Game;
  bool has_expired(const Alert& /*alert*/) override { return false; }
};
const Register<EndlessAlerts> endless_alerts("endless-alerts", "never lets an alert expire");

struct NoMargin : Game {
  using Game::Game;
  Micrometres primary_margin(const Observer& /*observer*/) override { return {}; }
};
const Register<NoMargin> no_margin("no-margin", "switches its primary to any nearer target");

}  // namespace
}  // namespace sightline::faulty
