// Faults in hearing.
#include <algorithm>
#include <set>

#include "game.hpp"

namespace sightline::faulty {
namespace {

// Shows when an explosion goes off beyond the range at which footsteps are heard.
struct CullsBeforeLoudness : Game {
  using Game::Game;
  std::optional<Heard> hear(const Pair& pair, const RepeatedNoise& noise) override {
    const std::optional<Heard> heard = Game::hear(pair, noise);
    const auto is_in_range = [&](const Ring& ring) {
      return is_within(Use::hearing, heard->noise.distance, ring.range);
    };
    return heard && std::ranges::any_of(pair.archetype->hearing->rings, is_in_range) ? heard
                                                                                     : std::nullopt;
  }
};
const Register<CullsBeforeLoudness> culls_before_loudness(
    "culls-before-loudness", "gathers listeners by their widest ring, before loudness applies");

// Shows when a player runs in plain view: each footstep puts off the detection.
struct CapPullsMeterDown : Game {
  using Game::Game;
  void fill_meter(Pair& pair) override {
    Game::fill_meter(pair);
    if (pair.sensed.heard.empty() || pair.sensed.struck) return;
    pair.meter = std::min(pair.meter, scaled(pair.archetype->hearing->cap));
  }
};
const Register<CapPullsMeterDown> cap_pulls_meter_down(
    "cap-pulls-meter-down", "clamps the meter to the hearing cap, even if sight took it higher");

// Shows when a player makes a noise two rooms away.
struct MufflePerWall : Game {
  using Game::Game;
  bool object_counts(Use use, std::uint32_t object, const Layers& ignores) override {
    tested = object;
    return Game::object_counts(use, object, ignores);
  }
  // Refusing each hit makes the ray go on to the next.
  bool triangle_blocks(const Triangle& triangle, Point from, Point to) override {
    const bool is_hit = Game::triangle_blocks(triangle, from, to);
    if (is_hit && walls) walls->insert(tested);
    return is_hit && !walls;
  }
  Billionths muffling(const Pair& pair, const RepeatedNoise& noise, const Route& route) override {
    walls.emplace();
    Billionths left = Game::muffling(pair, noise, route);
    for (std::size_t wall = 0; wall < walls->size(); ++wall) {
      left.count = left.count * pair.archetype->hearing->muffle.count / billion;
    }
    walls.reset();
    return left;
  }
  std::uint32_t tested = 0;
  std::optional<std::set<std::uint32_t>> walls;
};
const Register<MufflePerWall> muffle_per_wall("muffle-per-wall",
                                              "applies `muffle` once for each wall in the way");

// Shows when a player fires on the run, and a footstep falls in the same tick as the shot.
struct OneNoisePerSource : Game {
  using Game::Game;
  void update_world() override {
    Game::update_world();
    std::set<ActorId> sounded;
    std::vector<const RepeatedNoise*> kept;
    for (const RepeatedNoise* noise : noises) {
      if (sounded.insert(noise->first.source).second) kept.push_back(noise);
    }
    noises = kept;
  }
};
const Register<OneNoisePerSource> one_noise_per_source(
    "one-noise-per-source", "keeps only the first noise that a source makes in a tick");

}  // namespace
}  // namespace sightline::faulty
