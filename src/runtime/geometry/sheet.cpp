#include "runtime/geometry/sheet.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace sightline::inline geometry {
namespace {

// These two keep the work in step with the size of any mesh.
constexpr std::size_t most_in_a_sheet = 2048;
constexpr std::uint32_t most_at_a_corner = 32;

constexpr float least_cosine = 0.99F;
constexpr float most_height = 50'000;  // Micrometres.

// By open addressing, as std::unordered_map would add a fifth to the time that a level takes.
std::vector<std::uint32_t> weld(const std::vector<Point>& vertices) {
  const int bits = static_cast<int>(std::bit_width(2 * vertices.size() + 1));
  std::vector<std::uint32_t> slots(std::size_t{1} << bits, UINT32_MAX);
  std::vector<std::uint32_t> welded(vertices.size());
  for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
    const Point at = vertices[vertex];
    std::uint64_t hash = 0;
    for (const std::int64_t part : {at.x, at.y, at.z}) {
      hash = (std::rotl(hash, 29) ^ static_cast<std::uint64_t>(part)) * 0x9e3779b97f4a7c15;
    }
    auto slot = static_cast<std::size_t>(hash >> (64 - bits));
    // One that stays apart only splits a sheet, so a crowded table is given up on.
    for (int tries = 0; tries < 16 && slots[slot] != UINT32_MAX && vertices[slots[slot]] != at;
         ++tries) {
      slot = (slot + 1) & (slots.size() - 1);
    }
    if (slots[slot] == UINT32_MAX || vertices[slots[slot]] != at) slots[slot] = vertex;
    welded[vertex] = slots[slot];
  }
  return welded;
}

}  // namespace

SheetFinder::SheetFinder(const Mesh& mesh, std::span<const Patch> patches)
    : mesh_(mesh),
      patches_(patches),
      welded_(weld(mesh.vertices)),
      starts_(mesh.vertices.size() + 1),
      users_(4 * patches.size()),
      taken_(patches.size()) {
  for (const Patch& patch : patches) {
    for (const std::uint32_t vertex : patch.outline) ++starts_[welded_[vertex]];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t patch = 0; patch < patches.size(); ++patch) {
    for (const std::uint32_t vertex : patches[patch].outline) {
      users_[--starts_[welded_[vertex]]] = patch;
    }
  }
}

std::span<const std::uint32_t> SheetFinder::grow(std::uint32_t first) {
  if (taken_[first] != 0) return {};
  taken_[first] = 1;
  sheet_.assign(1, first);
  for (std::size_t next = 0; next < sheet_.size() && sheet_.size() < most_in_a_sheet; ++next) {
    for (const std::uint32_t vertex : patches_[sheet_[next]].outline) {
      const std::uint32_t begin = starts_[welded_[vertex]];
      const std::uint32_t end = std::min(starts_[welded_[vertex] + 1], begin + most_at_a_corner);
      for (const std::uint32_t user : std::span(users_).subspan(begin, end - begin)) {
        if (taken_[user] != 0 || !lies_near(patches_[user], patches_[first])) continue;
        taken_[user] = 1;
        sheet_.push_back(user);
      }
    }
  }
  return sheet_;
}

bool SheetFinder::lies_near(const Patch& patch, const Patch& first) const {
  const auto along_normal = [&](float x, float y, float z) {
    return std::abs(x * first.normal[0] + y * first.normal[1] + z * first.normal[2]);
  };
  const auto is_low = [&](std::uint32_t vertex) {
    const Point offset = mesh_.vertices[vertex] - mesh_.vertices[first.outline[0]];
    return along_normal(static_cast<float>(offset.x), static_cast<float>(offset.y),
                        static_cast<float>(offset.z)) <= most_height;
  };
  return along_normal(patch.normal[0], patch.normal[1], patch.normal[2]) >= least_cosine &&
         mesh_.faces[patch.first_face].object == mesh_.faces[first.first_face].object &&
         std::all_of(patch.outline.begin(), patch.outline.end(), is_low);
}

}  // namespace sightline::inline geometry
