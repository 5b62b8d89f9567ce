// Seeded properties of a sample's floats and of its slack, for every key that shapes a sight.
#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/core/random.hpp"
#include "runtime/senses/sight_result.hpp"
#include "support/seeds.hpp"

namespace sightline {
namespace {

SightPolicy any_sight(Random& random) {
  SightPolicy sight{.range = {random.between(2 * million, 14 * million)},
                    .fov = degrees(random.between(1, 24) * 15),
                    .gain = points(50)};
  sight.lose_range = sight.range;
  sight.lose_fov = sight.fov;
  if (random.one_in(2)) sight.vertical_fov = degrees(random.between(1, 24) * 15);
  if (random.one_in(3)) sight.min_range = {random.between(1, 2 * million)};
  if (random.one_in(3)) sight.apex_behind = {random.between(1, 3 * million)};
  if (random.one_in(3)) sight.range_from = RangeFrom::apex;
  if (random.one_in(3))
    sight.fov_by_distance = {{metres(2), factor_one}, {metres(5), {billion / 5}}};
  if (random.one_in(3))
    sight.gain_by_distance = {{metres(1), {}}, {metres(3), {3}}, {metres(7), {}}};
  if (random.one_in(3)) sight.gain_by_angle = {{degrees(10), factor_one}, {degrees(50), {}}};
  sight.min_points = random.between(1, 2);
  return sight;
}

Point any_offset(Random& random, std::int64_t most) {
  return {random.between(-most, most), random.between(-most, most), random.between(-most, most)};
}

// Just shorter than the length, in any direction.
Point any_step(Random& random, double length) {
  const Point way = any_offset(random, thousand);
  const double scale =
      std::min(length, 2e7) / static_cast<double>(square_root(squared_length(way)) + 1);
  const auto part = [&](std::int64_t of) {
    return static_cast<std::int64_t>(static_cast<double>(of) * scale);
  };
  return {part(way.x), part(way.y), part(way.z)};
}

SceneQuery any_scene(Random& random) {
  Mesh mesh;
  std::vector<Volume> volumes;
  for (const VolumeKind kind : {VolumeKind::smoke, VolumeKind::smoke, VolumeKind::hiding}) {
    const Point corner = any_offset(random, 4 * million);
    volumes.push_back({.kind = kind,
                       .min = corner,
                       .max = corner + Point{2 * million, 3 * million, million},
                       .reveal = metres(random.between(0, 4)),
                       .see_out = random.one_in(2)});
    if (kind == VolumeKind::smoke && random.one_in(2)) volumes.back().density = {billion / 2};
    const Point other = any_offset(random, 4 * million);
    add_box(mesh, {"box"}, other, other + Point{million, 2 * million, 2 * million});
  }
  Workers workers;
  SceneQuery scene({std::make_shared<const Collision>(mesh, workers)});
  std::vector<Aabb> changed;
  scene.volume_set().replace(volumes, changed);
  return scene;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_verdict_is_the_exact_one_and_stands_while_its_slack_lasts) {
  const Shape shape(Body{.points = {{.up = {1'700'000}}, {.up = {900'000}}, {.up = {200'000}}}});
  NavScratch scratch;
  std::array<int, 2> with_slack{};
  for (const std::uint64_t seed : seeds(300)) {
    Random random(seed);
    const SightPolicy policy = any_sight(random);
    SceneQuery scene = any_scene(random);
    const Sight sight(policy, {}, scene);
    LineCache cache;
    const auto sample = [&](const Pose& observer, const Pose& target, LineCache& with) {
      View view;
      view.follow(observer);
      const SightQuery query{sight, view, {&shape, &observer, nullptr}, {&shape, &target, nullptr}};
      const Point head = query.target.body_point(0);
      const SightVerdict filtered = test_shape(query, head);
      BOOST_REQUIRE((filtered.sees ? std::nullopt : std::optional(filtered.why)) ==
                    locate_in_cone(query, head).failure);
      return evaluate_sight(query, scene, scratch, with);
    };
    for (int trial = 0; trial < 20; ++trial) {
      const Pose observer{any_offset(random, 2 * million),
                          {random.between(0, 360'000)},
                          {random.between(-100'000, 100'000)}};
      const Pose target{any_offset(random, 5 * million)};
      const SightResult result = sample(observer, target, cache);
      const SightVerdict& verdict = result.verdict;
      with_slack[verdict.sees] += verdict.slack.travel > 50'000 ? 1 : 0;
      for (int move = 0; move < 8 && verdict.slack.travel >= 0; ++move) {
        Pose moved = observer;
        const Point step = any_step(random, verdict.slack.travel);
        const auto turn = static_cast<std::int64_t>(std::min(verdict.slack.turn, 3.0) * 57'295);
        moved.feet = moved.feet + step;
        (move % 4 < 2 ? moved.facing : moved.pitch) +=
            Millidegrees{random.one_in(2) ? turn : -turn};
        LineCache empty;
        const auto [later, gain, clarity] =
            sample(moved, {move % 2 == 0 ? target.feet + step : target.feet - step}, empty);
        BOOST_REQUIRE_MESSAGE(later.sees == verdict.sees, "seed " << seed);
        BOOST_REQUIRE(!later.sees || clarity == result.clarity);
        BOOST_REQUIRE(!later.sees || !sight.is_graded || later.point == verdict.point);
      }
    }
  }
  BOOST_TEST(std::min(with_slack[0], with_slack[1]) > 20);
}

}  // namespace sightline
