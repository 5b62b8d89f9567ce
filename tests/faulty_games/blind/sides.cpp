// Faults in teams, and in the choice of a target.
#include <string>

#include "game.hpp"

namespace sightline::faulty {
namespace {

// Shows after a truce: one side goes on hunting the other.
struct OneWayAttitude : Game {
  using Game::Game;
  Attitude attitude(ActorId one, ActorId other) override {
    const std::string& ours = actors[one].team;
    const std::string& theirs = actors[other].team;
    for (const auto& [teams, is] : attitudes) {
      if (teams[0] == ours && teams[1] == theirs) return is;
    }
    return ours == theirs ? Attitude::friendly : Attitude::hostile;
  }
};
const Register<OneWayAttitude> one_way_attitude(
    "one-way-attitude", "writes an attitude into only one half of its table");

// Shows when a player is seen by one faction, next to another that merely tolerates it.
struct AlertsNeutrals : Game {
  using Game::Game;
  Attitude attitude(ActorId one, ActorId other) override {
    const Attitude is = Game::attitude(one, other);
    return is == Attitude::neutral && one == caller ? Attitude::friendly : is;
  }
  void send(const Pair& sender, const Alert& alert) override {
    caller = sender.observer;
    Game::send(sender, alert);
    caller = nobody;
  }
  ActorId caller = nobody;
};
const Register<AlertsNeutrals> alerts_neutrals("alerts-neutrals",
                                               "alerts everyone who is not hostile");

// Shows when two players are about equally far away: the guard keeps changing its mind.
struct SquaredMargin : Game {
  using Game::Game;
  Millimetres measure(Use use, Point from, Point to) override {
    const Millimetres length = Game::measure(use, from, to);
    return use == Use::primary ? Millimetres{length.count * length.count / thousand} : length;
  }
};
const Register<SquaredMargin> squared_margin("squared-margin",
                                             "applies the primary's margin to squared distances");

// Shows when a player shoots a guard to draw it off a friend, who then cannot get its attention
// back.
struct DamageHoldsPrimary : Game {
  using Game::Game;
  bool is_current(const Pair& pair, Sense sense) override {
    if (sense != Sense::damage) return Game::is_current(pair, sense);
    return pair.last_offer[static_cast<std::size_t>(sense)].has_value();
  }
};
const Register<DamageHoldsPrimary> damage_holds_primary(
    "damage-holds-primary", "ranks an attacker first until it is forgotten, not for `hold`");

}  // namespace
}  // namespace sightline::faulty
