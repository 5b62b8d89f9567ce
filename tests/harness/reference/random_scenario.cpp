#include "harness/reference/random_scenario.hpp"

#include <algorithm>

#include "harness/reference/random_doors.hpp"
#include "harness/reference/random_policy.hpp"
#include "runtime/core/point.hpp"

namespace sightline::generated {
namespace {

class ScenarioGenerator {
 public:
  ScenarioGenerator(Kind kind, std::uint64_t seed, std::uint64_t order);

  Text scenario();

 private:
  bool walks() const { return kind_ == Kind::stroll || kind_ == Kind::crowd; }
  Text position(Point point) const;
  Text time() { return thousandths(dice_.between(0, duration_ms_ / 25) * 25); }
  Point spot();
  Point nudge(std::int64_t reach);
  Point next_spot(Point from, std::int64_t span_ms);
  std::int64_t next_facing(std::int64_t from);
  Text path(Point at, std::int64_t facing);
  Text spans();
  Text head() { return thousandths(next_facing(0)); }
  Text light() { return dice_.pick({"0", "0.1", "0.3", "0.777777777", "1"}); }
  Text team() { return dice_.pick({"npc", "watch", "town", "player"}); }
  Text actor(const Text& name);
  Text box();
  Entries box_motion(Point corner);
  Text volume();
  Text cue();
  Text level();
  Text noise();
  Text noise_above_a_link() const;
  Text damage();
  template <class Make>
  std::vector<Text> several(std::int64_t most, Make make);

