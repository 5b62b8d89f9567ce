// Reads what `generate` wrote, as a game would hold it. It trusts its input.
#pragma once

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <string>
#include <vector>

#include "embree_scene.hpp"

namespace sightline {

inline constexpr int crowd_tick_rate = 20;
inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

class Text {
 public:
  explicit Text(const std::filesystem::path& path) : bytes_(file_size(path), '\0') {
    std::ifstream(path, std::ios::binary).read(bytes_.data(), std::ssize(bytes_));
  }

  bool ended() const { return at_ >= bytes_.size(); }
  const std::string& bytes() const { return bytes_; }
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

inline FloatMesh read_mesh(Text text) {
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

struct Walks {
  std::vector<Walker> guards;
  std::vector<Walker> targets;
  int last_tick;

  explicit Walks(Text text) {
    const auto count = text.number<std::size_t>();
    last_tick = text.number<int>() * crowd_tick_rate;
    while (guards.size() < count) guards.emplace_back(text);
    while (targets.size() < count) targets.emplace_back(text);
  }
};

}  // namespace sightline
