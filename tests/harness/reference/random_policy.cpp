#include "harness/reference/random_policy.hpp"

namespace sightline::generated {
namespace {

Text short_span(Dice& dice) {
  return dice.pick({"", "", "0", "1ms", "50ms", "0.1", "0.25s", "0.333333333", "0.5", "1.01"});
}

Text ignored_layers(Dice& dice) {
  return dice.pick({"", "", "[glass]", "[wood, glass]", "[default]"});
}

Text random_curve(Dice& dice, const Text& measure, std::initializer_list<const char*> places,
                  std::initializer_list<std::string_view> factors) {
  std::vector<Text> knots;
  for (const char* place : places) {
    const Text knot = mapping({{measure, place}, {"factor", dice.pick(factors)}});
    if (knots.empty() || !dice.one_in(3)) knots.push_back(knot);
  }
  return list(knots);
}

Text random_gain_curve(Dice& dice, const Text& measure, std::initializer_list<const char*> places) {
  return random_curve(dice, measure, places,
                      {"0", "0.000001", "0.333333333", "0.5", "1", "1.7", "1000"});
}

Text random_when(Dice& dice) {
  return dice.pick({"[unknown, forgotten]", "[suspicious, lost, detected]", "[unknown, detected]",
                    "[unknown, suspicious]", "[forgotten, lost]"});
}

Text random_stance_rule(Dice& dice) {
  return mapping({{"factor", dice.pick({"", "0", "0.5", "0.777"})},
                  {"min_points", dice.pick({"", "1", "2", "3", "3"})}});
}

// Many sights get one or two of these keys, or none.
Entries shapes_and_factors(Dice& dice) {
  const auto odds = dice.among<std::int64_t>({3, 6, 15});
  const auto rarely = [&](const Text& text) { return dice.once_in(odds, text); };
  return {
      {"vertical_fov", rarely(dice.pick({"0", "20", "40", "90", "180", "360"}))},
      {"fov_by_distance", rarely(random_curve(dice, "distance", {"1", "3.0005", "5", "12"},
                                              {"0", "0.25", "0.5", "0.666666667", "1", "1"}))},
      {"min_range", rarely(dice.pick({"1", "1.4145", "3"}))},
      {"apex_behind", rarely(dice.pick({"0.000001", "0.35", "1", "4"}))},
      {"range_from", dice.pick({"", "apex"})},
      {"point", rarely(dice.pick({"1", "2", "3"}))},
      {"when", rarely(random_when(dice))},
      {"blocked_by", dice.once_in(2, dice.pick({"[friendly]", "[hostile, neutral]",
                                                "[friendly, neutral, hostile]"}))},
      {"gain_by_distance", rarely(random_gain_curve(dice, "distance", {"1", "3", "5.0005", "11"}))},
      {"gain_by_angle", rarely(random_gain_curve(dice, "angle", {"0", "20.0005", "45", "100"}))},
      {"gain_by_light", dice.once_in(3, random_gain_curve(dice, "light", {"0", "0.3", "1"}))},
      {"gain_by_speed", rarely(random_gain_curve(dice, "speed", {"0", "1", "1.5005", "4"}))},
      {"by_stance",
       dice.once_in(4, mapping({{"crouch", random_stance_rule(dice)},
                                {dice.pick({"prone", "stand"}), random_stance_rule(dice)}}))},
  };
}

Text random_sight(Dice& dice, bool has_navmesh) {
  // Whole ranges and these angles meet the lattice that actors often stand on.
  const auto range = dice.among<std::int64_t>({3000, 5000, 5000, 7071, 10000, 13000, 20000});
  const auto fov = dice.among<std::int64_t>(
      {0, 20000, 60000, 73739, 90000, 90000, 110000, 179999, 180000, 200000, 270000, 360000});
  const std::int64_t wider = std::min<std::int64_t>(360000, fov + dice.between(0, 6) * 15000);
  const bool gated = dice.one_in(4);
  const Entries sight{
      {"range", thousandths(range)},
      {"fov", thousandths(fov)},
      {"lose_range", dice.once_in(2, thousandths(range + dice.between(0, 5) * 1000))},
      {"lose_fov", dice.once_in(2, thousandths(wider))},
      {"lose_while", dice.pick({"", "detected", "seen"})},
      {"interval", short_span(dice)},
      {"los",
       has_navmesh && dice.one_in(2) ? "navmesh" : dice.pick({"", "", "", "collision", "none"})},
      {"ignores", dice.one_in(6) ? "[smoke, hiding]" : ignored_layers(dice)},
      {"min_points", dice.pick({"", "", "2", "3"})},
      {"min_speed", gated ? dice.pick({"1", "1.0005", "1.5", "2"}) : ""},
      {"lose_speed", gated ? dice.pick({"", "0", "0.5", "1"}) : ""},
      {"gain", dice.pick({"", "", "instant", "0", "33.333", "50", "100", "250", "1000"})},
  };
  return mapping(dice.one_in(4) ? sight : sight + dice.those_used(shapes_and_factors(dice)));
}

Text random_sights(Dice& dice, bool has_navmesh) {
  Entries sights;
  for (const Text& name : dice.permutation({"main", "Far", "near"})) {
    if (sights.empty() || dice.one_in(3))
      sights.emplace_back(name, random_sight(dice, has_navmesh));
  }
  return dice.one_in(12) ? "" : mapping(dice.in_any_order(sights));
}

Entries random_ring(Dice& dice, const Text& range) {
  const Entries ring{{"range", range},
                     {"amount", dice.pick({"0", "10", "25", "45.5", "100"})},
                     {"acquires", dice.once_in(5, "true")}};
  return ring +
         dice.those_used({{"kinds", dice.once_in(4, dice.pick({"[shot]", "[step, shot]"}))},
                          {"when", dice.once_in(5, random_when(dice))},
                          {"scatter", dice.once_in(3, dice.pick({"0.000001", "0.5", "3"}))}});
}

Text random_hearing(Dice& dice, bool has_navmesh) {
  Entries hearing = random_ring(dice, dice.pick({"5", "1000cm", "16m"}));
  if (dice.one_in(2)) {
    const std::vector<Text> rings{mapping(hearing), mapping(random_ring(dice, "3")),
                                  mapping(random_ring(dice, "8"))};
    hearing = {{"rings", list(dice.in_any_order(rings))}};
  }
  hearing.insert(hearing.end(),
                 {{"cap", dice.pick({"", "", "0", "50", "75"})},
                  {"propagation", has_navmesh ? dice.pick({"navmesh", "navmesh", "direct"}) : ""},
                  {"muffle", dice.pick({"", "0", "0.5", "0.333"})},
                  {"ignores", ignored_layers(dice)}});
  return mapping(hearing);
}

Text random_acquire(Dice& dice) {
  return mapping({{"threshold", dice.pick({"", "", "0", "25", "50", "99.999"})},
                  {"delay", short_span(dice)},
                  {"samples", dice.pick({"", "", "2", "3"})}});
}

Text random_alerts(Dice& dice) {
  const Entries alerts{{"range", dice.pick({"5", "8", "10", "20"})},
                       {"expiry", dice.pick({"0.1", "0.5", "2.01", "5", "10"})},
                       {"delay", short_span(dice)},
                       {"repeat", dice.pick({"", "never", "0.1", "0.35", "1"})},
                       {"hops", dice.pick({"", "2", "3", "6", "6"})}};
  return mapping(
      alerts +
      dice.those_used({{"channel", dice.once_in(5, "radio")},
                       {"from", dice.once_in(2, "suspicious")},
                       {"windup", short_span(dice)},
                       {"muffle", dice.pick({"", "0", "0", "0.333"})},
                       {"ignores", dice.pick({"", "[default]", "[wood, glass, default]"})}}));
}

Text random_primary(Dice& dice) {
  std::vector<Text> senses = dice.permutation({"damage", "touch", "sight", "hearing", "alert"});
  senses.resize(static_cast<std::size_t>(dice.between(1, 5)));
  return mapping({{"priority", dice.once_in(2, list(senses))},
                  {"hold", short_span(dice)},
                  {"margin", dice.pick({"", "0", "0.0005", "2"})}});
}

Text random_archetype(Dice& dice, Kind kind) {
  const bool has_navmesh = kind == Kind::keep;
  return mapping({
      {"team", dice.pick({"", "", "", "watch"})},
      {"detects", dice.pick({"", "", "", "[hostile, neutral]", "[friendly, neutral, hostile]"})},
      {"notices_disabled",
       dice.uses("notices_disabled") ? dice.pick({"", "[friendly]", "[friendly, neutral]"}) : ""},
      {"body", dice.once_in(2, random_body(dice))},
      {"sight", random_sights(dice, has_navmesh)},
      {"hearing", dice.one_in(3) ? "" : random_hearing(dice, has_navmesh)},
      {"touch", dice.pick({"", "true", "true", "false"})},
      {"meter", mapping({{"suspicious", dice.pick({"", "", "10", "50", "100"})},
                         {"decay", dice.pick({"instant", "0.001", "12.5", "50", "200"})},
                         {"decay_delay", short_span(dice)}})},
      {"acquire", dice.once_in(2, random_acquire(dice))},
      {"reacquire", dice.once_in(2, random_acquire(dice))},
      {"release", mapping({{"threshold", dice.pick({"", "", "0", "50", "90"})},
                           {"delay", dice.one_in(12) ? "never" : short_span(dice)}})},
      {"memory", mapping({{"suspicious", dice.pick({"", "1ms", "0.3", "1", "never"})},
                          {"lost", dice.pick({"", "1ms", "0.3", "0.5", "1.5", "never"})}})},
      {"alerts", kind != Kind::relay && dice.one_in(3) ? "" : random_alerts(dice)},
      {"primary", dice.once_in(2, random_primary(dice))},
      {"listens", dice.uses("listens")
                      ? dice.once_in(3, dice.pick({"[]", "[radio]", "[radio, default]"}))
                      : ""},
  });
}

}  // namespace

Text random_body(Dice& dice) {
  const auto some_points = [&] {
    return dice.pick({"", "[1.7]", "[1.6, 0.9]", "[0, 1, 2]", "[[0.5, 1, -0.5]]",
                      "[[0, 1.3, 0.25], 1.7, [0, 1.3, -0.25]]", "[[2, 1.7, 0], [-2, 1, 0]]"});
  };
  const auto stance = [&](const Text& eye) {
    const Text leaning = list({dice.pick({"0", "0.5", "-3"}), eye, dice.pick({"0.35", "-1", "6"})});
    const bool leans = dice.uses("lean") && dice.one_in(2);
    return mapping({{"eye", leans ? leaning : eye}, {"points", some_points()}});
  };
  return mapping({{"eye", dice.pick({"", "", "1", "1.5", "200cm"})},
                  {"points", some_points()},
                  {"radius", dice.pick({"", "0", "0.5", "1.5"})},
                  {"stances", mapping({{"crouch", stance("1")}, {"prone", stance("0.3")}})}});
}

Text random_policy(Dice& dice, std::int64_t tick_rate, Kind kind) {
  std::vector<Text> attitudes;
  for (const char* teams : {"[npc, watch]", "[town, npc]", "[player, watch]", "[town, town]"}) {
    const Text attitude = dice.pick({"friendly", "friendly", "neutral", "hostile"});
    attitudes.push_back(dice.once_in(2, mapping({{"teams", teams}, {"is", attitude}})));
  }
  const Entries archetypes{{"a", random_archetype(dice, kind)},
                           {"b", random_archetype(dice, kind)},
                           {"c", random_archetype(dice, kind)}};
  return mapping({{"tick_rate", std::to_string(tick_rate)},
                  {"attitudes", list(dice.in_any_order(attitudes))},
                  {"archetypes", mapping(dice.in_any_order(archetypes))}});
}

}  // namespace sightline::generated
