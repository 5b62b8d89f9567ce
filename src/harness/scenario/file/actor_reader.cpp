#include "harness/scenario/file/actor_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/level/level_reader.hpp"
#include "harness/scenario/file/keyframe_loop.hpp"
#include "harness/scenario/file/log_reader.hpp"
#include "harness/scenario/file/path_reader.hpp"
#include "harness/scenario/file/stimulus_reader.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline scenario {
namespace {

constexpr std::size_t most_actors = 200'000;
constexpr std::int64_t most_degrees = 100 * million;
constexpr Limits any_bearing{-most_degrees * billion, most_degrees* billion};

// A position keyframe that waits for another actor's first pose.
struct Relative {
  Field field;
  ActorId actor;
  std::size_t keyframe;
};

template <class Items, class NameOf>
std::uint32_t index_by_name(const Field& field, std::string_view kind, const Items& items,
                            const NameOf& name_of) {
  const std::string_view name = field.text("a name");
  const auto found = std::partition_point(items.begin(), items.end(),
                                          [&](const auto& item) { return name_of(item) < name; });
  if (found != items.end() && name_of(*found) == name) {
    return static_cast<std::uint32_t>(found - items.begin());
  }
  std::vector<std::string_view> names(items.size());
  std::transform(items.begin(), items.end(), names.begin(), name_of);
  field.fail(unknown_name(kind, name, names));
}

ActorSpec read_spec(const Field& field, const Policy& policy) {
  ActorSpec spec{.name = std::string(field.key())};
  if (const auto name = field.find("archetype")) {
    spec.archetype =
        index_by_name(*name, "archetype", policy.archetypes,
                      [](const Archetype& known) -> std::string_view { return known.name; });
    spec.team = policy.archetypes[*spec.archetype].team;
    spec.body = policy.archetypes[*spec.archetype].body;
  }
  if (const auto team = field.find("team")) spec.team = team->name();
  if (const auto body = field.find("body")) read_body(*body, spec.body);
  if (const auto kind = field.find("kind")) {
    spec.kind = kind->choice<ActorKind>();
    if (spec.archetype && spec.kind != ActorKind::character)
      kind->fail("only a character observes; remove 'archetype'");
  }
  return spec;
}

template <class Value>
void add_keyframe(std::vector<Keyframe<Value>>& channel, const Keyframe<Value>& keyframe,
                  const Field& field) {
  if (!channel.empty() && keyframe.time <= channel.back().time) {
    const Measure measure = measure_of(keyframe.time);
    field.fail(fmt::format(
        "keyframe times must increase, but {} follows {} (an actor's own '{}' is at 0s)",
        number_text(keyframe.time.count, measure), number_text(channel.back().time.count, measure),
        field.key()));
  }
  channel.push_back(keyframe);
}

class ActorReader {
 public:
  ActorReader(const std::function<const Level&()>& load_level, LogTables& logs, Scenario& scenario)
      : load_level_(load_level), logs_(logs), scenario_(scenario) {}

  const std::vector<Relative>& relatives() const { return relatives_; }

  // Once every keyframe has its place.
  void repeat_loops() {
    for (const auto& [actor, loop] : loops_)
      loop_keyframes(loop, scenario_.duration, walk_steps_left_, scenario_.actors[actor].motion);
  }

  void add(const Field& field) {
    field.allow_keys({"archetype", "team", "kind", "body", "at", "pivot", "facing", "pitch", "head",
                      "path", "stance", "light", "present", "disabled", "behavior"});
    id_ = static_cast<ActorId>(scenario_.actors.size());
    Actor& actor = scenario_.actors.emplace_back(Actor{read_spec(field, *scenario_.policy)});
    const std::optional<Field> pivot = field.find("pivot");
    pivot_ = pivot ? pivot->number<Micrometres>({0, metres(1000).count}) : Micrometres{};
    // Before those of a log, which win from their first row on.
    if (const auto stance = field.find("stance"))
      scenario_.cues.push_back({{}, id_, SetStance{read_stance(*stance, actor.spec.body)}});
    if (const auto light = field.find("light"))
      scenario_.cues.push_back({{}, id_, SetLight{light->number<Billionths>(zero_to_one)}});
    read_motion(field, actor);
    if (const auto present = field.find("present")) actor.present = read_spans(*present);
    if (const auto disabled = field.find("disabled")) {
      const auto notices = [](const Archetype& one) { return !one.notices_disabled.empty(); };
      if (!actor.spec.archetype && std::ranges::none_of(scenario_.policy->archetypes, notices)) {
        disabled->fail(
            "only an observer can be disabled, unless an archetype has 'notices_disabled'; use "
            "'present'");
      }
      actor.disabled = read_spans(*disabled);
    }
  }

