#include "equivalence/random_scenario.hpp"

#include <algorithm>

#include "core/point.hpp"
#include "equivalence/random_policy.hpp"

namespace sightline::generated {
namespace {

class Author {
 public:
  Author(Kind kind, std::uint64_t seed, std::uint64_t order);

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
  Text actor(bool is_first);
  Text box();
  Text level();
  Text noise();
  Text damage();
  template <class Make>
  std::vector<Text> several(std::int64_t most, Make make);

  Kind kind_;
  Dice dice_;
  std::int64_t tick_rate_ = 0;
  std::int64_t duration_ms_ = 0;
  std::int64_t half_width_ = 0;  // In metres.
  bool may_jump_ = true;         // A jump renews neighbour lists, and so could hide a stale one.
  Point origin_;
  std::vector<Text> names_;
};

Author::Author(Kind kind, std::uint64_t seed, std::uint64_t order)
    : kind_(kind), dice_(seed * 8 + static_cast<std::uint64_t>(kind), order) {
  if (kind == Kind::crowd || kind == Kind::relay) {
    tick_rate_ = dice_.among<std::int64_t>({10, 20, 30});
    half_width_ = dice_.among<std::int64_t>({20, 40, 80});
    for (std::int64_t left = kind == Kind::crowd ? dice_.between(100, 200) : 12; left > 0; --left) {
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
  const std::int64_t ticks = dice_.between(40, kind == Kind::crowd ? 100 : 160);
  duration_ms_ = std::min<std::int64_t>(20'000, ticks * thousand / tick_rate_);
  if (kind != Kind::keep && dice_.one_in(3)) {
    origin_ = {dice_.between(-99'000, 99'000) * million, dice_.between(-99, 99) * billion,
               dice_.among<std::int64_t>({-99'700'000'001, 99'700'000'500})};
  }
}

Text Author::position(Point point) const {
  const Point at = origin_ + point;
  return list(
      {decimal_text(at.x, 6), at.y == 0 ? "" : decimal_text(at.y, 6), decimal_text(at.z, 6)});
}

Point Author::nudge(std::int64_t reach) {
  return {dice_.between(-reach, reach), dice_.one_in(4) ? dice_.between(-reach, reach) / 4 : 0,
          dice_.between(-reach, reach)};
}

Point Author::spot() {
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

Point Author::next_spot(Point from, std::int64_t span_ms) {
  if (dice_.one_in(6)) return from;
  if (kind_ == Kind::creep) return from + nudge(dice_.among<std::int64_t>({3, 2000, 4000, 50'000}));
  if (walks()) return from + nudge(span_ms * dice_.among<std::int64_t>({20, 1500, 4000}));
  if (dice_.one_in(2)) return spot();
  // Exactly the speeds at which gates open and shut.
  return from + Point{.x = span_ms * dice_.among<std::int64_t>({-2000, -1000, 500, 1000, 1500})};
}

std::int64_t Author::next_facing(std::int64_t from) {
  if (kind_ == Kind::creep) return from + dice_.between(-30, 30);
  if (!walks()) return dice_.between(-8, 8) * 45'000;
  const auto turn = dice_.among<std::int64_t>({500, 20'000, 200'000});
  return from + dice_.between(-turn, turn);
}

Text Author::path(Point at, std::int64_t facing) {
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
                                 {"jump", jumps ? "true" : ""}}));
  }
  return list(keyframes);
}

Text Author::actor(bool is_first) {
  const bool observes = is_first || dice_.between(1, 5) <= (kind_ == Kind::crowd ? 2 : 4);
  const Point at = spot();
  const std::int64_t facing = dice_.between(0, 7) * 45'000;
  return mapping({{"archetype", observes ? dice_.pick({"a", "a", "b", "c"}) : ""},
                  {"team", dice_.once_in(4, dice_.pick({"npc", "watch", "town", "player"}))},
                  {"body", dice_.once_in(3, random_body(dice_))},
                  {"at", position(at)},
                  {"facing", thousandths(facing)},
                  {"pitch", dice_.once_in(8, dice_.pick({"-30", "10"}))},
                  {"path", dice_.one_in(6) ? "" : path(at, facing)}});
}

Text Author::box() {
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
  return mapping({{"min", position(low)},
                  {"max", position(low + size)},
                  {"layer", dice_.pick({"", "", "", "glass", "wood"})},
                  {"present", dice_.once_in(3, present)}});
}

Text Author::level() {
  Entries boxes;
  for (std::int64_t left = kind_ == Kind::crowd ? 15 : dice_.between(0, 5); left > 0; --left) {
    boxes.emplace_back("box" + std::to_string(left), box());
  }
  return mapping({{"mesh", kind_ == Kind::keep ? "../levels/keep.obj" : ""},
                  {"navmesh", kind_ == Kind::keep ? "../levels/keep.navmesh" : ""},
                  {"boxes", mapping(dice_.in_any_order(boxes))}});
}

Text Author::noise() {
  const std::int64_t first = dice_.between(0, duration_ms_);
  const bool repeats = dice_.one_in(2);
  const std::int64_t every = dice_.between(duration_ms_ / 100 + 1, duration_ms_ / 4);
  const std::int64_t until = std::min(duration_ms_, first + every * dice_.between(0, 8));
  return mapping({{"t", dice_.one_in(3) ? "0" : thousandths(first)},
                  {"source", dice_.pick_from(names_)},
                  {"loudness", dice_.pick({"", "", "0.5", "2", "1.25"})},
                  {"at", dice_.once_in(3, position(spot()))},
                  {"every", repeats ? thousandths(every) : ""},
                  {"until", repeats ? dice_.once_in(2, thousandths(until)) : ""}});
}

Text Author::damage() {
  const std::vector<Text> names = dice_.permutation(names_);
  const Text hit = mapping({{"t", time()}, {"source", names[0]}, {"victim", names[1]}});
  return joined({hit, dice_.once_in(4, hit)});
}

template <class Make>
std::vector<Text> Author::several(std::int64_t most, Make make) {
  std::vector<Text> items(static_cast<std::size_t>(dice_.between(0, most)));
  std::ranges::generate(items, make);
  return dice_.in_any_order(items);
}

Text Author::scenario() {
  std::vector<Text> actors;
  actors.reserve(names_.size());
  for (const Text& name : names_) {
    actors.push_back("\n  " + name + ": " + actor(actors.empty()));
  }
  Text cast;
  for (const Text& line : dice_.in_any_order(actors)) cast += line;

  const Entries parts{
      {"policy", random_policy(dice_, tick_rate_, kind_)},
      {"duration", thousandths(duration_ms_)},
      {"level", level()},
      {"actors", cast},
      {"noises", list(several(std::ssize(names_), [&] { return noise(); }))},
      {"damage", list(several(std::ssize(names_) / 2, [&] { return damage(); }))},
  };
  Text text;
  for (const auto& [key, value] : parts) text.append(key).append(": ").append(value).append("\n");
  return text;
}

}  // namespace

std::string random_scenario(Kind kind, std::uint64_t seed, std::uint64_t order) {
  return Author(kind, seed, order).scenario();
}

}  // namespace sightline::generated
