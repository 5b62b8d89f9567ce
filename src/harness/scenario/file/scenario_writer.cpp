#include "harness/scenario/file/scenario_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/level/level_reader.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/json_text.hpp"
#include "harness/platform/yaml_file.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline scenario {
namespace {

namespace fs = std::filesystem;

using Parts = std::vector<std::string>;

constexpr std::size_t line_width = 100;

std::string flow_map(const Parts& entries) {
  return '{' + join_words(entries) + '}';
}

std::string yaml_point(Point at, Space space) {
  const Point written = to_space(at, space);
  std::vector<std::int64_t> coordinates{written.x, written.y, written.z};
  if (at.y == 0) coordinates.erase(coordinates.begin() + (is_z_up(space) ? 2 : 1));
  Parts parts;
  for (const std::int64_t coordinate : coordinates)
    parts.push_back(decimal_text(coordinate, counts_centimetres(space) ? 4 : 6));
  return '[' + join_words(parts) + ']';
}

std::string yaml_spans(const TimeSpans& spans) {
  Parts parts;
  for (const TimeSpan span : spans)
    parts.push_back(fmt::format("[{}, {}]", yaml_time(span.from), yaml_time(span.to)));
  return '[' + join_words(parts) + ']';
}

// The entries of a map as they stand, but for those that are written from the scenario's values.
Parts entries_but(const Field& map, std::initializer_list<std::string_view> rewritten) {
  Parts parts;
  for (const Field& entry : map.entries()) {
    if (std::count(rewritten.begin(), rewritten.end(), entry.key()) > 0) continue;
    parts.push_back(yaml_scalar(entry.key()) + ": " + flow_text(entry));
  }
  return parts;
}

std::string moved_path(const Field& path, const fs::path& folder) {
  return yaml_scalar(path_text(fs::proximate(fs::absolute(read_path(path)), fs::absolute(folder))));
}

std::string mesh_text(const Field& mesh, const fs::path& folder) {
  if (!mesh.is_map()) return moved_path(mesh, folder);
  Parts parts = entries_but(mesh, {"file"});
  parts.insert(parts.begin(), "file: " + moved_path(mesh.require("file"), folder));
  return flow_map(parts);
}

// A box or a volume. One that is never present is left out.
std::string region_text(const Field& region, const TimeSpans* present) {
  if (present != nullptr && present->empty()) return "";
  Parts parts = entries_but(region, {"present"});
  if (present != nullptr) parts.push_back("present: " + yaml_spans(*present));
  return fmt::format("    {}: {}\n", yaml_scalar(region.key()), flow_map(parts));
}

std::string boxes_text(const Scenario& scenario, const Field& boxes) {
  const std::vector<Field> fields = boxes.named_entries(SIZE_MAX);
  if (fields.empty()) return "";
  std::size_t object = scenario.level.collision->mesh().objects.size() - fields.size();
  std::string text;
  for (const Field& box : fields) {
    const auto door = std::find_if(scenario.doors.begin(), scenario.doors.end(),
                                   [&](const Door& one) { return one.object == object; });
    text += region_text(box, door == scenario.doors.end() ? nullptr : &door->present);
    ++object;
  }
  return text;
}

std::string level_text(const Scenario& scenario, const Field& level, const fs::path& folder) {
  std::string text;
  for (const Field& entry : level.entries()) {
    std::string inner;
    if (entry.key() == "boxes") {
      inner = boxes_text(scenario, entry);
    } else if (entry.key() == "volumes") {
      for (const auto& [volume, present, object] : scenario.volumes) {
        if (!object)
          inner += region_text(entry.require(volume.name), is_always(present) ? nullptr : &present);
      }
    } else if (entry.key() == "meshes") {
      for (const Field& mesh : entry.entries())
        inner += fmt::format("    {}: {}\n", yaml_scalar(mesh.key()), mesh_text(mesh, folder));
    } else if (entry.key() == "mesh") {
      text += "  mesh: " + mesh_text(entry, folder) + '\n';
    } else {
      text += entry.key() == "navmesh" ? file_entry_text(entry, 2, folder) : entry_text(entry, 2);
    }
    if (!inner.empty()) text += fmt::format("  {}:\n{}", entry.key(), inner);
  }
  return text.empty() ? text : "level:\n" + text;
}

std::string actor_text(const Scenario& scenario, const Actor& actor, const Field& actors) {
  const Space space = scenario.space;
  const std::optional<Field> source = actors.find(actor.spec.name);
  Parts own = source ? entries_but(*source, {"at", "pivot", "facing", "pitch", "head", "path",
                                             "stance", "light", "present", "disabled"})
                     : Parts{fmt::format("kind: {}", word(actor.spec.kind))};
  if (!is_always(actor.present)) own.push_back("present: " + yaml_spans(actor.present));
  if (!actor.disabled.empty()) own.push_back("disabled: " + yaml_spans(actor.disabled));
  // By time and `jump`, which holds for all that a keyframe states.
  std::map<std::pair<Nanoseconds, bool>, Parts> keyframes;
  const auto add = [&](const auto& keyframe, std::string entry) {
    Parts& parts = keyframe.time.count == 0 ? own : keyframes[{keyframe.time, keyframe.jump}];
    parts.push_back(std::move(entry));
  };
  const auto add_angles = [&](const std::string& key, const auto& channel, const auto& convert) {
    for (const auto& keyframe : channel) {
      const Millidegrees angle = convert(keyframe.value, space);
      if (keyframe.time.count == 0 && angle.count == 0) continue;
      add(keyframe, key + ": " + decimal_text(angle.count, 3));
    }
  };
  for (const auto& keyframe : actor.motion.position) {
    add(keyframe, "at: " + yaml_point(keyframe.value, space));
  }
  add_angles("facing", actor.motion.facing, yaw_from_facing);
  add_angles("pitch", actor.motion.pitch, convert_pitch);
  add_angles("head", actor.motion.head, convert_turn<Millidegrees>);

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

struct CueText {
  const Scenario& scenario;
  ActorId actor;

  std::string of_actor(std::string_view key, const std::string& value) const {
    return fmt::format("actor: {}, {}: {}", yaml_scalar(scenario.name_of(actor)), key, value);
  }
  std::string operator()(const SetStance& change) const {
    return of_actor("stance",
                    yaml_scalar(scenario.actors[actor].spec.body.stance_name(change.stance)));
  }
  std::string operator()(const SetLight& change) const {
    return of_actor("light", decimal_text(change.light.count, 9));
  }
  std::string operator()(const SetTeam& change) const {
    return of_actor("team", yaml_scalar(change.team));
  }
  std::string operator()(const Forget& change) const {
    return of_actor("forget", change.target == nobody
                                  ? "all"
                                  : '[' + yaml_scalar(scenario.name_of(change.target)) + ']');
  }
  std::string operator()(const AttitudeRule& rule) const {
    return fmt::format("teams: [{}, {}], is: {}", yaml_scalar(rule.teams[0]),
                       yaml_scalar(rule.teams[1]), word(rule.is));
  }
};

// Of the cues that set one thing at one time only the last counts, and a file may state only one.
std::string script_text(const Scenario& scenario) {
  std::set<std::pair<Nanoseconds, std::string>> settings;
  Parts lines;
  for (auto cue = scenario.cues.rbegin(); cue != scenario.cues.rend(); ++cue) {
    const std::string change = std::visit(CueText{scenario, cue->actor}, cue->change);
    if (!settings.emplace(cue->time, setting_of(*cue)).second) continue;
    lines.push_back(fmt::format("  - {{t: {}, {}}}\n", yaml_time(cue->time), change));
  }
  std::string text = lines.empty() ? "" : "script:\n";
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) text += *line;
  return text;
}

std::string happenings_text(const Scenario& scenario) {
  const auto name = [&](ActorId actor) { return yaml_scalar(scenario.name_of(actor)); };
  std::string text = scenario.noises.empty() ? "" : "noises:\n";
  for (const auto& [first, every, until, kind] : scenario.noises) {
    Parts parts{"t: " + yaml_time(first.time), "source: " + name(first.source)};
    if (first.loudness != Noise{}.loudness) {
      parts.push_back("loudness: " + decimal_text(first.loudness.count, 9));
    }
    if (!kind.empty()) parts.push_back("kind: " + yaml_scalar(kind));
    if (first.at) parts.push_back("at: " + yaml_point(*first.at, scenario.space));
    if (every != never) parts.push_back("every: " + yaml_time(every));
    if (until != never) parts.push_back("until: " + yaml_time(until));
    text += "  - " + flow_map(parts) + '\n';
  }
  if (!scenario.damage.empty()) text += "damage:\n";
  for (const Damage& hit : scenario.damage) {
    text += fmt::format("  - {{t: {}, source: {}, victim: {}{}}}\n", yaml_time(hit.time),
                        name(hit.source), name(hit.victim), hit.hidden ? ", hidden: true" : "");
  }
  return text + script_text(scenario);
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
  return fmt::format("{:{}}{}: {}\n", "", indent, entry.key(), moved_path(entry, folder));
}

std::string scenario_yaml(const Scenario& scenario, const Field& source, const fs::path& folder) {
  std::string text = "description: " + yaml_scalar(scenario.description) + '\n';
  for (const std::string_view key : {"space", "seed", "behavior"}) {
    if (const auto entry = source.find(key)) text += entry_text(*entry, 0);
  }
  text += file_entry_text(source.require("policy"), 0, folder);
  text += fmt::format("duration: {}\ngolden: {}\n", yaml_time(scenario.duration),
                      scenario.golden ? word(*scenario.golden) : "none");
  if (const auto level = source.find("level")) text += level_text(scenario, *level, folder);
  text += "actors:\n";
  for (const Actor& actor : scenario.actors) {
    text += actor_text(scenario, actor, source.require("actors"));
  }
  return text + happenings_text(scenario) + loop_text(scenario.loop);
}

std::string yaml_time(Nanoseconds time) {
  return time == never ? "never" : decimal_text(time.count, 9) + 's';
}

}  // namespace sightline::inline scenario