 private:
  static Point bounded(Point feet, const Field& field) {
    if (!in_bounds(feet)) field.fail("this lies more than 100 km from the origin");
    return feet;
  }

  // Reads the channels that a keyframe, or the actor itself, states. False if there is none.
  bool read_channels(const Field& field, Nanoseconds time, bool jump, Motion& motion) {
    const auto at = field.find("at");
    const auto facing = field.find("facing");
    const auto pitch = field.find("pitch");
    const auto head = field.find("head");
    if (at) {
      if (at->is_map()) relatives_.push_back({*at, id_, motion.position.size()});
      add_keyframe(motion.position,
                   {time, at->is_map() ? Point{} : bounded(at->feet(pivot_), *at), jump}, *at);
    }
    if (facing) add_keyframe(motion.facing, {time, facing->facing(), jump}, *facing);
    if (pitch) add_keyframe(motion.pitch, {time, pitch->pitch(), jump}, *pitch);
    if (head) add_keyframe(motion.head, {time, head->turn(), jump}, *head);
    return at || facing || pitch || head;
  }

  void read_keyframes(const Field& path, Motion& motion) {
    for (const Field& keyframe : path.items()) {
      keyframe.allow_keys({"t", "at", "facing", "pitch", "head", "jump"});
      const auto time = keyframe.require("t").number<Nanoseconds>(any_span);
      const auto jump = keyframe.find("jump");
      if (!read_channels(keyframe, time, jump && jump->boolean(), motion)) {
        keyframe.fail("a keyframe needs 'at', 'facing', 'pitch' or 'head'");
      }
    }
  }

  // Of two at one time, the later stands.
  void take_stance(Nanoseconds time, const Field& stance) {
    const Cue cue{time, id_, SetStance{read_stance(stance, scenario_.actors[id_].spec.body)}};
    std::vector<Cue>& cues = scenario_.cues;
    for (auto other = cues.rbegin();
         other != cues.rend() && other->actor == id_ && other->time == time; ++other) {
      if (!std::holds_alternative<SetStance>(other->change)) continue;
      *other = cue;
      return;
    }
    if (time <= scenario_.duration) cues.push_back(cue);
  }

  void read_log(const Field& field, const Field& path, Actor& actor) {
    Motion logged =
        read_logged_motion(path,
                           {actor.spec,
                            id_,
                            pivot_,
                            {field.find("facing").has_value(), field.find("pitch").has_value()}},
                           logs_, scenario_);
    for (const Keyframe<Point>& keyframe : logged.position) bounded(keyframe.value, path);
    const auto take = [&](std::string_view key, auto Motion::* channel) {
      if ((logged.*channel).empty()) return;
      if (const auto own = field.find(key)) own->fail("the log gives this too; remove one of them");
      actor.motion.*channel = std::move(logged.*channel);
    };
    take("at", &Motion::position);
    take("facing", &Motion::facing);
    take("pitch", &Motion::pitch);
    take("head", &Motion::head);
  }

