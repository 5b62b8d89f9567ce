// The crowd as an engine would do it by hand: a uniform grid, a float cone test and one Embree ray
// for each pair that passes. It keeps no awareness, writes no trace and trusts its input.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <numeric>
#include <string>

#include "embree_scene.hpp"

namespace sightline {
namespace {

constexpr int tick_rate = 20;
constexpr float range = 30;
constexpr float eye_height = 1.7F;
constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;
constexpr float half_fov = 55 * radians_per_degree;

class Text {
 public:
  explicit Text(const std::filesystem::path& path) : bytes_(file_size(path), '\0') {
    std::ifstream(path, std::ios::binary).read(bytes_.data(), std::ssize(bytes_));
  }

  bool ended() const { return at_ >= bytes_.size(); }
  char letter() { return bytes_[at_++]; }
  void skip_line() { at_ = bytes_.find('\n', at_) + 1; }

  template <class Number>
  Number number() {
    while (bytes_[at_] == ' ' || bytes_[at_] == '\n') ++at_;
    Number value{};
    const char* start = bytes_.data() + at_;
    at_ += std::from_chars(start, bytes_.data() + bytes_.size(), value).ptr - start;
    return value;
  }

 private:
  std::string bytes_;
  std::size_t at_ = 0;
};

FloatMesh read_mesh(Text text) {
  FloatMesh mesh;
  for (; !text.ended(); text.skip_line()) {
    const char kind = text.letter();
    const auto coordinate = [&] { return text.number<float>(); };
    const auto corner = [&] { return text.number<unsigned>() - 1; };
    if (kind == 'v') mesh.vertices.push_back({coordinate(), coordinate(), coordinate()});
    if (kind == 'f') mesh.faces.push_back({corner(), corner(), corner()});
  }
  return mesh;
}

struct Key {
  float time, x, z, facing;
};

class Walker {
 public:
  explicit Walker(Text& text) : keys_(text.number<std::size_t>()) {
    const auto next = [&] { return text.number<float>(); };
    for (Key& key : keys_) {
      key = {next() / 1000, next() / 1000, next() / 1000, next() * radians_per_degree};
    }
  }

  Key pose(float time) {
    while (next_ + 1 < keys_.size() && keys_[next_].time < time) ++next_;
    const Key a = keys_[next_ - 1];
    const Key b = keys_[next_];
    const float share = (time - a.time) / (b.time - a.time);
    return {time, a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share,
            a.facing + (b.facing - a.facing) * share};
  }

 private:
  std::vector<Key> keys_;
  std::size_t next_ = 1;
};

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
  Text walks(folder / "walks.txt");
  const auto count = walks.number<std::size_t>();
  const int ticks = walks.number<int>() * tick_rate;
  std::vector<Walker> guards;
  std::vector<Walker> targets;
  while (guards.size() < count) guards.emplace_back(walks);
  while (targets.size() < count) targets.emplace_back(walks);

  float extent = 0;
  for (const FloatPoint vertex : mesh.vertices) extent = std::max({extent, vertex.x, vertex.z});
  Grid grid(extent);
  std::vector<FloatPoint> eyes(count);
  std::vector<FloatPoint> in_cone(count + 1);
  const float least_cosine = std::cos(half_fov);
  std::size_t rays = 0;
  std::size_t clear = 0;
  for (int tick = 0; tick <= ticks; ++tick) {
    const float time = static_cast<float>(tick) / tick_rate;
    for (std::size_t i = 0; i < count; ++i) {
      const Key pose = targets[i].pose(time);
      eyes[i] = {pose.x, eye_height, pose.z};
    }
    grid.fill(eyes);
    for (Walker& guard : guards) {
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
  std::printf("%zu rays, %zu clear\n", rays, clear);
}

}  // namespace
}  // namespace sightline

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("give the folder that 'generate crowd' wrote");
    sightline::run(argv[1]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "crowd_peer: %s\n", error.what());
    return 2;
  }
}
