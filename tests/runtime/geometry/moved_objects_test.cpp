// Moved objects against the exact test of every face, with the line taken back to their rest.
#include "runtime/geometry/moved_objects.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "runtime/core/random.hpp"
#include "runtime/geometry/triangle.hpp"
#include "support/seeds.hpp"

namespace sightline {
namespace {

// Most points lie within a micrometre of a lattice, so that many lines graze an edge.
class MovingScene {
 public:
  explicit MovingScene(std::uint64_t seed) : random_(seed), collision_(boxes(), alone_) {
    for (std::uint32_t object = 0; object < count; ++object) {
      const std::int64_t turn =
          random_.one_in(2) ? 90'000 * random_.between(-4, 4) : random_.between(-400'000, 400'000);
      if (!random_.one_in(4)) poses_[object] = {point(), point(), {turn}};
      moved_.set(collision_, object, poses_[object]);
      passable_[object] = poses_[object].is_rest() ? 0 : has_moved;
      if (random_.one_in(5)) passable_[object] |= lets_lines_pass;
    }
    // After two rounds they have stopped.
    for (std::uint64_t round = 0; round < seed % 4; ++round) moved_.index();
  }

  Point point() {
    const auto part = [&] { return random_.between(-6, 6) * million + random_.between(-3, 3) / 3; };
    return {part(), part() / 4, part()};
  }

  // Less than `slack` away, and as far as that allows.
  Point nudged(Point at, Micrometres slack) {
    const std::int64_t step = std::max<std::int64_t>(slack.count - 1, 0) * 7 / 10;
    return at + Point{step * random_.between(-1, 1), 0, step * random_.between(-1, 1)};
  }

  bool is_blocked(Point from, Point to) const {
    return std::ranges::any_of(collision_.mesh().faces, [&](const Face& face) {
      const ObjectTransform transform(poses_[face.object]);
      return (passable_[face.object] & lets_lines_pass) == 0 &&
             blocks(triangle_of(collision_.mesh(), face), transform.to_rest(from),
                    transform.to_rest(to));
    });
  }

  // Returns whether the line is blocked.
  bool check(Point from, Point to) {
    const bool wanted = is_blocked(from, to);
    ProbeHint hint;
    const LineProbe probe =
        moved_.probe(collision_, from, to, passable_, collision_.probe(from, to, passable_, hint));
    BOOST_REQUIRE(probe.blocked == wanted);
    BOOST_REQUIRE(moved_.blocked(collision_, from, to, passable_) == wanted);
    BOOST_REQUIRE(moved_.first_hit(collision_, from, to, passable_).has_value() == wanted);
    BOOST_REQUIRE(is_blocked(nudged(from, probe.slack), nudged(to, probe.slack)) == wanted);
    return wanted;
  }

 private:
  static constexpr std::uint32_t count = 8;

  Mesh boxes() {
    Mesh mesh;
    for (std::uint32_t object = 0; object < count; ++object) {
      const Point low = point();
      add_box(mesh, {}, low,
              low + Point{random_.between(0, 3) * million, 2 * million, 3 * million});
    }
    return mesh;
  }

  Random random_;
  Workers alone_;
  Collision collision_;
  MovedObjects moved_;
  std::array<ObjectPose, count> poses_{};
  std::array<std::uint8_t, count> passable_{};
};

}  // namespace

BOOST_AUTO_TEST_CASE(moved_objects_give_the_exact_verdict_and_a_sound_slack) {
  std::array<int, 2> verdicts{};
  for (const std::uint64_t seed : seeds(20)) {
    MovingScene scene(seed);
    for (int line = 0; line < 200; ++line) {
      const Point from = scene.point();
      ++verdicts[scene.check(from, scene.point()) ? 1 : 0];
    }
  }
  BOOST_TEST(std::min(verdicts[0], verdicts[1]) * 10 > verdicts[0] + verdicts[1]);
}

BOOST_AUTO_TEST_CASE(the_first_hit_is_where_the_object_now_stands) {
  Mesh mesh;
  add_box(mesh, {"wall"}, {6 * million, 0, -million}, {7 * million, million, million});
  add_box(mesh, {"cart"}, {0, 0, 20 * million}, {million, million, 24 * million});
  Workers alone;
  const Collision collision(std::move(mesh), alone);
  const std::array<std::uint8_t, 2> passable{0, has_moved};
  MovedObjects moved;
  // Turned to the right about its least corner, the cart reaches 4 m along -X from there.
  const auto hit_with_cart_at = [&](std::int64_t x) {
    moved.set(collision, 1, {{0, 0, 20 * million}, {x, 0, -20'500'000}, {90'000}});
    return moved.first_hit(collision, {0, 1, 0}, {30 * million, 1, 0}, passable).value();
  };
  BOOST_TEST(hit_with_cart_at(9 * million).object == 1U);
  BOOST_TEST((hit_with_cart_at(9 * million).at == Point{5 * million, 1, 0}));
  BOOST_TEST(hit_with_cart_at(11 * million).object == 0U);
}

}  // namespace sightline
