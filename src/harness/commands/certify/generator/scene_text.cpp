#include "harness/commands/certify/generator/scene_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <span>

#include "harness/commands/certify/generator/alertness.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_certify {
namespace {

std::string length(std::int64_t micrometres) {
  return decimal_text(micrometres, 6);
}

std::string thousandths(std::int64_t count) {
  return decimal_text(count, 3);
}

std::string time(Nanoseconds value) {
  return decimal_text(value.count, 9) + 's';
}

std::string position(Point point) {
  if (point.y == 0) return fmt::format("[{}, {}]", length(point.x), length(point.z));
  return fmt::format("[{}, {}, {}]", length(point.x), length(point.y), length(point.z));
}

// In quotes, unless it has only letters and the punctuation that is `harmless` where it stands.
std::string scalar(const std::string& text, std::string_view harmless = "_-./") {
  const auto is_letter = [](char letter) { return (letter | ' ') >= 'a' && (letter | ' ') <= 'z'; };
  const auto is_plain = [&](char letter) {
    return is_letter(letter) || (letter >= '0' && letter <= '9') ||
           harmless.find(letter) != std::string_view::npos;
  };
  if (!text.empty() && (is_letter(text[0]) || text.starts_with("../")) &&
      std::all_of(text.begin(), text.end(), is_plain) && text != "null" && text != "Null" &&
      text != "NULL") {
    return text;
  }
  std::string quoted = "'";
  for (const char letter : text) quoted.append(letter == '\'' ? 2 : 1, letter);
  return quoted + '\'';
}

class Writer {
 public:
  Writer(const Scene& scene, TickRate rate) : scene_(scene), rate_(rate) {}

  std::string name(const std::string& text);
  std::string level();
  std::string actors();
  std::string happenings();
  // Comes last, when every name is known.
  std::string cases() const;

 private:
  std::string place(const Spot& spot) const;
  std::vector<std::string> body_keys(const Player& player);
  std::vector<std::string> traits(const Player& player);