  void read_motion(const Field& field, Actor& actor) {
    Motion& motion = actor.motion;
    read_channels(field, {}, false, motion);
    if (const auto path = field.find("path")) {
      if (path->is_scalar() || (path->is_map() && path->find("log"))) {
        read_log(field, *path, actor);
      } else if (path->is_map() && path->find("keyframes")) {
        path->allow_keys({"keyframes", "loop"});
        read_keyframes(path->require("keyframes"), motion);
        if (const auto loop = path->find("loop"); loop && loop->boolean())
          loops_.emplace_back(id_, *loop);
      } else if (path->is_map()) {
        path->allow_keys({"walk", "speed", "loop", "log", "keyframes"});
        if (const auto at = field.find("at"); at && at->is_map())
          at->fail("a walk starts from a position or a marker, and not from another actor");
        load_level_();
        if (!walk_doors_) walk_doors_.emplace(scenario_);
        read_walk(
            *path,
            {scenario_, *walk_doors_, actor.spec.archetype.has_value(), pivot_, walk_steps_left_,
             [&](Nanoseconds time, const Field& stance) { take_stance(time, stance); }},
            motion);
      } else {
        read_keyframes(*path, motion);
      }
    }
    if (motion.position.empty()) field.fail("the key 'at' is missing, and no keyframe states it");
    const auto start_with = [](auto& channel, Millidegrees angle) {
      if (channel.empty() || channel.front().time.count > 0)
        channel.insert(channel.begin(), {{}, angle});
    };
    start_with(motion.facing, facing_from_yaw({}, field.space()));
    start_with(motion.pitch, {});
    if (!motion.head.empty()) start_with(motion.head, {});
  }

  const std::function<const Level&()>& load_level_;
  LogTables& logs_;
  Scenario& scenario_;
  std::vector<Relative> relatives_;
  std::vector<std::pair<ActorId, Field>> loops_;
  std::optional<WalkDoors> walk_doors_;
  std::int64_t walk_steps_left_ = 5 * million;
  ActorId id_ = 0;
  Micrometres pivot_;
};

void place(const Relative& relative, const Motion& anchor, std::vector<Actor>& actors) {
  const Nanodegrees heading =
      to_nanodegrees(anchor.facing.front().value) +
      convert_turn(relative.field.require("bearing").number<Nanodegrees>(any_bearing),
                   relative.field.space());
  const auto length = relative.field.require("distance").number<Micrometres>(any_length);
  const Point at = anchor.position.front().value + turn(rotation(heading), length, {});
  if (!in_bounds(at)) relative.field.fail("this lies more than 100 km from the origin");
  actors[relative.actor].motion.position[relative.keyframe].value = at;
}

// An anchor's first pose may itself be relative, so each chain is followed to its end first.
void place_all(const std::vector<Relative>& relatives, std::vector<Actor>& actors) {
  std::vector<const Relative*> unplaced_first(actors.size());
  for (const Relative& relative : relatives) {
    relative.field.allow_keys({"from", "bearing", "distance"});
    if (relative.keyframe == 0) unplaced_first[relative.actor] = &relative;
  }
  for (const Relative& relative : relatives) {
    std::vector<const Relative*> chain{&relative};
    while (!chain.empty()) {
      const Relative& last = *chain.back();
      const Field from = last.field.require("from");
      const ActorId anchor = read_actor_name(from, actors);
      if (unplaced_first[anchor] != nullptr) {
        if (chain.size() > actors.size())
          from.fail("actors are placed from each other in a circle");
        chain.push_back(unplaced_first[anchor]);
        continue;
      }
      place(last, actors[anchor].motion, actors);
      if (last.keyframe == 0) unplaced_first[last.actor] = nullptr;
      chain.pop_back();
    }
  }
}

}  // namespace

void read_actors(const Field& field, const std::function<const Level&()>& load_level,
                 LogTables& logs, Scenario& scenario) {
  ActorReader reader(load_level, logs, scenario);
  for (const Field& entry : field.named_entries(most_actors)) reader.add(entry);
  if (scenario.actors.empty()) field.fail("a scenario needs at least one actor");
  place_all(reader.relatives(), scenario.actors);
  reader.repeat_loops();
}

StanceId read_stance(const Field& field, const Body& body) {
  return static_cast<StanceId>(field.choice("stance", stance_names(body)));
}

std::vector<std::string_view> stance_names(const Body& body) {
  std::vector<std::string_view> names{standing_stance};
  for (const Stance& stance : body.stances) names.emplace_back(stance.name);
  return names;
}

std::vector<std::string_view> actor_names(const std::vector<Actor>& actors) {
  std::vector<std::string_view> names;
  names.reserve(actors.size());
  for (const Actor& actor : actors) names.emplace_back(actor.spec.name);
  return names;
}

ActorId read_actor_name(const Field& field, const std::vector<Actor>& actors) {
  return index_by_name(field, "actor", actors,
                       [](const Actor& actor) -> std::string_view { return actor.spec.name; });
}

}  // namespace sightline::inline scenario
