// Unrelated eye-to-eye lines on each OBJ level named: Collision::blocked beside rtcOccluded1.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "embree_scene.hpp"
#include "harness/level/meshes/obj.hpp"
#include "harness/platform/files.hpp"
#include "runtime/core/random.hpp"
#include "runtime/geometry/collision.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline {
namespace {

constexpr std::size_t line_count = 300'000;

template <class End>
using Lines = std::vector<std::array<End, 2>>;

// Eyes 1.7 m above points spread evenly over all that faces up.
std::vector<Point> random_eyes(const Mesh& mesh, Random& random) {
  std::vector<std::int64_t> area_so_far;
  std::int64_t area = 0;
  for (const Face& face : mesh.faces) {
    const Triangle triangle = triangle_of(mesh, face);
    const Int128 in_xz = scaled_height(triangle, raised(triangle[0], {1})) / million;
    area += std::max<std::int64_t>(0, static_cast<std::int64_t>(in_xz));
    area_so_far.push_back(area);
  }
  if (area == 0) throw std::invalid_argument("the level has no floor");
  std::vector<Point> eyes(50'000);
  for (Point& eye : eyes) {
    const auto face =
        std::lower_bound(area_so_far.begin(), area_so_far.end(), random.between(1, area));
    const auto [a, b, c] = triangle_of(mesh, mesh.faces[face - area_so_far.begin()]);
    const auto [low, high] = std::minmax({random.between(0, million), random.between(0, million)});
    const auto mix = [&, low = low, high = high](std::int64_t p, std::int64_t q, std::int64_t r) {
      return (p * low + q * (high - low) + r * (million - high)) / million;
    };
    eye = {mix(a.x, b.x, c.x), mix(a.y, b.y, c.y) + 1'700'000, mix(a.z, b.z, c.z)};
  }
  return eyes;
}

Lines<Point> random_lines(const Mesh& mesh) {
  Random random(3);
  const std::vector<Point> eyes = random_eyes(mesh, random);
  Lines<Point> lines;
  while (lines.size() < line_count) {
    const Point from = eyes[random.next() % eyes.size()];
    const Point to = eyes[random.next() % eyes.size()];
    if (within(from, to, metres(30))) lines.push_back({from, to});
  }
  return lines;
}

FloatPoint in_metres(Point point) {
  const auto convert = [](std::int64_t count) {
    return static_cast<float>(static_cast<double>(count) / million);
  };
  return {convert(point.x), convert(point.y), convert(point.z)};
}

template <class Scene, class End>
double nanoseconds_per_line(const Scene& scene, const Lines<End>& lines,
                            std::vector<char>& verdicts) {
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t i = 0; i < line_count; ++i)
    verdicts[i] = scene.blocked(lines[i][0], lines[i][1]);
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
             .count() /
         line_count;
}

void compare_on(const std::filesystem::path& path) {
  Workers workers;
  const Collision collision(read_obj(read_file(path, 1024 * mebibyte), path_text(path)), workers);
  FloatMesh float_mesh;
  for (const Point vertex : collision.mesh().vertices)
    float_mesh.vertices.push_back(in_metres(vertex));
  for (const Face& face : collision.mesh().faces) float_mesh.faces.push_back(face.corners);
  const EmbreeScene scene(float_mesh);
  const Lines<Point> lines = random_lines(collision.mesh());
  Lines<FloatPoint> float_lines;
  for (const auto& [from, to] : lines) float_lines.push_back({in_metres(from), in_metres(to)});

  std::vector<char> our_verdicts(line_count);
  std::vector<char> peer_verdicts(line_count);
  double ours = 1e30;
  double peer = 1e30;
  for (int round = 0; round < 5; ++round) {
    ours = std::min(ours, nanoseconds_per_line(collision, lines, our_verdicts));
    peer = std::min(peer, nanoseconds_per_line(scene, float_lines, peer_verdicts));
  }
  std::size_t differing = 0;
  for (std::size_t i = 0; i < line_count; ++i) differing += our_verdicts[i] != peer_verdicts[i];
  fmt::print(
      "lines on {}: {:.0f} ns, Embree {:.0f} ns: {:.2f} times its speed ({}% blocked; {} of {} "
      "verdicts differ)\n",
      path_text(path.filename()), ours, peer, peer / ours,
      std::count(our_verdicts.begin(), our_verdicts.end(), 1) * 100 / line_count, differing,
      line_count);
}

}  // namespace
}  // namespace sightline

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw std::invalid_argument("give one or more OBJ files");
    for (int i = 1; i < argc; ++i) sightline::compare_on(argv[i]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lines: %s\n", error.what());
    return 2;
  }
}
