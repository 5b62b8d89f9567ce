#include <algorithm>
#include <utility>

#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline navigation {

void Navmesh::place_links(std::vector<NavLink> links) {
  links_.clear();
  link_ends_.clear();
  ends_by_polygon_.clear();
  NavScratch scratch;
  for (NavLink& link : links) {
    const std::optional<NavLocation> from = locate(link.from);
    const std::optional<NavLocation> to = locate(link.to);
    if (!from || !to) continue;
    for (const NavLocation& end : {*from, *to}) {
      for (const std::uint32_t polygon : polygons_along(end, in_xz(end.at), scratch)) {
        ends_by_polygon_.emplace_back(polygon, static_cast<std::uint32_t>(link_ends_.size()));
      }
      link_ends_.push_back(end);
    }
    link.from = from->at;
    link.to = to->at;
    links_.push_back(std::move(link));
  }
  std::sort(ends_by_polygon_.begin(), ends_by_polygon_.end());
}

Navmesh Navmesh::with_links(std::vector<NavLink> links) const {
  Navmesh linked = *this;
  linked.place_links(std::move(links));
  return linked;
}

std::optional<std::uint32_t> Navmesh::link_at(Point point, Micrometres reach) const {
  for (std::uint32_t index = 0; index < links_.size(); ++index) {
    const NavLink& link = links_[index];
    const Point along = link.to - link.from;
    const Point offset = point - link.from;
    const Int128 part = xz_dot(in_xz(offset), in_xz(along)) + Int128{offset.y} * along.y;
    if (within(point, part_way(link.from, link.to, part, squared_length(along)), reach))
      return index;
  }
  return std::nullopt;
}

}  // namespace sightline::inline navigation
