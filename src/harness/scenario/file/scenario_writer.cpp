#include "harness/scenario/file/scenario_writer.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <stdexcept>

#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/actor_writer.hpp"
#include "harness/scenario/file/expectation_writer.hpp"
#include "harness/scenario/file/floor_positions.hpp"
#include "harness/scenario/file/level_writer.hpp"
#include "harness/scenario/file/value_writer.hpp"
#include "runtime/behavior/script.hpp"

namespace sightline::inline scenario {
namespace {

class ScenarioWriter {
 public:
  using Layout = YamlWriter::Layout;

  ScenarioWriter(const Scenario& scenario, const std::optional<Field>& source,
                 ActorId only_moved = nobody)
      : scenario_(scenario),
        source_(source),
        only_moved_(only_moved),
        values_(out_, scenario.space) {}

  std::string write(const std::string& policy_path, const std::filesystem::path& folder,
                    const std::string& comment = {}) {
    out_.comment(comment).map(Layout::lines, [&] {
      if (!scenario_.description.empty()) out_.entry("description", scenario_.description);
      // Without a policy it would follow the project's.
      if (scenario_.space != Space::sightline || !scenario_.has_policy)
        values_.entry("space", word(scenario_.space));
      if (scenario_.has_policy) write_policy(policy_path);
      values_.entry("duration", scenario_.duration);
      if (scenario_.golden != Scenario{}.golden)
        out_.entry("golden", scenario_.golden ? word(*scenario_.golden) : "none");
      if (scenario_.seed != 0) values_.entry("seed", std::int64_t{scenario_.seed});
      if (scenario_.stagger) values_.entry("stagger", true);
      write_loop(scenario_.loop);
      write_level(out_, scenario_, stated("level"), folder);
      write_actors();
      write_stimuli();
      for (const std::string_view key : {"behavior", "past_bounds"}) {
        if (const auto value = stated(key)) out_.text(key).copy(*value);
      }
      if (scenario_.behavior && !stated("behavior"))
        out_.text("behavior").map(Layout::one_line, [] {});
      if (!scenario_.expectations.empty()) {
        out_.text("expect").list(Layout::lines, [&] {
          for (const Expectation& one : scenario_.expectations)
            write_expectation(out_, one, scenario_);
        });
      }
      if (scenario_.has_policy) write_unmatched(policy_path.empty());
      write_case();
    });
    return out_.str() + '\n';
  }

 private:
  std::optional<Field> stated(std::string_view key) const {
    return source_ ? source_->find(key) : std::nullopt;
  }

  // A list with one map on each line, unless it is empty.
  template <class Items, class AddEntries>
  void write_rows(std::string_view key, const Items& items, const AddEntries& add_entries) {
    if (items.empty()) return;
    out_.text(key).list(Layout::lines, [&] {
      for (const auto& item : items) out_.map(Layout::one_line, [&] { add_entries(item); });
    });
  }

  void write_policy(const std::string& path) {
    out_.text("policy");
    if (!path.empty()) {
      out_.text(path);
    } else if (source_) {
      out_.copy(source_->require("policy"));
    } else {
      out_.map(Layout::lines, [&] {
        const Space space = scenario_.policy->space;
        if (space != scenario_.space) values_.entry("space", word(space));
        ValueWriter(out_, space).keys(*scenario_.policy);
      });
    }
  }

  void write_loop(const Loop& loop) {
    const Loop usual = scenario_.has_policy ? Loop{} : scenario_without_policy({}).loop;
    const bool has_tolerance = loop.tolerances != usual.tolerances;
    if (loop.poses == usual.poses && loop.rates == usual.rates && !has_tolerance) return;
    out_.text("loop").map(Layout::one_line, [&] {
      if (loop.poses != usual.poses) values_.entry("poses", loop.poses);
      if (loop.rates != usual.rates)
        out_.text("fps").list_of(loop.rates, [](FrameRate rate) { return to_string(rate); });
      if (!has_tolerance) return;
      out_.text("tolerance").map(Layout::one_line, [&] {
        // Unknown is never entered.
        for (std::size_t state = 1; state < loop.tolerances.size(); ++state)
          values_.entry(all_words<State>[state], loop.tolerances[state]);
      });
    });
  }

  void write_actors() {
    const std::optional<Field> sources = stated("actors");
    out_.text("actors").map(Layout::lines, [&] {
      for (ActorId id = 0; id < scenario_.actors.size(); ++id) {
        const auto source = sources ? sources->find(scenario_.name_of(id)) : std::nullopt;
        const bool is_unmoved = source && only_moved_ != nobody && id != only_moved_;
        write_actor(out_, scenario_.actors[id], scenario_,
                    scenario_.behavior ? source : std::nullopt,
                    is_unmoved ? portable_walk(*source) : std::nullopt);
      }
    });
  }

