#include "support/navmesh_checks.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <limits>
#include <set>

#include "loader/navmesh/mset.hpp"
#include "support/navmesh_points.hpp"

namespace sightline {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

struct Fraction {
  Int128 above = 0;
  Int128 below = 1;

  bool operator<(const Fraction& other) const { return above * other.below < other.above * below; }
};

// The stretch of a line, from 0 to 1, that lies in a polygon.
std::optional<std::pair<Fraction, Fraction>> clip(std::span<const NavEdge> edges, Point from,
                                                  Point to) {
  Fraction enter;
  Fraction leave{1};
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Point end = edges[(i + 1) % edges.size()].start;
    const Int128 first = xz_area(edges[i].start, end, from);
    const Int128 last = xz_area(edges[i].start, end, to);
    if (first < 0 && last < 0) return {};
    if (first < 0) enter = std::max(enter, {-first, last - first});
    if (last < 0) leave = std::min(leave, {first, first - last});
  }
  if (leave < enter) return {};
  return std::pair(enter, leave);
}

// The model's rule as it reads: each polygon holds a stretch, and the next one takes over from it.
bool slow_line(const Navmesh& navmesh, const NavLocation& from, const NavLocation& to) {
  std::vector<std::uint32_t> reached{from.polygon};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    if (reached[i] == to.polygon) return true;
    const auto here = clip(navmesh.edges(reached[i]), from.at, to.at).value();
    for (const NavEdge& edge : navmesh.edges(reached[i])) {
      if (edge.neighbour == no_index) continue;
      if (std::find(reached.begin(), reached.end(), edge.neighbour) != reached.end()) continue;
      const auto next = clip(navmesh.edges(edge.neighbour), from.at, to.at);
      if (next && !(here.second < next->first) && !(next->second < here.first)) {
        reached.push_back(edge.neighbour);
      }
    }
  }
  return false;
}

double xz_millimetres(Point a, Point b) {
  return std::hypot(static_cast<double>(a.x - b.x), static_cast<double>(a.z - b.z)) / 1000;
}

using Table = std::vector<std::vector<double>>;

// Dijkstra over straight lines between the points and every vertex of every wall.
Table slow_walks(const Navmesh& navmesh, std::vector<NavLocation> stops) {
  const std::size_t point_count = stops.size();
  for (std::uint32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    for (const NavEdge& edge : navmesh.edges(polygon)) {
      if (edge.neighbour == no_index) stops.push_back({polygon, edge.start});
    }
  }
  NavScratch scratch;
  std::vector<std::vector<std::pair<std::size_t, double>>> lines(stops.size());
  for (std::size_t a = 0; a < stops.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (!navmesh.line_is_clear(stops[a], stops[b], scratch)) continue;
      lines[a].emplace_back(b, xz_millimetres(stops[a].at, stops[b].at));
      lines[b].emplace_back(a, lines[a].back().second);
    }
  }
  Table walks(point_count, std::vector(stops.size(), endless));
  for (std::size_t start = 0; start < point_count; ++start) {
    std::set<std::pair<double, std::size_t>> open{{0, start}};
    while (!open.empty()) {
      const auto [walked, stop] = open.extract(open.begin()).value();
      if (walks[start][stop] != endless) continue;
      walks[start][stop] = walked;
      for (const auto& [next, length] : lines[stop]) {
        if (walks[start][next] == endless) open.emplace(walked + length, next);
      }
    }
  }
  return walks;
}

void check_triangle_inequality(const Table& walks) {
  int broken = 0;
  for (std::size_t a = 0; a < walks.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t via = 0; via < walks.size(); ++via) {
        broken += walks[a][b] > walks[a][via] + walks[via][b] + 1 ? 1 : 0;  // Three roundings.
      }
    }
  }
  BOOST_TEST(broken == 0);
}

}  // namespace

NavProbe::NavProbe(std::string_view mset) : navmesh(read_mset(mset, "test.navmesh")) {}

NavLocation NavProbe::located(Point feet) const {
  const auto location = navmesh.locate(feet);
  BOOST_TEST_REQUIRE(location.has_value(), "off the navmesh: " << feet.x << ", " << feet.z);
  return *location;
}

bool NavProbe::clear(Point a, Point b) {
  const bool answer = navmesh.line_is_clear(located(a), located(b), scratch_);
  BOOST_TEST(navmesh.line_is_clear(located(b), located(a), scratch_) == answer);
  return answer;
}

std::int64_t NavProbe::walk_mm(Point a, Point b, Micrometres limit) {
  const auto answer = navmesh.path_length(located(a), located(b), limit, scratch_);
  BOOST_TEST((navmesh.path_length(located(b), located(a), limit, scratch_) == answer));
  return answer ? answer->count : no_walk;
}

void check_against_slow_answers(const Navmesh& navmesh, std::uint64_t seed, int point_count) {
  Random random(seed);
  std::vector<NavLocation> ends;
  ends.reserve(point_count);
  for (int i = 0; i < point_count; ++i) {
    // On a hill, the middle of an edge can be far from the surface.
    if (const auto end = navmesh.locate(awkward_point_on(navmesh, random))) ends.push_back(*end);
  }
  BOOST_TEST(std::ssize(ends) > point_count / 2);
  const Table expected = slow_walks(navmesh, ends);
  Table walks(ends.size(), std::vector(ends.size(), endless));
  NavScratch scratch;
  for (std::size_t a = 0; a < ends.size(); ++a) {
    for (std::size_t b = 0; b < ends.size(); ++b) {
      const auto walk_within = [&](Micrometres limit) {
        return navmesh.path_length(ends[a], ends[b], limit, scratch);
      };
      const bool clear = navmesh.line_is_clear(ends[a], ends[b], scratch);
      const auto walk = walk_within(max_coordinate);
      bool right = clear == slow_line(navmesh, ends[a], ends[b]) &&
                   walk.has_value() == (expected[a][b] != endless);
      if (walk) {
        walks[a][b] = static_cast<double>(walk->count);
        const double detour = walks[a][b] - xz_millimetres(ends[a].at, ends[b].at);
        right = right && std::abs(walks[a][b] - expected[a][b]) < 0.50001 && detour > -0.50001 &&
                (!clear || detour < 0.50001) && walk_within(to_micrometres(*walk)) == walk &&
                !walk_within(to_micrometres(*walk) - Micrometres{1});
      }
      if (right && (b > a || walks[a][b] == walks[b][a])) continue;
      BOOST_ERROR("seed " << seed << ", points " << a << " and " << b << ": clear " << clear
                          << ", expected " << slow_line(navmesh, ends[a], ends[b]) << ", walk "
                          << walks[a][b] << " mm, expected " << expected[a][b]);
    }
  }
  check_triangle_inequality(walks);
}

}  // namespace sightline
