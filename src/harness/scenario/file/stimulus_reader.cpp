#include "harness/scenario/file/stimulus_reader.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <tuple>

#include "harness/level/level_reader.hpp"
#include "harness/scenario/file/actor_reader.hpp"
#include "harness/scenario/file/log_reader.hpp"
#include "runtime/policy/keys.hpp"
#include "runtime/world/limits.hpp"

namespace sightline::inline scenario {
namespace {

constexpr std::int64_t most_noises = 20 * million;

RepeatedNoise read_noise(const Field& field, const Scenario& scenario) {
  field.allow_keys({"t", "source", "loudness", "kind", "at", "every", "until", "log"});
  RepeatedNoise noise{{field.require("t").number<Nanoseconds>(any_span)}};
  read_noise_traits(field, scenario, noise);
  if (const auto at = field.find("at")) noise.first.at = at->position();
  if (noise.first.source == nobody && !noise.first.at)
    field.fail("give the noise a 'source', or 'at' for one with no culprit");
  if (const auto every = field.find("every"))
    noise.every = every->number<Nanoseconds>(any_span.above_zero());
  if (const auto until = field.find("until")) {
    noise.until = until->number<Nanoseconds>(any_span);
    if (noise.every != never && noise.until < noise.first.time)
      until->fail("it is before 't', so the noise would never sound");
  }
  return noise;
}

void read_noises(const Field& list, LogTables& logs, Scenario& scenario) {
  const bool is_one_log = list.is_scalar() || (list.is_map() && list.find("log"));
  std::int64_t sounds = 0;
  for (const Field& field : is_one_log ? std::vector{list} : list.items()) {
    const std::size_t first = scenario.noises.size();
    if (is_one_log || field.find("log")) {
      read_logged_noises(field, logs, scenario);
    } else {
      scenario.noises.push_back(read_noise(field, scenario));
    }
    for (const RepeatedNoise& noise : std::span(scenario.noises).subspan(first)) {
      const Nanoseconds span = std::min(noise.until, scenario.duration) - noise.first.time;
      sounds += 1 + std::max<std::int64_t>(0, span.count / noise.every.count);
    }
    if (sounds > most_noises) {
      (field.is_map() ? field.find("every").value_or(field) : field)
          .fail(fmt::format("with their repeats, the noises pass the limit of {}", most_noises));
    }
  }
}

// Ids follow the order of names, so those after the new actor move up.
void add_unknown_culprit(Scenario& scenario) {
  const auto has_no_source = [](const RepeatedNoise& one) { return one.first.source == nobody; };
  if (std::ranges::none_of(scenario.noises, has_no_source)) return;
  const bool is_new = !scenario.find_actor(unknown_culprit);
  const auto place = std::ranges::partition_point(
      scenario.actors, [](const Actor& actor) { return actor.spec.name < unknown_culprit; });
  const auto id = static_cast<ActorId>(place - scenario.actors.begin());
  if (is_new) {
    Actor actor{.spec = {.name = std::string(unknown_culprit), .kind = ActorKind::sound}};
    actor.motion.position.resize(1);
    actor.motion.facing.resize(1);
    actor.motion.pitch.resize(1);
    scenario.actors.insert(place, std::move(actor));
    for (Cue& cue : scenario.cues) cue.actor += cue.actor >= id ? 1 : 0;
  }
  for (RepeatedNoise& noise : scenario.noises) {
    ActorId& source = noise.first.source;
    source = source == nobody ? id : source + (is_new && source >= id ? 1 : 0);
  }
}

// Collects cues, and refuses two that set one thing differently at one time.
class CueList {
 public:
  explicit CueList(Scenario& scenario) : scenario_(scenario) {
    for (const Cue& cue : scenario.cues) agrees(cue);
  }

  void add(const Field& field, Cue cue) {
    if (!agrees(cue)) field.fail("it is also set to another value at this time");
    if (std::holds_alternative<AttitudeRule>(cue.change)) team_pairs_.insert(setting_of(cue));
    if (team_pairs_.size() > most_attitude_changes) {
      field.fail(
          fmt::format("a script may change at most {} pairs of teams", most_attitude_changes));
    }
    scenario_.cues.push_back(std::move(cue));
  }

