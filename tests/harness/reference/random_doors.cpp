#include "harness/reference/random_doors.hpp"

namespace sightline::generated {

Text random_opening(Dice& dice) {
  return dice.once_in(
      4, dice.pick({"true", "{within: 4, shuts_after: 0s}", "{within: 2.5, shuts_after: 0.33s}",
                    "{within: 0, shuts_after: never}"}));
}

Entries random_doorways(Dice& dice) {
  const auto door = [&](const Text& min, const Text& max) {
    return mapping({{"min", min},
                    {"max", max},
                    {"muffle", dice.pick({"0", "0.25", "0.5", "0.8"})},
                    {"layer", dice.once_in(4, "wood")},
                    {"present", dice.pick({"[[0, never]]", "[[0, never]]", "[[1, 3]]"})},
                    {"npcs_open", random_opening(dice)}});
  };
  return {{"store_door", door("[12, 0, 3.5]", dice.pick({"[12, 2.8, 6.5]", "[12.1, 2.8, 4.5]"}))},
          {"kitchen_door", door("[11.9, 0, 12]", "[12.1, 2.8, 15]")},
          {"inner_door", door("[22, 0, 7.9]", dice.pick({"[25, 2.8, 8.1]", "[23, 2.8, 8.1]"}))},
          {"chamber_door", door("[15.9, 4, 6.5]", "[16.1, 6.8, 9.5]")}};
}

Entries random_links(Dice& dice) {
  const auto link = [&](const Text& from, const Text& to) {
    return dice.once_in(2, mapping({{"from", from},
                                    {"to", to},
                                    {"one_way", dice.pick({"", "true"})},
                                    {"sound", dice.once_in(4, "false")}}));
  };
  return {{"drop", link("[13, 4, 10]", "[10, 0, 10]")},
          {"hatch", link("[18, 0, 6.5]", "[18, 0, 9.5]")},
          {"ladder", link("[20, 0, 4]", "[20, 4, 4]")}};
}

}  // namespace sightline::generated
