// Seeded properties: the hierarchy and its float filter against the exact test of every face.
#include "runtime/geometry/bvh.hpp"
#include <tuple>

#include <boost/test/unit_test.hpp>

#include "runtime/core/random.hpp"
#include "runtime/geometry/collision.hpp"
#include "runtime/geometry/crossing.hpp"
#include "runtime/geometry/vector_targets.hpp"
#include "support/seeds.hpp"

// After vector_targets.hpp, which configures it.
#include <hwy/targets.h>

namespace sightline {
namespace {

// Points of a coarse, sheared lattice often meet exactly in lines and planes.
class Scene {
 public:
  explicit Scene(std::uint64_t seed) : random_(seed) {
    constexpr std::array<std::int64_t, 6> steps{1, 37, 100'003, 700'001, 3 * million, 2 * billion};
    step_ = steps[seed % steps.size()];
    shear_ = random_.one_in(2) ? 0 : step_ / 3;
    const std::int64_t room = max_coordinate.count - 40 * step_;
    if (random_.one_in(2)) centre_ = {room, -room, random_.between(-room, room)};
    for (int object = 0; object < 10; ++object) add_object();
    // This takes the hierarchy's origin far from all else.
    if (random_.one_in(3)) add_box(mesh, {"far"}, Point{} - centre_, Point{9, 9, 9} - centre_);
    for (std::size_t i = 0; i < mesh.objects.size(); ++i) passable.push_back(random_.one_in(3));
  }

  std::array<Point, 2> line() {
    const Point from = random_.one_in(4) ? near(lattice_point(), step_) : lattice_point();
    const Triangle face = triangle_of(mesh, mesh.faces[random_.next() % 20]);
    const auto nudged = [&](Point point) { return near(point, random_.between(0, 1)); };
    switch (random_.between(0, 7)) {
      case 0:
        return {from, nudged(from)};
      case 1:
        return {from, nudged(face[0])};
      case 2:
        return {from, nudged(face[0] + face[0] - from)};  // Through a corner.
      case 3:
        return {from, nudged(face[0] + face[1] - from)};  // Through an edge.
      case 4:
        return {nudged(face[0] + face[1] - face[2]), nudged(face[2])};  // In a face's plane.
      case 5:
        return {from, from + Point{random_.between(-9, 9) * step_, 0, 0}};
      case 6:
        return {from, near({}, max_coordinate.count)};
      default:
        return {from, near(from, 4 * step_)};
    }
  }

  Point near(Point point, std::int64_t reach) {
    const auto offset = [&] { return random_.between(-reach, reach); };
    return point + Point{offset(), offset(), offset()};
  }

  Mesh mesh;
  std::vector<std::uint8_t> passable;

 private:
  Point lattice_point() {
    const Point cell = near({}, 4);
    return centre_ + Point{cell.x * step_ + cell.y * shear_, cell.y * step_ + cell.z * shear_,
                           cell.z * step_};
  }

  void add_object() {
    const std::string name(1, static_cast<char>(random_.between('a', 'e')));
    const auto object = static_cast<std::uint32_t>(mesh.objects.size());
    const Point a = lattice_point();
    if (random_.one_in(2)) {
      add_box(mesh, {name}, a, near(a + Point{step_, step_, step_}, step_));
      return;
    }
    mesh.objects.push_back({name});
    for (int pair = 0; pair < 2; ++pair) {
      const Point b = lattice_point();
      const Point c = random_.one_in(3) ? near(b + b - a, 1) : lattice_point();
      // With a, b and c: a parallelogram, one just out of plane, a dart, a fold, and anything.
      const std::array fourth{a + c - b, near(a + c - b, 1), c + c - a + c - b, b + c - a,
                              lattice_point()};
      const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.insert(mesh.vertices.end(), {a, b, c, fourth[random_.next() % fourth.size()]});
      mesh.faces.push_back({{first, first + 1, first + 2}, object});
      mesh.faces.push_back({{first, first + 2, first + 3}, random_.one_in(4) ? 0 : object});
    }
  }