  void write_stimuli() {
    write_rows("noises", scenario_.noises, [&](const RepeatedNoise& noise) {
      values_.entry("t", noise.first.time);
      out_.entry("source", scenario_.name_of(noise.first.source));
      if (noise.first.loudness != Noise{}.loudness) values_.entry("loudness", noise.first.loudness);
      if (!noise.kind.empty()) out_.entry("kind", noise.kind);
      values_.entry("at", noise.first.at);
      if (noise.every != never) values_.entry("every", noise.every);
      if (noise.until != never) values_.entry("until", noise.until);
    });
    write_rows("damage", scenario_.damage, [&](const Damage& hit) {
      values_.entry("t", hit.time);
      out_.entry("source", scenario_.name_of(hit.source));
      out_.entry("victim", scenario_.name_of(hit.victim));
      if (hit.hidden) values_.entry("hidden", true);
    });
    std::multimap<Nanoseconds, std::function<void()>> script;
    for (const Cue* cue : effective_cues())
      script.emplace(cue->time, [this, cue] { write_cue(*cue); });
    for (const Interruption& one : scenario_.interruptions)
      script.emplace(one.time, [this, &one] { write_interruption(one); });
    write_rows("script", script, [](const auto& entry) { entry.second(); });
  }

  void write_interruption(const Interruption& one) {
    values_.entry("t", one.time);
    if (one.actor != nobody) out_.entry("actor", scenario_.name_of(one.actor));
    if (one.kind == Interruption::Kind::stall) return values_.entry("stall", one.length);
    values_.entry(word(one.kind), true);
  }

  // Of the cues that set one thing at one time only the last counts, and a file may state only one.
  std::vector<const Cue*> effective_cues() const {
    std::set<std::pair<Nanoseconds, std::string>> settings;
    std::vector<const Cue*> cues;
    for (auto cue = scenario_.cues.rbegin(); cue != scenario_.cues.rend(); ++cue) {
      if (settings.emplace(cue->time, setting_of(*cue)).second) cues.push_back(&*cue);
    }
    std::reverse(cues.begin(), cues.end());
    return cues;
  }

  void write_cue(const Cue& cue) {
    values_.entry("t", cue.time);
    if (const auto* rule = std::get_if<AttitudeRule>(&cue.change)) return values_.keys(*rule);
    const ActorSpec& actor = scenario_.actors[cue.actor].spec;
    out_.entry("actor", actor.name);
    if (const auto* stance = std::get_if<SetStance>(&cue.change)) {
      out_.entry("stance", actor.body.stance_name(stance->stance));
    } else if (const auto* light = std::get_if<SetLight>(&cue.change)) {
      values_.entry("light", light->light);
    } else if (const auto* team = std::get_if<SetTeam>(&cue.change)) {
      out_.entry("team", team->team);
    } else if (const ActorId target = std::get<Forget>(cue.change).target; target != nobody) {
      values_.entry("forget", std::vector{scenario_.name_of(target)});
    } else {
      out_.entry("forget", "all");
    }
  }

  void write_unmatched(bool holds_policy) {
    NameSet names;
    for (const UnmatchedName& one : unmatched_names(scenario_, written_layers(scenario_))) {
      const bool is_written =
          holds_policy || one.key == "kind" || (one.key == "teams" && !scenario_.cues.empty());
      if (is_written || one.doubt != Doubt::not_in_scenario) names.insert(one.name);
    }
    if (!names.empty()) out_.text("unmatched").list_of(names, std::identity{});
  }

  // A name that would be read as a variable gets a case, which gives it itself as its value.
  void write_case() {
    const std::set<std::string> names = out_.like_variables();
    if (names.empty()) return;
    out_.text("cases").map(Layout::lines, [&] {
      out_.text("only").map(Layout::one_line, [&] {
        for (const std::string& name : names) out_.entry(name.substr(1), name);
      });
    });
  }

  const Scenario& scenario_;
  std::optional<Field> source_;
  ActorId only_moved_;
  YamlWriter out_;
  ValueWriter values_;
};

}  // namespace

std::string scenario_yaml(const Scenario& scenario, const std::string& policy_path,
                          const std::string& comment) {
  if (scenario.behavior &&
      !(scenario.behavior->agents.empty() && scenario.behavior->cues.empty())) {
    throw std::logic_error("a behaviour script is written from its source");
  }
  return ScenarioWriter(scenario, std::nullopt).write(policy_path, ".", comment);
}

std::string scenario_yaml(const Scenario& scenario, const Field& source,
                          const std::filesystem::path& folder, ActorId only_moved) {
  const std::optional<Field> policy = source.find("policy");
  const bool is_file = policy && policy->is_scalar();
  FloorPositions floors(scenario, [] {});
  return ScenarioWriter(scenario, floors.apply_to(source), only_moved)
      .write(is_file ? path_from_folder(read_path(*policy), folder) : "", folder);
}

std::string yaml_time(Nanoseconds time) {
  return time == never ? "never" : decimal_text(time.count, 9) + 's';
}

}  // namespace sightline::inline scenario
