// The part of the C interface that names doors and adds off-mesh links.
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "runtime/capi/arguments.hpp"
#include "runtime/capi/handles.hpp"

using namespace sightline;

sightline_status sightline_set_door(sightline_world* world, size_t object,
                                    const sightline_door* door) {
  return change(world, [&](Simulation& simulation) {
    const sightline_door& given = required(door, "door");
    DoorSettings settings{given.baked, factor_from(given.muffle, {0, billion}, "muffle")};
    if (given.npcs_open) {
      settings.npcs_open = {
          length_from(given.opens_within, any_door_reach, "opens_within"),
          given.shuts_after_ns < 0
              ? never
              : Nanoseconds{count_from(given.shuts_after_ns, any_span, "shuts_after_ns")}};
    }
    simulation.set_door(object_from(object, simulation), settings);
  });
}

sightline_status sightline_link_navmesh(const sightline_navmesh* navmesh,
                                        const sightline_link* links, size_t count, bool keep_own,
                                        sightline_navmesh** linked, sightline_error* error) {
  return create(linked, error, [&] {
    const Navmesh& original = *required(navmesh, "navmesh").navmesh;
    std::vector<NavLink> all;
    for (const sightline_link& link : std::span(required_array(links, count, "links"), count)) {
      const NavLink checked{"", point_from(link.from, "each coordinate of a link"),
                            point_from(link.to, "each coordinate of a link"), link.one_way,
                            link.sound};
      if (!original.locate(checked.from) || !original.locate(checked.to)) {
        throw Refusal("link " + std::to_string(all.size()) +
                      ": an end is more than 1 m from the navmesh");
      }
      all.push_back(checked);
    }
    if (keep_own) all.insert(all.end(), original.links().begin(), original.links().end());
    return sightline_navmesh{std::make_shared<const Navmesh>(original.with_links(std::move(all)))};
  });
}
