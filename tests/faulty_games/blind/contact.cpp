// Faults in touch and damage.
#include "game.hpp"

namespace sightline::faulty {
namespace {

// Shows when a player stays pressed against a sentry's back.
struct TouchOnlyOnEntry : Game {
  using Game::Game;
  void touch(Pair& pair) override {
    if (!pair.contact || !in_contact(pair)) Game::touch(pair);
  }
};
const Register<TouchOnlyOnEntry> touch_only_on_entry(
    "touch-only-on-entry", "feels a contact only on the tick that it starts");

// Shows when a cart or a large animal bumps into a sentry.
struct OwnRadiusTwice : Game {
  using Game::Game;
  bool in_contact(const Pair& pair) override {
    radius = spec(pair.observer).body.radius;
    return Game::in_contact(pair);
  }
  bool is_within(Use use, Millimetres length, Micrometres limit) override {
    return Game::is_within(use, length, use == Use::touch ? radius * 2 : limit);
  }
  Micrometres radius;
};
const Register<OwnRadiusTwice> own_radius_twice("own-radius-twice",
                                                "takes every target to be as wide as itself");

// Shows when a player snipes from across the map.
struct FarDamageDropped : Game {
  using Game::Game;
  void take_damage(Pair& pair) override {
    if (within(feet(pair.observer), feet(pair.target), metres(50))) Game::take_damage(pair);
  }
};
const Register<FarDamageDropped> far_damage_dropped(
    "far-damage-dropped", "skips pairs more than 50 m apart, and so their damage too");

}  // namespace
}  // namespace sightline::faulty