  const Scene& scene_;
  TickRate rate_;
  // Names that would be read as variables. Each case gives them themselves as their value.
  std::set<std::string> like_variables_;
};

std::string Writer::name(const std::string& text) {
  if (text.size() > 1 && text[0] == '$') like_variables_.insert(text);
  return scalar(text);
}

std::string Writer::place(const Spot& spot) const {
  if (scene_.facings.empty()) return position(scene_.locate(spot, {}));
  const std::int64_t half_turn = spot.distance.count < 0 ? 180'000 : 0;
  return fmt::format("{{from: {}, bearing: {}, distance: {}}}", scene_.players.front().name,
                     thousandths(spot.bearing.count + half_turn),
                     length(std::abs(spot.distance.count)));
}

std::string Writer::level() {
  const bool has_navmesh = scene_.needs_navmesh();
  if (scene_.walls.empty() && scene_.smoke.empty() && !has_navmesh) return {};
  std::string text = scene_.smoke.empty() ? "level:\n" : "level:\n  volumes:\n";
  for (const Wall& cloud : scene_.smoke) {
    text += fmt::format("    {}: {{kind: smoke, min: {}, max: {}, layer: {}}}\n", cloud.name,
                        position(cloud.min), position(cloud.max), name(cloud.layer));
  }
  if (!scene_.walls.empty() || has_navmesh) text += "  boxes:\n";
  const auto write = [&](const Wall& wall, std::string_view rest) {
    text += fmt::format(
        "    {}: {{min: {}, max: {}{}{}{}}}\n", wall.name, position(wall.min), position(wall.max),
        wall.layer == "default" ? "" : ", layer: " + name(wall.layer),
        wall.muffle == factor_one ? "" : ", muffle: " + decimal_text(wall.muffle.count, 9), rest);
  };
  // A bake leaves out boxes that have `present`, so the navmesh stays one open floor.
  for (const Wall& wall : scene_.walls) write(wall, has_navmesh ? ", present: [[0s, never]]" : "");
  if (!has_navmesh) return text;
  const Wall floor = scene_.floor();
  write(floor, "");
  const std::int64_t cell = std::min(floor.max.x / 32, metres(10).count);
  return text + fmt::format(
                    "  navmesh: {{cell_size: {}, tile_size: {}, agent_radius: 0, "
                    "edge_max_length: 0, detail_sample_distance: 0}}\n",
                    length(cell), length(cell * 64));
}

std::vector<std::string> Writer::body_keys(const Player& player) {
  std::vector<std::string> keys;
  if (!player.points.empty()) {
    std::vector<std::string> heights(player.points.size());
    std::transform(player.points.begin(), player.points.end(), heights.begin(),
                   [](const BodyPoint& point) { return length(point.up.count); });
    keys.push_back(fmt::format("points: [{}]", join_words(heights)));
  }
  const Body own = player.archetype != nullptr ? player.archetype->body : Body{};
  if (own.find_stance(player.stance)) return keys;
  keys.push_back(fmt::format("stances: {{{}: {{eye: {}{}}}}}", name(player.stance),
                             length(own.eye.count), keys.empty() ? "" : ", " + keys.front()));
  return keys;
}

std::vector<std::string> Writer::traits(const Player& player) {
  std::vector<std::string> keys;
  const Archetype* archetype = player.archetype;
  if (archetype != nullptr) keys.push_back("archetype: " + name(archetype->name));
  if (player.team != (archetype != nullptr ? archetype->team : ActorSpec{}.team)) {
    keys.push_back("team: " + name(player.team));
  }
  if (const std::vector<std::string> body = body_keys(player); !body.empty()) {
    keys.push_back(fmt::format("body: {{{}}}", join_words(body)));
  }
  if (player.stance != standing_stance) keys.push_back("stance: " + name(player.stance));
  if (player.light != factor_one) keys.push_back("light: " + decimal_text(player.light.count, 9));
  if (player.disabled_from != never_ticks) {
    keys.push_back(fmt::format("disabled: [[{}, never]]",
                               time(millisecond_before(player.disabled_from, rate_))));
  }
  const bool is_first = &player == &scene_.players.front();
  keys.push_back("at: " + (is_first ? position({}) : place(player.path.front().spot)));
  if (is_first && !scene_.facings.empty()) {
    keys.emplace_back("facing: $facing");
  } else if (player.facing.count != 0) {
    keys.push_back("facing: " + thousandths(player.facing.count));
  }
  if (player.pitch.count != 0) keys.push_back("pitch: " + thousandths(player.pitch.count));
  return keys;
}

std::string Writer::actors() {
  std::string text = "actors:\n";
  for (const Player& player : scene_.players) {
    const std::vector<std::string> keys = traits(player);
    if (player.path.size() == 1) {
      text += fmt::format("  {}: {{{}}}\n", player.name, join_words(keys));
      continue;
    }
    text += fmt::format("  {}:\n", player.name);
    for (const std::string& key : keys) text += fmt::format("    {}\n", key);
    text += "    path:\n";
    for (const Waypoint& waypoint : std::span(player.path).subspan(1)) {
      text += fmt::format("      - {{t: {}, at: {}{}}}\n", time(player.time_of(waypoint, rate_)),
                          place(waypoint.spot), waypoint.jump ? ", jump: true" : "");
    }
  }
  return text;
}

std::string Writer::happenings() {
  std::string text = scene_.noises.empty() ? "" : "noises:\n";
  for (const SceneNoise& noise : scene_.noises) {
    const Nanoseconds last = rate_.time(noise.tick);
    const std::string when =
        noise.count == 1 ? time(millisecond_before(noise.tick, rate_))
                         : fmt::format("{}, every: 0.000001ms, until: {}",
                                       time(last - Nanoseconds{noise.count - 1}), time(last));
    const std::int64_t loudness = noise.loudness.count;
    text += fmt::format("  - {{t: {}, source: {}, at: {}{}{}}}\n", when, noise.source,
                        position(noise.at),
                        loudness == billion ? "" : ", loudness: " + decimal_text(loudness, 9),
                        noise.kind.empty() ? "" : ", kind: " + name(noise.kind));
  }
  if (!scene_.blows.empty()) text += "damage:\n";
  for (const PendingHit& blow : scene_.blows) {
    text += fmt::format("  - {{t: {}, source: {}, victim: {}{}}}\n",
                        time(millisecond_before(blow.tick, rate_)), blow.source, blow.victim,
                        blow.hidden ? ", hidden: true" : "");
  }
  return text;
}

std::string Writer::cases() const {
  std::vector<std::string> values;
  values.reserve(like_variables_.size());
  for (const std::string& text : like_variables_) {
    values.push_back(scalar(text.substr(1)) + ": " + scalar(text));
  }
  if (scene_.facings.empty()) {
    return values.empty() ? "" : fmt::format("cases:\n  only: {{{}}}\n", join_words(values));
  }
  std::string text = "cases:\n";
  for (const Millidegrees facing : scene_.facings) {
    text += fmt::format("  facing_{0}: {{facing: {0}{1}{2}}}\n", thousandths(facing.count),
                        values.empty() ? "" : ", ", join_words(values));
  }
  return text;
}

}  // namespace

