#include "formats/scenario_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "formats/files.hpp"
#include "formats/json_text.hpp"
#include "formats/level_reader.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

using Parts = std::vector<std::string>;

constexpr std::size_t line_width = 100;

std::string flow_map(const Parts& entries) {
  return '{' + join_words(entries) + '}';
}

std::string yaml_point(Point at) {
  const std::string height = at.y == 0 ? "" : decimal_text(at.y, 6) + ", ";
  return fmt::format("[{}, {}{}]", decimal_text(at.x, 6), height, decimal_text(at.z, 6));
}

std::string boxes_text(const Scenario& scenario, const std::vector<Box>& boxes) {
  std::string text;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const Box& box = boxes[index];
    Parts parts{"min: " + yaml_point(box.min), "max: " + yaml_point(box.max)};
    if (box.layer != Box{}.layer) parts.push_back("layer: " + yaml_scalar(box.layer));
    const std::size_t object =
        scenario.level.collision->mesh().objects.size() - boxes.size() + index;
    const auto door = std::find_if(scenario.doors.begin(), scenario.doors.end(),
                                   [&](const Door& one) { return one.object == object; });
    if (door != scenario.doors.end()) {
      if (door->present.empty()) continue;
      Parts spans;
      for (const Door::Span& span : door->present) {
        spans.push_back(fmt::format("[{}, {}]", yaml_time(span.from), yaml_time(span.to)));
      }
      parts.push_back("present: [" + join_words(spans) + ']');
    }
    text += fmt::format("    {}: {}\n", yaml_scalar(box.name), flow_map(parts));
  }
  return text.empty() ? text : "  boxes:\n" + text;
}

std::string level_text(const Scenario& scenario, const Field& level, const fs::path& folder) {
  std::string text;
  for (const Field& entry : level.entries()) {
    if (entry.key() == "boxes") {
      text += boxes_text(scenario, read_level(level).recipe.boxes);
    } else {
      const bool names_a_file = entry.key() == "mesh" || entry.key() == "navmesh";
      text += names_a_file ? file_entry_text(entry, 2, folder) : entry_text(entry, 2);
    }
  }
  return text.empty() ? text : "level:\n" + text;
}

std::string actor_text(const Scenario& scenario, const Actor& actor, const Field& source) {
  Parts own;
  if (actor.spec.archetype) {
    own.push_back("archetype: " +
                  yaml_scalar(scenario.policy->archetypes[*actor.spec.archetype].name));
  }
  for (const std::string key : {"team", "body"}) {
    if (const auto entry = source.find(key)) own.push_back(key + ": " + flow_text(*entry));
  }
  // By time and `jump`, which holds for all that a keyframe states.
  std::map<std::pair<Nanoseconds, bool>, Parts> keyframes;
  const auto add = [&](const auto& keyframe, std::string entry) {
    Parts& parts = keyframe.time.count == 0 ? own : keyframes[{keyframe.time, keyframe.jump}];
    parts.push_back(std::move(entry));
  };
  const auto add_angles = [&](const std::string& key, const auto& channel) {
    for (const auto& keyframe : channel) {
      if (keyframe.time.count == 0 && keyframe.value.count == 0) continue;
      add(keyframe, key + ": " + decimal_text(keyframe.value.count, 3));
    }
  };
  for (const auto& keyframe : actor.motion.position) {
    add(keyframe, "at: " + yaml_point(keyframe.value));
  }
  add_angles("facing", actor.motion.facing);
  add_angles("pitch", actor.motion.pitch);

  std::string text = "  " + yaml_scalar(actor.spec.name) + ':';
  if (keyframes.empty()) return text + ' ' + flow_map(own) + '\n';
  for (const std::string& entry : own) text += "\n    " + entry;
  text += "\n    path:\n";
  for (const auto& [when, parts] : keyframes) {
    text += fmt::format("      - {{t: {}, {}{}}}\n", yaml_time(when.first), join_words(parts),
                        when.second ? ", jump: true" : "");
  }
  return text;
}