 private:
  bool agrees(const Cue& cue) {
    std::string value;
    if (const auto* rule = std::get_if<AttitudeRule>(&cue.change)) {
      value = word(rule->is);
    } else if (const auto* stance = std::get_if<SetStance>(&cue.change)) {
      value = std::to_string(stance->stance);
    } else if (const auto* light = std::get_if<SetLight>(&cue.change)) {
      value = std::to_string(light->light.count);
    } else if (const auto* team = std::get_if<SetTeam>(&cue.change)) {
      value = team->team;
    }
    return values_.try_emplace({cue.time, setting_of(cue)}, value).first->second == value;
  }

  Scenario& scenario_;
  std::map<std::pair<Nanoseconds, std::string>, std::string> values_;
  std::set<std::string> team_pairs_;
};

void read_forgetting(const Field& field, const Scenario& scenario, Cue cue, CueList& cues) {
  if (!scenario.actors[cue.actor].spec.archetype) {
    field.fail(
        fmt::format("'{}' has no archetype, so it knows nobody", scenario.name_of(cue.actor)));
  }
  cue.change = Forget{};
  if (field.is("all")) return cues.add(field, cue);
  const std::vector<Field> targets = field.is_scalar() ? std::vector{field} : field.items();
  if (targets.empty()) field.fail("name at least one target, or write all");
  for (const Field& name : targets) {
    const ActorId target = read_actor_name(name, scenario.actors);
    if (target == cue.actor) name.fail("an actor is not its own target");
    cue.change = Forget{target};
    cues.add(name, cue);
  }
}

void read_interruption(const Field& entry, const Field& field, Nanoseconds time,
                       Scenario& scenario) {
  Interruption interruption{time, *from_word<Interruption::Kind>(field.key())};
  const bool is_respawn = interruption.kind == Interruption::Kind::respawn;
  if (is_respawn) interruption.actor = read_actor_name(entry.require("actor"), scenario.actors);
  if (entry.entries().size() > (is_respawn ? 3U : 2U))
    field.fail(is_respawn ? "this goes only with t and actor" : "this goes only with t");
  if (interruption.kind == Interruption::Kind::stall) {
    interruption.length = field.number<Nanoseconds>({1, seconds(60).count});
  } else if (!field.boolean()) {
    return;
  }
  if (is_respawn && scenario.has_policy)
    field.fail("only a game has this; with a policy, use the actor's 'present'");
  if (time >= scenario.duration) field.fail("the run is over by then; lengthen 'duration'");
  if (scenario.interruptions.size() == 1000) field.fail("a script has at most 1000 like this");
  scenario.interruptions.push_back(interruption);
}

void read_script_entry(const Field& field, Scenario& scenario, CueList& cues) {
  field.allow_keys({"t", "actor", "stance", "light", "team", "forget", "teams", "is", "save_load",
                    "respawn", "stall"});
  const auto time = field.require("t").number<Nanoseconds>(any_span);
  for (const std::string_view key : all_words<Interruption::Kind>) {
    if (const auto value = field.find(key)) return read_interruption(field, *value, time, scenario);
  }
  if (field.find("teams") || field.find("is")) {
    const std::vector<Field> teams = field.require("teams").items();
    if (teams.size() != 2) field.require("teams").fail("name exactly two teams");
    const Field is = field.require("is");
    if (field.entries().size() > 3) field.fail("a change of attitude takes only t, teams and is");
    return cues.add(is, {time, nobody,
                         AttitudeRule{{teams[0].name(), teams[1].name()}, is.choice<Attitude>()}});
  }
  const ActorId actor = read_actor_name(field.require("actor"), scenario.actors);
  if (field.entries().size() == 2)
    field.fail("this changes nothing; add stance, light, team or forget");
  if (const auto stance = field.find("stance"))
    cues.add(*stance,
             {time, actor, SetStance{read_stance(*stance, scenario.actors[actor].spec.body)}});
  if (const auto light = field.find("light"))
    cues.add(*light, {time, actor, SetLight{light->number<Billionths>(zero_to_one)}});
  if (const auto team = field.find("team")) cues.add(*team, {time, actor, SetTeam{team->name()}});
  if (const auto forget = field.find("forget"))
    read_forgetting(*forget, scenario, {time, actor}, cues);
}

PlacedVolume read_volume(const Field& field) {
  constexpr std::array<std::string_view, 3> kinds{"light", "smoke", "hiding"};
  field.allow_keys({"kind", "min", "max", "light", "reveal", "density", "see_out", "stops_touch",
                    "layer", "present"});
  const std::string_view kind = kinds[field.require("kind").choice("kind", kinds)];
  PlacedVolume placed{{.kind = *from_word<VolumeKind>(kind),
                       .layer = std::string(kind),
                       .name = std::string(field.key())}};
  Volume& volume = placed.volume;
  std::tie(volume.min, volume.max) = field.corners();
  const bool is_light = volume.kind == VolumeKind::light;
  for (const auto& [key, fits] : {std::pair("light", is_light),
                                  {"reveal", !is_light},
                                  {"layer", !is_light},
                                  {"see_out", !is_light},
                                  {"density", volume.kind == VolumeKind::smoke},
                                  {"stops_touch", volume.kind == VolumeKind::hiding}}) {
    const std::optional<Field> stray = field.find(key);
    if (stray && !fits) stray->fail(fmt::format("a volume of kind {} has no use for it", kind));
  }
  if (const auto density = field.find("density"))
    volume.density = density->number<Billionths>(any_density);
  if (const auto see_out = field.find("see_out")) volume.see_out = see_out->boolean();
  if (const auto stops = field.find("stops_touch")) volume.stops_touch = stops->boolean();
  if (is_light) volume.factor = field.require("light").number<Billionths>(zero_to_one);
  if (const auto reveal = field.find("reveal"))
    volume.reveal = reveal->number<Micrometres>(any_length);
  if (const auto layer = field.find("layer")) volume.layer = layer->name();
  if (const auto present = field.find("present")) placed.present = read_spans(*present);
  return placed;
}

}  // namespace

void read_stimuli(const Field& top, LogTables& logs, Scenario& scenario) {
  if (const auto noises = top.find("noises")) read_noises(*noises, logs, scenario);
  add_unknown_culprit(scenario);
  for (const Field& field : items_of(top, "damage")) {
    field.allow_keys({"t", "source", "victim", "hidden"});
    const std::optional<Field> hidden = field.find("hidden");
    scenario.damage.push_back({field.require("t").number<Nanoseconds>(any_span),
                               read_actor_name(field.require("source"), scenario.actors),
                               read_actor_name(field.require("victim"), scenario.actors),
                               hidden && hidden->boolean()});
  }
  CueList cues(scenario);
  for (const Field& field : items_of(top, "script")) read_script_entry(field, scenario, cues);
  std::stable_sort(scenario.cues.begin(), scenario.cues.end(),
                   [](const Cue& a, const Cue& b) { return a.time < b.time; });
  std::ranges::stable_sort(scenario.interruptions, {}, &Interruption::time);
}

std::vector<PlacedVolume> read_volumes(const Field& level, const Scenario& scenario) {
  constexpr std::size_t most_volumes = 10'000;
  std::vector<PlacedVolume> volumes;
  if (const auto named = level.find("volumes")) {
    for (const Field& field : named->named_entries(most_volumes))
      volumes.push_back(read_volume(field));
  }
  if (!scenario.level.collision) return volumes;
  const std::vector<MeshObject>& objects = scenario.level.collision->mesh().objects;
  const auto add_door = [&](std::uint32_t object, Billionths factor, const Field& blamed) {
    if (factor.count == billion) return;
    if (volumes.size() == most_volumes)
      blamed.fail(fmt::format("volumes and boxes that muffle pass the limit of {}", most_volumes));
    const auto [min, max] = scenario.level.collision->bounds(object);
    const MeshObject& its = objects[object];
    volumes.push_back({.volume = {VolumeKind::door, min, max, its.layer, factor, {}, its.name},
                       .object = object});
  };
  for (const Door& door : scenario.doors) {
    if (door.muffle) add_door(door.object, *door.muffle, level);
  }
  const std::optional<Field> boxes = level.find("boxes");
  if (!boxes) return volumes;
  // The mesh's last objects are the boxes, by name.
  const std::vector<Field> fields = boxes->named_entries(SIZE_MAX);
  auto object = static_cast<std::uint32_t>(objects.size() - fields.size());
  for (const Field& box : fields) {
    if (const auto muffle = box.find("muffle"))
      add_door(object, muffle->number<Billionths>(zero_to_one), *muffle);
    ++object;
  }
  return volumes;
}

std::vector<Field> items_of(const Field& map, std::string_view key) {
  const std::optional<Field> list = map.find(key);
  return list ? list->items() : std::vector<Field>{};
}

}  // namespace sightline::inline scenario
