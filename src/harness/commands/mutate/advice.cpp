#include "harness/commands/mutate/advice.hpp"

#include <fmt/format.h>

namespace sightline::inline cmd_mutate {
namespace {

struct Advice {
  std::string_view section;  // Empty for any.
  std::string_view key;
  std::string_view text;  // {0} is the value as written, {1} the changed one.
};

// The first that fits is taken.
constexpr Advice advice[] = {
    {"", "ignores",
     "a target, noise or friend behind a wall or smoke of the layer that was left out"},
    {"sight", "range", "a target between {0} and {1} away, with `visible` checked"},
    {"sight", "fov",
     "a target between the halves of {0} and {1} off the view, with `visible` checked"},
    {"sight", "lose_range", "a detected target that steps to between {0} and {1} away"},
    {"sight", "lose_fov",
     "a detected target that steps to between the halves of {0} and {1} off the view"},
    {"sight", "lose_while",
     "a target that is seen but not yet detected, and steps into the wider cone"},
    {"sight", "interval",
     "a target that appears just after a sample, with the tick on which it is seen"},
    {"sight", "los", "a target behind a wall, and one off the navmesh"},
    {"sight", "min_points", "a body that shows just enough points, and one that shows one fewer"},
    {"sight", "min_speed", "a target that moves at between {0} and {1}"},
    {"sight", "lose_speed", "a seen target that slows to between {0} and {1}"},
    {"sight", "gain", "a target that only this sight sees, with the `meter` checked as it rises"},
    {"sight", "half_angle", "a target between {0} and {1} off the view, with `visible` checked"},
    {"sight", "lose_half_angle",
     "a detected target that steps to between {0} and {1} off the view"},
    {"sight", "vertical_fov",
     "a target between the halves of {0} and {1} above or below the view, with `visible` checked"},
    {"sight", "min_range", "a target between {0} and {1} away, with `visible` checked"},
    {"sight", "apex_behind", "near targets on and just past the cone's side"},
    {"sight", "range_from", "a target straight ahead, on and just past the end of the range"},
    {"sight", "point", "a body that shows only this point, and one that shows all the others"},
    {"sight", "when", "a target in view while another has made the observer this alert"},
    {"sight", "fov_by_distance", "targets on and just past the cone's side, near this knot"},
    {"sight", "by_stance", "a target in this stance, with the `meter` checked as it rises"},
    {"sight", "", "a target on each side of this knot, with the `meter` checked as it rises"},
    {"hearing", "kinds", "a noise of the kind that was left out, with the `meter` checked"},
    {"hearing", "when",
     "a noise in this ring while another target has made the observer this alert"},
    {"hearing", "scatter", "a noise in this ring, with `last_known` checked"},
    {"alerts", "channel", "a friend of each archetype, with `alerted` checked"},
    {"listens", "", "a friend who sends on the channel that was left out, with `alerted` checked"},
    {"alerts", "from",
     "a target that is suspected and not detected, with a friend's `alerted` checked"},
    {"alerts", "muffle", "a friend behind a wall, between {0} and {1} of the range away"},
    {"hearing", "range", "a noise between {0} and {1} away, with `heard` and the `meter` checked"},
    {"hearing", "amount", "one noise in this ring, with the `meter` checked"},
    {"hearing", "acquires", "one noise in this ring, with the `state` checked"},
    {"hearing", "cap", "noises until the meter stops rising, with the `meter` checked"},
    {"hearing", "muffle", "a noise behind a wall, between {0} and {1} of a ring's range away"},
    {"hearing", "propagation", "a noise that is in range in a straight line, but not on foot"},
    {"meter", "suspicious", "a meter that stops between {0} and {1}, with the `state` checked"},
    {"meter", "decay", "a target that vanishes, with the `meter` checked as it falls"},
    {"meter", "decay_delay",
     "a target that vanishes, with the `meter` checked between {0} and {1} later"},
    {"acquire", "",
     "a target that stays in view, with the `state` just before and on its detection"},
    {"reacquire", "",
     "a lost target that comes back, with the `state` just before and on its detection"},
    {"release", "",
     "a detected target that vanishes, with the `state` just before and on its loss"},
    {"memory", "", "a target in this state, checked between {0} and {1} after it vanished"},
    {"alerts", "range", "a friend between {0} and {1} away, with `alerted` checked"},
    {"alerts", "hops",
     "a chain of friends that is one longer than the hops, with `alerted` checked"},
    {"alerts", "repeat", "a target that stays and moves, with a friend's `last_known` checked"},
    {"alerts", "", "a friend, with `alerted` checked between {0} and {1} after the detection"},
    {"primary", "margin", "a rival that comes between {0} and {1} nearer than the `primary`"},
    {"primary", "hold",
     "two targets that vanish in turn, with the `primary` checked between {0} and {1} later"},
    {"primary", "", "two targets in one state, sensed in the two ways, with the `primary` checked"},
    {"body", "radius", "a target at the very reach of touch, and one just past it"},
    {"body", "", "a wall that only just hides, or only just shows, this height"},
    {"touch", "", "a target that touches the observer from behind"},
    {"tick_rate", "", "an expectation on the very tick of a change, or a golden trace"},
    {"", "", "an attacker of each attitude, with the `primary` checked"}};

}  // namespace

std::string scenario_to_add(const Mutation& mutation) {
  const KeyPath& path = mutation.key;
  // A knot or a stance goes by the key above it, unless what changes is its `min_points`.
  const bool is_below = path.size() > 3 && path[0] == "sight" && path.back() != "min_points";
  const std::string& key = is_below ? path[2] : path.back();
  const Advice* fitting = advice;
  while (!(fitting->section.empty() || fitting->section == mutation.key.front()) ||
         !(fitting->key.empty() || fitting->key == key)) {
    ++fitting;
  }
  return fmt::format(fmt::runtime(fitting->text), mutation.before, mutation.after);
}

}  // namespace sightline::inline cmd_mutate
