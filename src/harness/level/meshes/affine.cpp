#include "harness/level/meshes/affine.hpp"

#include <cmath>

namespace sightline::inline level {
namespace {

// GCC's vectoriser fuses a product into a sum in spite of -ffp-contract=off, but not a stored one.
double times(double a, double b) {
  const volatile double product = a * b;
  return product;
}

double row_times(const Triple& a, const Triple& b) {
  return times(a[0], b[0]) + times(a[1], b[1]) + times(a[2], b[2]);
}

}  // namespace

Affine Affine::scaling(const Triple& factors) {
  return {{{{factors[0], 0, 0}, {0, factors[1], 0}, {0, 0, factors[2]}}}};
}

Affine Affine::turning(const std::array<double, 4>& quaternion) {
  const Triple axis{quaternion[0], quaternion[1], quaternion[2]};
  const double real = quaternion[3];
  // Dividing by the length makes a right angle exact, though a file gives it to seven digits.
  const double half_norm = times(row_times(axis, axis) + times(real, real), 0.5);
  Affine turn;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    turn.rows[i][i] = 1 - (times(axis[j], axis[j]) + times(axis[k], axis[k])) / half_norm;
    turn.rows[i][j] = (times(axis[i], axis[j]) - times(axis[k], real)) / half_norm;
    turn.rows[j][i] = (times(axis[i], axis[j]) + times(axis[k], real)) / half_norm;
  }
  return turn;
}

Triple Affine::operator()(const Triple& point) const {
  return {row_times(rows[0], point) + offset[0], row_times(rows[1], point) + offset[1],
          row_times(rows[2], point) + offset[2]};
}

Affine Affine::operator*(const Affine& inner) const {
  Affine both{.offset = (*this)(inner.offset)};
  for (std::size_t j = 0; j < 3; ++j) {
    const Triple column{inner.rows[0][j], inner.rows[1][j], inner.rows[2][j]};
    for (std::size_t i = 0; i < 3; ++i) both.rows[i][j] = row_times(rows[i], column);
  }
  return both;
}

bool Affine::mirrors() const {
  Triple across{};
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    across[i] = times(rows[1][j], rows[2][k]) - times(rows[1][k], rows[2][j]);
  }
  return row_times(rows[0], across) < 0;
}

std::optional<Point> nearest_point(const Triple& point, double factor, std::int64_t reach) {
  std::array<std::int64_t, 3> whole{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double rounded = std::floor(times(point[axis], factor) + 0.5);
    if (std::isnan(rounded) || std::abs(rounded) > static_cast<double>(reach)) return std::nullopt;
    whole[axis] = static_cast<std::int64_t>(rounded);
  }
  return Point{whole[0], whole[1], whole[2]};
}

}  // namespace sightline::inline level
