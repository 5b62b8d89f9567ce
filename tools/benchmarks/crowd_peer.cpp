// The crowd as an engine would do it by hand: a uniform grid, a float cone test and one Embree ray
// for each pair that passes. It keeps no awareness, writes no trace and trusts its input.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <numeric>
#include <vector>

#include "crowd_files.hpp"
#include "tick_times.hpp"

namespace sightline {
namespace {

constexpr float range = 30;
constexpr float eye_height = 1.7F;
constexpr float half_fov = 55 * radians_per_degree;

// Targets sorted by cell, so that each row of a query is one run of memory.
class Grid {
 public:
  explicit Grid(float extent) : side_(static_cast<int>(extent / cell_size) + 1) {}

  int cell_of(FloatPoint at) const { return line_of(at.z) * side_ + line_of(at.x); }

  void fill(const std::vector<FloatPoint>& eyes) {
    starts_.assign(side_ * side_ + 1, 0);
    for (const FloatPoint eye : eyes) ++starts_[cell_of(eye)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(eyes.size());
    for (const FloatPoint eye : eyes) sorted_[--starts_[cell_of(eye)]] = eye;
  }

  template <class Visit>
  void near(FloatPoint at, const Visit& visit) const {
    const int first = line_of(at.x - range);
    const int last = line_of(at.x + range);
    for (int row = line_of(at.z - range); row <= line_of(at.z + range); ++row) {
      const int end = starts_[row * side_ + last + 1];
      for (int i = starts_[row * side_ + first]; i < end; ++i) visit(sorted_[i]);
    }
  }

 private:
  static constexpr float cell_size = 15;

  int line_of(float at) const { return std::clamp(static_cast<int>(at / cell_size), 0, side_ - 1); }

  int side_;
  std::vector<int> starts_;
  std::vector<FloatPoint> sorted_;
};

void run(const std::filesystem::path& folder) {
  const FloatMesh mesh = read_mesh(Text(folder / "town.obj"));
  const EmbreeScene scene(mesh);
  Walks walks(Text(folder / "walks.txt"));
  const std::size_t count = walks.targets.size();

  float extent = 0;
  for (const FloatPoint vertex : mesh.vertices) extent = std::max({extent, vertex.x, vertex.z});
  Grid grid(extent);
  std::vector<FloatPoint> eyes(count);
  std::vector<FloatPoint> in_cone(count + 1);
  const float least_cosine = std::cos(half_fov);
  std::size_t rays = 0;
  std::size_t clear = 0;
  TickTimes times;
  for (int tick = 0; tick <= walks.last_tick; ++tick) {
    const TickTimes::Tick timed(times);
    const float time = static_cast<float>(tick) / crowd_tick_rate;
    for (std::size_t i = 0; i < count; ++i) {
      const Key pose = walks.targets[i].pose(time);
      eyes[i] = {pose.x, eye_height, pose.z};
    }
    grid.fill(eyes);
    for (Walker& guard : walks.guards) {
      const Key pose = guard.pose(time);
      const FloatPoint eye{pose.x, eye_height, pose.z};
      const FloatPoint view{std::cos(pose.facing), 0, std::sin(pose.facing)};
      std::size_t passed = 0;
      // Without a branch, which would be mispredicted for many of the neighbours.
      grid.near(eye, [&](FloatPoint target) {
        const FloatPoint to{target.x - eye.x, target.y - eye.y, target.z - eye.z};
        const float squared = to.x * to.x + to.y * to.y + to.z * to.z;
        const float ahead = to.x * view.x + to.z * view.z;
        in_cone[passed] = target;
        passed +=
            static_cast<int>(squared <= range * range) &
            static_cast<int>(ahead * std::abs(ahead) >= least_cosine * least_cosine * squared);
      });
      rays += passed;
      for (std::size_t i = 0; i < passed; ++i) clear += scene.blocked(eye, in_cone[i]) ? 0 : 1;
    }
  }
  std::printf("%s; %zu rays, %zu clear\n", times.summary().c_str(), rays, clear);
}

}  // namespace
}  // namespace sightline

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("give the folder that 'generate' wrote");
    sightline::run(argv[1]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "crowd_peer: %s\n", error.what());
    return 2;
  }
}
