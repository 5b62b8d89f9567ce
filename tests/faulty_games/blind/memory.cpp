// Faults in what is remembered, and for how long.
#include <map>
#include <set>

#include "game.hpp"

namespace sightline::faulty {
namespace {

// Shows when a player who got clean away comes back later.
struct ReacquiresForEver : Game {
  using Game::Game;
  State next_state(const Pair& pair) override {
    if (pair.state == State::detected) known.insert(&pair);
    if (pair.state != State::detected && known.contains(&pair)) {
      Pair as_lost = pair;
      as_lost.state = State::lost;
      if (Game::next_state(as_lost) == State::detected) return State::detected;
    }
    return Game::next_state(pair);
  }
  std::set<const Pair*> known;
};
const Register<ReacquiresForEver> reacquires_for_ever(
    "reacquires-for-ever", "uses `reacquire` for any target that it has ever detected");

// Shows when a player breaks the line of sight and runs on noisily.
struct SightOutranksNewerNoise : Game {
  using Game::Game;
  void take_evidence(Pair& pair) override {
    const std::optional<Evidence> before = pair.evidence;
    Game::take_evidence(pair);
    if (before && before->sense == Sense::sight && pair.evidence->sense == Sense::hearing) {
      pair.evidence = {before->at, pair.evidence->tick, Sense::sight};
    }
  }
};
const Register<SightOutranksNewerNoise> sight_outranks_newer_noise(
    "sight-outranks-newer-noise", "lets a noise refresh a sighting's time, but not its place");

// Shows when two players split up: the guard searches for one where it saw the other.
struct OneLastKnown : Game {
  using Game::Game;
  void take_evidence(Pair& pair) override {
    Game::take_evidence(pair);
    if (!pair.sensed.offers.empty()) places[pair.observer] = pair.evidence->at;
  }
  std::optional<Evidence> last_known(const Pair& pair) override {
    std::optional<Evidence> known = Game::last_known(pair);
    if (known && known->sense != Sense::alert) known->at = places[pair.observer];
    return known;
  }
  std::map<ActorId, Point> places;
};
const Register<OneLastKnown> one_last_known(
    "one-last-known", "keeps one last known position for all of an observer's targets");

// Shows when a player makes a second noise while the guard still wonders about the first.
struct SuspicionNotRenewed : Game {
  using Game::Game;
  bool has_elapsed(const Pair& pair, Delay delay, Since since, Nanoseconds span) override {
    if (delay == Delay::memory && pair.state == State::suspicious) since = pair.entered;
    return Game::has_elapsed(pair, delay, since, span);
  }
};
const Register<SuspicionNotRenewed> suspicion_not_renewed(
    "suspicion-not-renewed", "times a suspicion from its start, not from the newest evidence");

}  // namespace
}  // namespace sightline::faulty
