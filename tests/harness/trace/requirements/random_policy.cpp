#include <fmt/format.h>

#include <map>

#include "random_play.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

using KeyTexts = std::map<std::string, std::string>;

std::string flow_map(const KeyTexts& keys) {
  std::vector<std::string> entries;
  entries.reserve(keys.size());
  for (const auto& [key, value] : keys) entries.push_back(fmt::format("{}: {}", key, value));
  return '{' + join_words(entries) + '}';
}

// Each draw is a statement of its own or an item of a braced list, so that their order is fixed.
class PolicyDraw {
 public:
  explicit PolicyDraw(Random& random) : random_(random), is_rich_(random.one_in(2)) {}

  std::string policy() {
    const std::int64_t count = random_.between(1, 3);
    const KeyTexts first_sight = sight();
    const KeyTexts first = archetype(first_sight);
    KeyTexts all;
    for (std::int64_t index = 0; index < count; ++index) {
      // Mostly like the first, or no promise would hold across a swap.
      KeyTexts keys = first;
      const std::int64_t likeness = random_.between(1, 4);
      for (const auto& [key, value] : index > 0 ? archetype(sight()) : KeyTexts{}) {
        if (random_.one_in(likeness)) keys[key] = value;
      }
      if (index > 0 && random_.one_in(2)) keys["sight"] = sight_like(first_sight);
      if (index > 0 && random_.one_in(4)) keys["listens"] = "[]";
      if (count > 1) keys["behavior"] = behavior(count);
      all[fmt::format("kind{}", index)] = flow_map(keys);
    }
    return fmt::format(
        "{{tick_rate: 10, attitudes: [{{teams: [npc, town], is: {}}}], archetypes: {}}}",
        pick({"friendly", "neutral"}), flow_map(all));
  }