  Random random_;
  std::int64_t step_ = 1;
  std::int64_t shear_ = 0;
  Point centre_;
};

std::optional<Point> try_every_face(const Mesh& mesh, Point from, Point to,
                                    PassableObjects passable) {
  std::optional<Crossing> nearest;
  for (const Face& face : mesh.faces) {
    const Triangle triangle = triangle_of(mesh, face);
    if ((!passable.empty() && passable[face.object] != 0) || !blocks(triangle, from, to)) continue;
    const Crossing crossing = crossing_of(triangle, from, to);
    if (!nearest || std::is_lt(compare(crossing, *nearest))) nearest = crossing;
  }
  return nearest ? std::optional(point_at(*nearest, from, to)) : std::nullopt;
}

template <class Check>
void on_every_target(const Check& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    BOOST_TEST_CONTEXT(hwy::TargetName(target)) {
      check();
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

// An offset along `way` that is just shorter than `limit`.
Point just_under(Micrometres limit, Point way) {
  const Int128 length = square_root(squared_length(way)) + 1;
  const auto part = [&](std::int64_t of) {
    return static_cast<std::int64_t>(Int128{of} * limit.count / length);
  };
  return {part(way.x), part(way.y), part(way.z)};
}

std::size_t depth_below(const Bvh& bvh, std::uint32_t index) {
  if ((index & Bvh::leaf_bit) != 0) return 0;
  const Bvh::Node& node = bvh.nodes[index];
  std::size_t depth = 0;
  for (std::size_t i = 0; i < Bvh::width && node.bounds[0][i] <= node.bounds[3][i]; ++i) {
    depth = std::max(depth, depth_below(bvh, node.children[i]));
  }
  return depth + 1;
}

class BackwardWorkers final : public Workers {
  void run_erased(std::size_t count, const void* task, Invoke invoke) override {
    while (count > 0) invoke(task, --count);
  }
};

const std::vector<std::uint64_t> scene_seeds = seeds(72);

}  // namespace

BOOST_AUTO_TEST_CASE(every_query_equals_brute_force_from_both_ends) {
  Workers workers;
  std::array<int, 2> verdicts{};
  for (const std::uint64_t seed : scene_seeds) {
    Scene scene(seed);
    const Collision collision(scene.mesh, workers);
    std::vector<std::tuple<Point, Point, PassableObjects, std::optional<Point>>> cases;
    for (int i = 0; i < 250; ++i) {
      const auto [from, to] = scene.line();
      const PassableObjects passable = i % 2 == 0 ? PassableObjects{} : scene.passable;
      const auto hit = try_every_face(scene.mesh, from, to, passable);
      cases.emplace_back(from, to, passable, hit);
      ++verdicts[hit.has_value()];
    }
    on_every_target([&] {
      ProbeHint hint;
      int wrong = 0;
      for (const auto& [from, to, passable, hit] : cases) {
        wrong += collision.blocked(from, to, passable) != hit.has_value();
        wrong += collision.blocked(to, from, passable) != hit.has_value();
        wrong += collision.probe(from, to, passable, hint).blocked != hit.has_value();
        wrong += collision.probe(to, from, passable, hint).blocked != hit.has_value();
        const auto first = collision.first_hit(from, to, passable);
        wrong += first ? first->at != hit : hit.has_value();
      }
      BOOST_TEST(wrong == 0, wrong << " wrong answers in scene " << seed);
    });
  }
  BOOST_TEST(std::min(verdicts[0], verdicts[1]) > 42 * std::ssize(scene_seeds));
}

BOOST_AUTO_TEST_CASE(moving_both_ends_by_less_than_the_slack_keeps_the_verdict) {
  Workers workers;
  on_every_target([&] {
    std::array<int, 2> with_slack{};
    for (const std::uint64_t seed : scene_seeds) {
      Scene scene(seed);
      const Collision collision(scene.mesh, workers);
      ProbeHint hint;
      int wrong = 0;
      for (int i = 0; i < 60; ++i) {
        const auto [from, to] = scene.line();
        const LineProbe probe = collision.probe(from, to, scene.passable, hint);
        if (probe.slack.count == 0) continue;
        ++with_slack[probe.blocked];
        for (int move = 0; move < 12; ++move) {
          // Along an axis, a move goes straight at the side of a box.
          const Point way = move % 3 == 0 ? scene.near({}, billion) : scene.near({}, 1);
          const Point shift =
              just_under(probe.slack, {way.x * billion, way.y * billion, way.z * billion});
          const Point end = move % 2 == 0 ? to + shift : to - shift;
          wrong += collision.blocked(from + shift, end, scene.passable) != probe.blocked;
        }
      }
      BOOST_TEST(wrong == 0, wrong << " verdicts changed in scene " << seed);
    }
    BOOST_TEST(std::min(with_slack[0], with_slack[1]) > 3 * std::ssize(scene_seeds));
  });
}

BOOST_AUTO_TEST_CASE(coincident_and_nested_faces_give_a_shallow_tree) {
  for (const bool nested : {false, true}) {
    Mesh mesh;
    for (std::int64_t i = 0; i < 900; ++i) {
      const std::int64_t size = nested ? std::int64_t{1} << i % 36 : 1;
      add_box(mesh, {"box"}, {size, size, size}, {2 * size, 2 * size, 2 * size});
    }
    BackwardWorkers workers;
    BOOST_TEST(depth_below(build_bvh(mesh, workers), 0) <= Bvh::max_depth);
    const Collision collision(mesh, workers);
    for (int power = 0; power < 36; ++power) {
      const std::int64_t size = std::int64_t{2} << power;
      BOOST_TEST(collision.blocked({0, size, size}, {3 * size, size, size}) ==
                 (nested || power == 0));
    }
  }
}

}  // namespace sightline