std::string happenings_text(const Scenario& scenario) {
  const auto name = [&](ActorId actor) { return yaml_scalar(scenario.name_of(actor)); };
  std::string text = scenario.noises.empty() ? "" : "noises:\n";
  for (const auto& [first, every, until] : scenario.noises) {
    Parts parts{"t: " + yaml_time(first.time), "source: " + name(first.source)};
    if (first.loudness != Noise{}.loudness) {
      parts.push_back("loudness: " + decimal_text(first.loudness.count, 9));
    }
    if (first.at) parts.push_back("at: " + yaml_point(*first.at));
    if (every != never) parts.push_back("every: " + yaml_time(every));
    if (until != never) parts.push_back("until: " + yaml_time(until));
    text += "  - " + flow_map(parts) + '\n';
  }
  if (!scenario.damage.empty()) text += "damage:\n";
  for (const Damage& hit : scenario.damage) {
    text += fmt::format("  - {{t: {}, source: {}, victim: {}}}\n", yaml_time(hit.time),
                        name(hit.source), name(hit.victim));
  }
  return text;
}

std::string loop_text(const Loop& loop) {
  Parts parts;
  if (loop.poses != Loop{}.poses) parts.push_back(fmt::format("poses: {}", word(loop.poses)));
  Parts rates;
  for (const FrameRate rate : loop.rates) rates.push_back(to_string(rate));
  if (loop.rates != Loop{}.rates) parts.push_back("fps: [" + join_words(rates) + ']');
  Parts tolerances;
  for (std::size_t state = 1; state < loop.tolerances.size(); ++state) {
    if (!loop.tolerances[state]) continue;
    tolerances.push_back(
        fmt::format("{}: {}", all_words<State>[state], yaml_time(*loop.tolerances[state])));
  }
  if (!tolerances.empty()) parts.push_back("tolerance: " + flow_map(tolerances));
  return parts.empty() ? "" : "loop: " + flow_map(parts) + '\n';
}

}  // namespace

std::string flow_text(const Field& field) {
  if (field.is_scalar()) return yaml_scalar(field.text());
  Parts parts;
  if (field.is_list()) {
    for (const Field& item : field.items()) parts.push_back(flow_text(item));
    return '[' + join_words(parts) + ']';
  }
  if (!field.is_map()) return "null";
  for (const Field& entry : field.entries()) {
    parts.push_back(yaml_scalar(entry.key()) + ": " + flow_text(entry));
  }
  return flow_map(parts);
}

// On one line if it fits.
std::string entry_text(const Field& entry, std::size_t indent) {
  std::string text = std::string(indent, ' ') + yaml_scalar(entry.key()) + ':';
  const std::string flow = flow_text(entry);
  if (!entry.is_map() || entry.entries().empty() || text.size() + flow.size() < line_width) {
    return text + ' ' + flow + '\n';
  }
  text += '\n';
  for (const Field& inner : entry.entries()) text += entry_text(inner, indent + 2);
  return text;
}

std::string file_entry_text(const Field& entry, std::size_t indent, const fs::path& folder) {
  if (!entry.is_scalar()) return entry_text(entry, indent);
  const fs::path path = fs::proximate(fs::absolute(read_path(entry)), fs::absolute(folder));
  return fmt::format("{:{}}{}: {}\n", "", indent, entry.key(), yaml_scalar(path_text(path)));
}

std::string scenario_yaml(const Scenario& scenario, const Field& source, const fs::path& folder) {
  std::string text = "description: " + yaml_scalar(scenario.description) + '\n';
  text += file_entry_text(source.require("policy"), 0, folder);
  text += fmt::format("duration: {}\ngolden: {}\n", yaml_time(scenario.duration),
                      scenario.golden ? word(*scenario.golden) : "none");
  if (const auto level = source.find("level")) text += level_text(scenario, *level, folder);
  text += "actors:\n";
  for (const Actor& actor : scenario.actors) {
    text += actor_text(scenario, actor, source.require("actors").require(actor.spec.name));
  }
  return text + happenings_text(scenario) + loop_text(scenario.loop);
}

std::string yaml_scalar(std::string_view text) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') ||
           std::string_view("_./+-").find(letter) != std::string_view::npos;
  };
  constexpr std::array<std::string_view, 5> special{"", "-", "null", "Null", "NULL"};
  const bool may_stand_bare = std::all_of(text.begin(), text.end(), is_plain) &&
                              std::find(special.begin(), special.end(), text) == special.end();
  return may_stand_bare ? std::string(text) : json_string(text);
}

std::string yaml_time(Nanoseconds time) {
  return time == never ? "never" : decimal_text(time.count, 9) + 's';
}

}  // namespace sightline