 private:
  std::string number(std::int64_t low, std::int64_t high) {
    return std::to_string(random_.between(low, high));
  }
  std::string ticks(std::int64_t low, std::int64_t high) {
    return std::to_string(100 * random_.between(low, high)) + "ms";
  }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[static_cast<std::size_t>(random_.between(0, std::ssize(choices) - 1))];
  }
  bool sometimes(std::int64_t tries = 4) { return is_rich_ && random_.one_in(tries); }
  std::string threshold() { return random_.one_in(2) ? "100" : number(0, 100); }
  std::string when() {
    return pick({"[unknown, forgotten, suspicious]", "[suspicious, lost, detected]", "[detected]",
                 "[unknown, forgotten, suspicious, detected]", "[lost]"});
  }
  std::string curve(const std::string& place, const std::string& low, const std::string& high) {
    const std::vector<std::string> factors{"0", "0.5", "1", "1", "2", "3"};
    const std::string first = flow_map({{place, low}, {"factor", pick(factors)}});
    return '[' + first + ", " + flow_map({{place, high}, {"factor", pick(factors)}}) + ']';
  }

  KeyTexts sight() {
    const std::int64_t range = random_.between(3, 9);
    const std::int64_t fov = random_.between(30, 120);
    KeyTexts keys{{"range", std::to_string(range)},
                  {"fov", std::to_string(fov)},
                  {"interval", ticks(1, 3)},
                  {"gain", random_.one_in(8) ? "instant" : number(100, 600)}};
    if (random_.one_in(2)) keys["lose_range"] = number(range, 11);
    if (random_.one_in(4)) keys["lose_fov"] = number(fov, 180);
    if (random_.one_in(3)) keys["lose_while"] = "seen";
    if (sometimes(2)) keys["gain_by_distance"] = curve("distance", number(1, 4), "7");
    if (sometimes()) keys["gain_by_angle"] = curve("angle", "0", "30");
    if (sometimes()) keys["gain_by_speed"] = curve("speed", "0", "1");
    if (sometimes()) keys["gain_by_light"] = curve("light", "0", "1");
    if (sometimes()) keys["by_stance"] = pick({"{crouch: {factor: 0.5}}", "{stand: {factor: 2}}"});
    if (sometimes(3)) keys["when"] = when();
    if (sometimes(6)) keys["min_range"] = "3";
    if (sometimes(6)) keys.insert({{"min_speed", "1"}, {"lose_speed", pick({"0", "0.5"})}});
    if (sometimes(6)) keys["ignores"] = "[smoke]";
    if (sometimes(4)) keys["blocked_by"] = "[hostile]";
    if (sometimes(6)) keys["min_points"] = "2";
    if (sometimes(8)) keys["vertical_fov"] = number(20, 90);
    if (sometimes(4)) {
      keys.insert({{"apex_behind", pick({"1", "3"})}, {"range_from", pick({"eye", "apex"})}});
    }
    return keys;
  }

  // It could take over the other's verdicts, or just fail to.
  std::string sight_like(KeyTexts keys) {
    keys["gain"] = number(100, 900);
    if (random_.one_in(2)) {
      keys["range"] = "3";
      keys["lose_while"] = "seen";
    } else {
      keys["range"] = "11";
    }
    keys["lose_range"] = "11";
    return flow_map({{random_.one_in(3) ? "renamed" : "a", flow_map(keys)}});
  }

  std::string hearing() {
    KeyTexts ring{{"range", number(2, 9)}, {"amount", number(0, 60)}};
    if (random_.one_in(4)) ring["acquires"] = "true";
    if (sometimes()) ring["when"] = when();
    if (sometimes()) ring["kinds"] = "[step]";
    return flow_map({{"rings", '[' + flow_map(ring) + ']'}, {"cap", number(0, 100)}});
  }

  KeyTexts archetype(const KeyTexts& first_sight) {
    KeyTexts sights{{"a", flow_map(first_sight)}};
    if (random_.one_in(2)) sights["b"] = flow_map(sight());
    KeyTexts keys{
        {"sight", flow_map(sights)},
        {"meter", flow_map({{"suspicious", number(0, 40)},
                            {"decay", random_.one_in(8) ? "instant" : number(50, 400)},
                            {"decay_delay", ticks(0, 3)}})},
        {"acquire",
         flow_map({{"threshold", threshold()}, {"delay", ticks(0, 3)}, {"samples", number(1, 2)}})},
        {"reacquire",
         flow_map({{"threshold", threshold()}, {"delay", ticks(0, 2)}, {"samples", number(1, 2)}})},
        {"release", flow_map({{"threshold", threshold()}, {"delay", ticks(0, 6)}})},
        {"memory", flow_map({{"suspicious", ticks(1, 20)}, {"lost", ticks(1, 10)}})},
        {"alerts", flow_map({{"range", number(2, 4)},
                             {"expiry", ticks(3, 25)},
                             {"delay", ticks(0, 3)},
                             {"repeat", ticks(1, 9)},
                             {"hops", number(1, 3)},
                             {"windup", sometimes(2) ? ticks(0, 5) : "0"},
                             {"from", sometimes(2) ? "suspicious" : "detected"},
                             {"channel", sometimes() ? "radio" : "default"}})},
        {"team", random_.one_in(5) ? "town" : "npc"},
        {"detects", sometimes(10) ? pick({"[]", "[hostile, neutral]"}) : "[hostile]"},
        {"touch", sometimes() ? "true" : "false"}};
    if (sometimes(2)) keys["notices_disabled"] = "[friendly]";
    if (random_.one_in(2)) keys["hearing"] = hearing();
    if (sometimes()) keys["listens"] = pick({"[]", "[default, radio]", "[radio]"});
    return keys;
  }

  std::string behavior(std::int64_t count) {
    std::vector<std::string> triggers;
    for (std::int64_t left = random_.one_in(4) ? 0 : random_.between(1, 2); left > 0; --left) {
      const std::string condition =
          pick({"{state: suspicious}", "{state: detected}", "{state: lost}", "{meter: 50}",
                "{sees: false}", "{world_tags: {any: [odd]}}", "{world_tags: {none: [odd]}}"});
      triggers.push_back(fmt::format("{{when: {}, effects: {{become: kind{}}}}}", condition,
                                     number(0, count - 1)));
    }
    return fmt::format("{{tags: [odd], triggers: [{}]}}", join_words(triggers));
  }

  Random& random_;
  bool is_rich_;
};

}  // namespace

std::string random_policy_text(Random& random) {
  return PolicyDraw(random).policy();
}

PromiseBounds random_bounds(Random& random) {
  PromiseBounds bounds;
  if (random.one_in(3)) bounds.loudness = factor_one * 2;
  if (random.one_in(2)) bounds.relay_speed = {5 * million};
  if (random.one_in(3)) bounds.least_meter = points(random.between(0, 100));
  bounds.any_team = random.one_in(4);
  bounds.any_archetype = random.one_in(6);
  return bounds;
}

}  // namespace sightline
