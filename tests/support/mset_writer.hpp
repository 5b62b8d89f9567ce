// Writes MSET files from polygons, so that tests choose every corner and need no Recast.
#pragma once

#include <string>
#include <vector>

#include "runtime/core/point.hpp"

namespace sightline {

// From metres.
Point spot(double x, double y, double z);

// Anticlockwise seen from above.
using TestPolygon = std::vector<Point>;
// Polygons that share a side are linked. Other sides along X or Z may meet another tile.
using TestTile = std::vector<TestPolygon>;

TestPolygon rectangle(double min_x, double min_z, double max_x, double max_z, double y = 0);

// The climb is 0.4 m, and each polygon's detail is a fan of triangles.
std::string mset_of(const std::vector<TestTile>& tiles, bool wide_references = false);

}  // namespace sightline