  Kind kind_;
  Dice dice_;
  Dice motion_dice_;
  Dice door_dice_;
  std::int64_t tick_rate_ = 0;
  std::int64_t duration_ms_ = 0;
  std::int64_t half_width_ = 0;  // In metres.
  bool may_jump_ = true;         // A jump renews neighbour lists, and so could hide a stale one.
  bool may_conceal_ = true;      // No verdict sleeps in a level with smoke or hiding.
  Point origin_;
  std::vector<Text> names_;
  std::vector<Text> observers_;
  std::vector<Text> stooping_;  // Those with stances of their own.
  std::int64_t cues_ = 0;
};

ScenarioGenerator::ScenarioGenerator(Kind kind, std::uint64_t seed, std::uint64_t order)
    : kind_(kind),
      dice_(seed * 8 + static_cast<std::uint64_t>(kind), order),
      motion_dice_(~(seed * 8 + static_cast<std::uint64_t>(kind)), order),
      door_dice_(seed + (std::uint64_t{1} << 40), 0) {
  if (kind == Kind::crowd || kind == Kind::relay) {
    tick_rate_ = dice_.among<std::int64_t>({10, 20, 30});
    half_width_ = dice_.among<std::int64_t>({20, 40, 80});
    for (std::int64_t left = kind == Kind::crowd ? dice_.between(60, 160) : 12; left > 0; --left) {
      names_.push_back("n" + std::to_string(left));
    }
  } else {
    tick_rate_ = dice_.among<std::int64_t>({1, 7, 10, 20, 20, 30, 59, 60, 144, 1000});
    half_width_ = dice_.among<std::int64_t>({3, 5, 9});
    names_ = dice_.permutation({"ann", "Bob", "cy", "g10", "g2", "zo\xc3\xab", "zoo", "eli"});
    names_.resize(static_cast<std::size_t>(dice_.between(3, 8)));
  }
  if (kind == Kind::stroll) {
    tick_rate_ = dice_.among<std::int64_t>({7, 10, 20});
    half_width_ *= 2;
  }
  if (walks()) may_jump_ = seed % 2 == 0;
  may_conceal_ = seed % 2 == 0;
  const std::int64_t ticks = dice_.between(40, kind == Kind::crowd ? 100 : 160);
  duration_ms_ = std::min<std::int64_t>(20'000, ticks * thousand / tick_rate_);
  if (kind != Kind::keep && dice_.one_in(3)) {
    origin_ = {dice_.between(-99'000, 99'000) * million, dice_.between(-99, 99) * billion,
               dice_.among<std::int64_t>({-99'700'000'001, 99'700'000'500})};
  }
}

Text ScenarioGenerator::position(Point point) const {
  const Point at = origin_ + point;
  return list(
      {decimal_text(at.x, 6), at.y == 0 ? "" : decimal_text(at.y, 6), decimal_text(at.z, 6)});
}

Point ScenarioGenerator::nudge(std::int64_t reach) {
  return {dice_.between(-reach, reach), dice_.one_in(4) ? dice_.between(-reach, reach) / 4 : 0,
          dice_.between(-reach, reach)};
}

Point ScenarioGenerator::spot() {
  if (kind_ == Kind::relay)
    return {dice_.between(-16, 16) * million, 0, dice_.between(-1, 1) * million};
  if (kind_ == Kind::keep) {
    return {dice_.between(0, 52) * 500'000, dice_.among<std::int64_t>({0, 0, 0, 4}) * million,
            dice_.between(0, 32) * 500'000};
  }
  const Point whole{dice_.between(-half_width_, half_width_) * million,
                    dice_.among<std::int64_t>({0, 0, 0, 0, 0, 1, 3}) * million,
                    dice_.between(-half_width_, half_width_) * million};
  if (walks()) return whole + nudge(500'000);
  return kind_ == Kind::creep ? whole + nudge(1500) : whole;
}

Point ScenarioGenerator::next_spot(Point from, std::int64_t span_ms) {
  if (dice_.one_in(6)) return from;
  if (kind_ == Kind::creep) return from + nudge(dice_.among<std::int64_t>({3, 2000, 4000, 50'000}));
  if (walks()) return from + nudge(span_ms * dice_.among<std::int64_t>({20, 1500, 4000}));
  if (dice_.one_in(2)) return spot();
  // Exactly the speeds at which gates open and shut.
  return from + Point{.x = span_ms * dice_.among<std::int64_t>({-2000, -1000, 500, 1000, 1500})};
}

std::int64_t ScenarioGenerator::next_facing(std::int64_t from) {
  if (kind_ == Kind::creep) return from + dice_.between(-30, 30);
  if (!walks()) return dice_.between(-8, 8) * 45'000;
  const auto turn = dice_.among<std::int64_t>({500, 20'000, 200'000});
  return from + dice_.between(-turn, turn);
}

Text ScenarioGenerator::path(Point at, std::int64_t facing) {
  std::vector<Text> keyframes;
  for (std::int64_t time_ms = 0; time_ms < duration_ms_;) {
    const std::int64_t span_ms = dice_.between(1, duration_ms_ / 50 + 1) * 25;
    time_ms += span_ms;
    const bool jumps = may_jump_ && dice_.one_in(kind_ == Kind::lattice ? 3 : 10);
    const bool turns = dice_.one_in(2);
    const bool moves = !turns || !dice_.one_in(3);
    if (moves) at = jumps ? spot() : next_spot(at, span_ms);
    if (turns) facing = next_facing(facing);
    Text place = position(at);
    if (kind_ == Kind::lattice && dice_.one_in(6)) {
      place = mapping({{"from", names_.front()},
                       {"bearing", dice_.pick({"0", "30", "-45", "45.001", "55", "90", "180"})},
                       {"distance", dice_.pick({"0", "0.6", "5", "5.001", "10"})}});
    }
    keyframes.push_back(mapping({{"t", thousandths(time_ms)},
                                 {"at", moves ? place : ""},
                                 {"facing", turns ? thousandths(facing) : ""},
                                 {"pitch", dice_.once_in(8, dice_.pick({"0", "-45", "20", "90"}))},
                                 {"head", dice_.uses("head") ? dice_.once_in(4, head()) : ""},
                                 {"jump", jumps ? "true" : ""}}));
  }
  return list(keyframes);
}

Text ScenarioGenerator::spans() {
  const std::int64_t from = dice_.one_in(4) ? 0 : dice_.between(0, duration_ms_);
  const std::int64_t to =
      from + dice_.between(1, duration_ms_ / dice_.among<std::int64_t>({2, 20}));
  const Text again = thousandths(to + dice_.between(1, duration_ms_ / 4));
  return list(
      {list({thousandths(from), thousandths(to)}), dice_.once_in(2, list({again, "never"}))});
}

Text ScenarioGenerator::actor(const Text& name) {
  const bool observes = observers_.empty() || dice_.between(1, 5) <= (kind_ == Kind::crowd ? 2 : 4);
  if (observes) observers_.push_back(name);
  const Point at = spot();
  const std::int64_t facing = dice_.between(0, 7) * 45'000;
  const Entries who{{"archetype", observes ? dice_.pick({"a", "a", "b", "c"}) : ""},
                    {"team", dice_.once_in(4, team())}};
  const Text body = dice_.once_in(2, random_body(dice_));
  const Entries plain = who + Entries{{"body", body},
                                      {"at", position(at)},
                                      {"facing", thousandths(facing)},
                                      {"pitch", dice_.once_in(8, dice_.pick({"-30", "10"}))},
                                      {"path", dice_.one_in(6) ? "" : path(at, facing)}};
  if (!body.empty()) stooping_.push_back(name);
  return mapping(
      plain + dice_.those_used(
                  {{"kind", observes ? "" : dice_.pick({"", "", "", "object", "object", "sound"})},
                   {"head", dice_.once_in(5, head())},
                   {"stance", body.empty() ? "" : dice_.once_in(3, "crouch")},
                   {"light", dice_.once_in(3, light())},
                   {"present", dice_.once_in(8, spans())},
                   {"disabled", observes ? dice_.once_in(5, spans()) : ""}}));
}

Text ScenarioGenerator::box() {
  Point low = spot();
  low = {low.x / million * million, 0, low.z / million * million};
  const std::int64_t scale = walks() ? 3 : 1;
  const Point size{dice_.among<std::int64_t>({1, 10, 10, 30}) * 100'000 * scale,
                   dice_.among<std::int64_t>({10, 17, 30, 30}) * 100'000,
                   dice_.among<std::int64_t>({1, 10, 20, 40}) * 100'000 * scale};
  const std::int64_t shuts = dice_.between(0, duration_ms_ / 50) * 25;
  const std::int64_t opens = shuts + dice_.between(1, duration_ms_ / 100 + 1) * 25;
  const Text present = list({list({thousandths(shuts), thousandths(opens)}),
                             dice_.once_in(2, list({thousandths(opens * 2), "60"}))});
  const Text muffle =
      dice_.uses("muffle") ? dice_.pick({"", "0", "0.5", "0.333333333", "0.9"}) : "";
  return mapping(Entries{{"min", position(low)},
                         {"max", position(low + size)},
                         {"muffle", muffle},
                         {"layer", dice_.pick({"", "", "", "glass", "wood"})},
                         {"present", dice_.once_in(3, present)}} +
                 box_motion(low) + Entries{{"npcs_open", random_opening(door_dice_)}});
}

// On a lattice, whole metres and right angles make lines graze its edges. It often comes back.
Entries ScenarioGenerator::box_motion(Point corner) {
  Dice& dice = motion_dice_;
  if (!dice.uses("path") || dice.one_in(3)) return {};
  const auto angle = [&] {
    return thousandths(dice.one_in(2) ? dice.between(-8, 8) * 45'000
                                      : dice.between(-200'000, 200'000));
  };
  const auto offset = [&] {
    const std::int64_t step = dice.among<std::int64_t>({0, 1, 700, 1000, 1000});
    return list({thousandths(dice.between(-5, 5) * step), thousandths(dice.between(-2, 1) * step),
                 thousandths(dice.between(-5, 5) * step)});
  };
  const Text turn = dice.once_in(3, angle());
  std::vector<Text> keyframes;
  for (std::int64_t time_ms = dice.between(0, 3) * 25; time_ms < duration_ms_;
       time_ms += dice.between(1, duration_ms_ / 75 + 1) * 25) {
    const std::int64_t choice = dice.between(1, 4);
    Entries keyframe{{"t", thousandths(time_ms)}, {"jump", dice.once_in(4, "true")}};
    if (choice != 1) keyframe.emplace_back("at", choice == 4 ? "[0, 0]" : offset());
    if (choice != 2)
      keyframe.emplace_back("turn", choice < 4 ? angle() : turn.empty() ? "0" : turn);
    keyframes.push_back(mapping(keyframe));
  }
  return {{"turn", turn},
          {"hinge", dice.once_in(2, position(corner))},
          {"path", keyframes.empty() ? "" : list(keyframes)}};
}

Text ScenarioGenerator::volume() {
  const Text kind = may_conceal_ ? dice_.pick({"light", "smoke", "hiding"}) : "light";
  const bool shines = kind == "light";
  const Point centre = spot();
  const Point middle{centre.x / million * million, 0, centre.z / million * million};
  const std::int64_t most = kind_ == Kind::crowd ? 12 : 4;
  const Point half{dice_.between(1, most) * million, 0, dice_.between(1, most) * million};
  const Point top{0, dice_.among<std::int64_t>({10, 17, 50}) * 100'000, 0};
  const Text density = dice_.pick({"", "0", "0.05", "0.1", "0.25", "0.333333333", "1000"});
  return mapping({{"kind", kind},
                  {"density", kind == "smoke" ? density : ""},
                  {"see_out", shines ? "" : dice_.once_in(3, "true")},
                  {"stops_touch", kind == "hiding" ? dice_.once_in(2, "true") : ""},
                  {"min", position(middle - half)},
                  {"max", position(middle + half + top)},
                  {"light", shines ? light() : ""},
                  {"reveal", shines ? "" : dice_.pick({"", "", "2", "5"})},
                  {"layer", shines ? "" : dice_.once_in(4, "glass")},
                  {"present", dice_.once_in(3, spans())}});
}

Text ScenarioGenerator::cue() {
  // No two are at one time, where they might contradict each other, but many share a tick.
  const std::int64_t time_ms = dice_.between(0, (duration_ms_ - 1) / 50) * 50;
  const Entries when{{"t", decimal_text(time_ms * million + ++cues_, 9)}};
  const std::int64_t choice = dice_.between(1, 10);
  if (choice <= 4 && !stooping_.empty()) {
    return mapping(when + Entries{{"actor", dice_.pick_from(stooping_)},
                                  {"stance", dice_.pick({"stand", "crouch", "prone"})}});
  }
  if (choice <= 5)
    return mapping(when + Entries{{"actor", dice_.pick_from(names_)}, {"light", light()}});
  if (choice == 6)
    return mapping(when + Entries{{"actor", dice_.pick_from(names_)}, {"team", team()}});
  if (choice == 7) {
    return mapping(when + Entries{{"teams", list({"npc", team()})},
                                  {"is", dice_.pick({"friendly", "neutral", "hostile"})}});
  }
  const Text actor = dice_.pick_from(observers_);
  const Text target = dice_.pick_from(names_);
  return mapping(when +
                 Entries{{"actor", actor},
                         {"forget", choice == 8 || target == actor ? "all" : list({target})}});
}

Text ScenarioGenerator::level() {
  Entries boxes;
  for (std::int64_t left = kind_ == Kind::crowd ? 15 : dice_.between(0, 5); left > 0; --left) {
    boxes.emplace_back("box" + std::to_string(left), box());
  }
  if (kind_ == Kind::keep) boxes = boxes + random_doorways(door_dice_);
  Entries volumes;
  for (std::int64_t left = kind_ == Kind::crowd ? 10 : dice_.between(0, 4); left > 0; --left) {
    volumes.emplace_back("volume" + std::to_string(left), volume());
  }
  return mapping({{"mesh", kind_ == Kind::keep ? "../levels/keep.obj" : ""},
                  {"navmesh", kind_ == Kind::keep ? "../levels/keep.navmesh" : ""},
                  {"check_navmesh", kind_ == Kind::keep ? "false" : ""},
                  {"links", kind_ == Kind::keep ? mapping(random_links(door_dice_)) : ""},
                  {"boxes", mapping(dice_.in_any_order(boxes))},
                  {"volumes", dice_.uses("volumes") ? mapping(dice_.in_any_order(volumes)) : ""}});
}

Text ScenarioGenerator::noise() {
  const std::int64_t first = dice_.between(0, duration_ms_);
  const bool repeats = dice_.one_in(2);
  const std::int64_t every = dice_.between(duration_ms_ / 100 + 1, duration_ms_ / 4);
  const std::int64_t until = std::min(duration_ms_, first + every * dice_.between(0, 8));
  const bool thrown = dice_.one_in(5);
  return mapping({{"t", dice_.one_in(3) ? "0" : thousandths(first)},
                  {"source", thrown ? "" : dice_.pick_from(names_)},
                  {"kind", dice_.pick({"", "", "shot", "step", "cough"})},
                  {"loudness", dice_.pick({"", "", "0.5", "2", "1.25"})},
                  {"at", dice_.once_in(thrown ? 1 : 3, position(spot()))},
                  {"every", repeats ? thousandths(every) : ""},
                  {"until", repeats ? dice_.once_in(2, thousandths(until)) : ""}});
}

// Few other noises are loud enough, and on the right storey, to come by a link.
Text ScenarioGenerator::noise_above_a_link() const {
  if (kind_ != Kind::keep) return "";
  return mapping({{"t", "0"}, {"at", "[13, 4, 10]"}, {"loudness", "4"}});
}

Text ScenarioGenerator::damage() {
  const std::vector<Text> names = dice_.permutation(names_);
  const Entries hit{{"t", time()}, {"source", names[0]}, {"victim", names[1]}};
  const Entries hidden{{"hidden", dice_.pick({"", "true"})}};
  return joined({mapping(hit + hidden), dice_.once_in(4, mapping(hit))});
}

template <class Make>
std::vector<Text> ScenarioGenerator::several(std::int64_t most, Make make) {
  std::vector<Text> items(static_cast<std::size_t>(dice_.between(0, most)));
  std::ranges::generate(items, make);
  return dice_.in_any_order(items);
}

Text ScenarioGenerator::scenario() {
  std::vector<Text> actors;
  actors.reserve(names_.size());
  for (const Text& name : names_) {
    actors.push_back("\n  " + name + ": " + actor(name));
  }
  Text actor_lines;
  for (const Text& line : dice_.in_any_order(actors)) actor_lines += line;

  Entries parts{
      {"policy", random_policy(dice_, tick_rate_, kind_)},
      {"duration", thousandths(duration_ms_)},
      {"level", level()},
      {"actors", actor_lines},
      {"noises",
       list({joined(several(std::ssize(names_), [&] { return noise(); })), noise_above_a_link()})},
      {"damage", list(several(std::ssize(names_) / 2, [&] { return damage(); }))},
      {"seed", dice_.pick({"0", "7", "4294967295"})},
      {"unmatched",
       "[default, glass, wood, smoke, hiding, npc, watch, town, player, radio, crouch, prone, "
       "shot, step, cough]"},
  };
  if (dice_.uses("script")) {
    parts.emplace_back("script", list(several(std::ssize(names_) * 2, [&] { return cue(); })));
  }
  Text text;
  for (const auto& [key, value] : parts) text.append(key).append(": ").append(value).append("\n");
  return text;
}

}  // namespace

std::string random_scenario(Kind kind, std::uint64_t seed, std::uint64_t order) {
  return ScenarioGenerator(kind, seed, order).scenario();
}

}  // namespace sightline::generated
