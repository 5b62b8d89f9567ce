// Stores levels object by object, so that two which differ by a box share their mesh.
#pragma once

#include <memory>

#include "analysis/recording/pieces.hpp"
#include "senses/surroundings.hpp"

namespace sightline {

class LevelPieces {
 public:
  explicit LevelPieces(Pieces& pieces) : pieces_(pieces) {}

  // Each returns the index of a piece. Of a huge mesh, a notice says what is left out.
  JsonText mesh(const Level& level, std::vector<std::string>& notices);
  JsonText navmesh(const Level& level);

 private:
  Pieces& pieces_;
  std::map<std::shared_ptr<const void>, JsonText> known_;
};

}  // namespace sightline