std::string span_text(Ticks first, Ticks last, TickRate rate) {
  const std::string end = time(millisecond_after(last, rate));
  if (first == last) return "t: " + end;
  return fmt::format("during: [{}, {}]", time(millisecond_before(first, rate)), end);
}

std::vector<std::string> expectations_of(const Scene& scene, const Forecast& forecast,
                                         TickRate rate) {
  const auto observes = [](const Player& player) { return player.archetype != nullptr; };
  const bool has_company = std::count_if(scene.players.begin(), scene.players.end(), observes) > 1;
  std::vector<std::string> lines;
  for (const PairForecast& pair : forecast.pairs) {
    const std::string who =
        (has_company ? "observer: " + pair.observer + ", " : "") + "target: " + pair.target;
    for (const Stretch& stretch : pair.stretches) {
      std::string line = fmt::format(
          "{}, {}, state: {}, visible: {}, meter: [{}, {}]", who,
          span_text(stretch.first, stretch.last, rate), word(stretch.state), stretch.visible,
          thousandths(stretch.low.count), thousandths(stretch.high.count));
      if (has_company) line += fmt::format(", alerted: {}", stretch.alerted);
      if (stretch.last_known) line += ", last_known: " + position(*stretch.last_known);
      lines.push_back(std::move(line));
    }
    if (const Stretch& end = pair.stretches.back();
        scene.pins_meter && end.visible && end.low != end.high) {
      lines.push_back(fmt::format("{0}, {1}, meter: [{2}, {2}]", who,
                                  span_text(end.last, end.last, rate),
                                  thousandths(end.high.count)));
    }
    if (!scene.noises.empty()) lines.push_back(fmt::format("{}, heard: {}", who, pair.heard));
  }
  for (const Reign& reign : forecast.reigns) {
    lines.push_back(fmt::format("observer: {}, {}, primary: {}", scene.players.front().name,
                                span_text(reign.first, reign.last, rate), reign.primary));
  }
  return lines;
}

std::string scene_text(const Scene& scene, const std::vector<std::string>& expectations,
                       TickRate rate, const std::string& policy_path) {
  const Scene whole = with_decoy(scene, rate);
  Writer writer(whole, rate);
  std::string text = fmt::format("description: {}\npolicy: {}\nduration: {}\ngolden: none\n",
                                 scalar(scene.description, "_-./ ,;()"), writer.name(policy_path),
                                 time(millisecond_after(scene.last_tick, rate)));
  if (scene.last_tick > longest_at_every_rate) text += "loop: {fps: hitch}\n";
  if (scene.seed != 0) text += fmt::format("seed: {}\n", scene.seed);
  text += writer.level();
  text += writer.actors();
  text += writer.happenings();
  text += writer.cases() + "expect:\n";
  for (const std::string& line : expectations) text += "  - {" + line + "}\n";
  return text;
}

}  // namespace sightline::inline cmd_certify
