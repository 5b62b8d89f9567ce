#include "harness/game/job_navigation.hpp"

#include <utility>

#include "harness/platform/escaping.hpp"

namespace sightline::inline game {

Json navmesh_json(const Navmesh& navmesh, std::string_view mset, Space space) {
  Json polygons = Json::array();
  for (std::uint32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    const auto edges = navmesh.edges(polygon);
    polygons.push_back(
        {{"corners",
          json_array(edges, [&](const NavEdge& edge) { return point_json(edge.start, space); })},
         {"neighbours", json_array(edges, [](const NavEdge& edge) {
            return edge.neighbour == no_index ? Json() : Json(edge.neighbour);
          })}});
  }
  Json whole{{"polygons", std::move(polygons)}, {"mset", base64(mset)}};
  whole["links"] = json_array(navmesh.links(), [&](const NavLink& link) {
    return Json{{"name", link.name.empty() ? Json() : Json(link.name)},
                {"from", point_json(link.from, space)},
                {"to", point_json(link.to, space)},
                {"one_way", link.one_way},
                {"sound", link.carries_sound}};
  });
  return whole;
}

Json door_json(const DoorSettings& door, Space space) {
  Json opening;
  if (door.npcs_open) {
    const auto [within, shuts_after] = *door.npcs_open;
    opening = {{"within", length_json(within.count, space)},
               {"shuts_after", shuts_after == never ? Json() : seconds_json(shuts_after)}};
  }
  return {{"baked", door.is_baked}, {"muffle", factor_json(door.muffle)}, {"npcs_open", opening}};
}

}  // namespace sightline::inline game
