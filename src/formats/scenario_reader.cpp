#include "formats/scenario_reader.hpp"

#include <fmt/core.h>

#include "formats/actor_reader.hpp"
#include "formats/expectation_reader.hpp"
#include "formats/policy_reader.hpp"

namespace sightline {
namespace {

constexpr std::int64_t most_noises = 20 * million;

std::vector<Field> items_of(const Field& top, std::string_view key) {
  const std::optional<Field> list = top.find(key);
  return list ? list->items() : std::vector<Field>{};
}

std::shared_ptr<const Policy> read_or_load_policy(const Field& field, LevelCache& cache) {
  if (!field.is_scalar()) return std::make_shared<Policy>(read_policy(field));
  return blaming(field.place(), "policy", [&] { return cache.policy(read_path(field)); });
}

RepeatedNoise read_noise(const Field& field, const Scenario& scenario) {
  field.allow_keys({"t", "source", "loudness", "at", "every", "until"});
  RepeatedNoise noise{{field.require("t").number<Nanoseconds>(any_span),
                       read_actor_name(field.require("source"), scenario.actors)}};
  if (const auto loudness = field.find("loudness")) {
    noise.first.loudness = loudness->number<Billionths>({0, max_loudness.count});
  }
  if (const auto at = field.find("at")) noise.first.at = at->position();
  if (const auto every = field.find("every"))
    noise.every = every->number<Nanoseconds>(any_span.above_zero());
  if (const auto until = field.find("until")) {
    noise.until = until->number<Nanoseconds>(any_span);
    if (noise.every != never && noise.until < noise.first.time)
      until->fail("it is before 't', so the noise would never sound");
  }
  return noise;
}

void read_happenings(const Field& top, Scenario& scenario) {
  std::int64_t sounds = 0;
  for (const Field& field : items_of(top, "noises")) {
    const RepeatedNoise& noise = scenario.noises.emplace_back(read_noise(field, scenario));
    const Nanoseconds span = std::min(noise.until, scenario.duration) - noise.first.time;
    sounds += 1 + std::max<std::int64_t>(0, span.count / noise.every.count);
    if (sounds > most_noises) {
      field.find("every").value_or(field).fail(
          fmt::format("with their repeats, the noises pass the limit of {}", most_noises));
    }
  }
  for (const Field& field : items_of(top, "damage")) {
    field.allow_keys({"t", "source", "victim"});
    scenario.damage.push_back({field.require("t").number<Nanoseconds>(any_span),
                               read_actor_name(field.require("source"), scenario.actors),
                               read_actor_name(field.require("victim"), scenario.actors)});
  }
}

std::optional<Nanoseconds> read_tolerance(const Field& field) {
  if (field.is("auto")) return std::nullopt;
  return field.number<Nanoseconds>(any_span.or_word("auto"));
}

Loop read_loop(const Field& field) {
  field.allow_keys({"poses", "fps", "tolerance"});
  Loop loop;
  if (const auto poses = field.find("poses")) loop.poses = poses->choice<PoseMode>();
  if (const auto fps = field.find("fps")) {
    constexpr std::size_t most_rates = 100;
    loop.rates.clear();
    for (const Field& item : fps->is_list() ? fps->items(most_rates) : std::vector{*fps}) {
      const std::optional<FrameRate> rate = parse_frame_rate(item.text("a frame rate"));
      if (!rate) item.fail(fmt::format("'{}' is not {}", item.text(), frame_rate_forms()));
      loop.rates.push_back(*rate);
    }
    if (loop.rates.empty()) fps->fail("name at least one rate");
  }
  const auto tolerance = field.find("tolerance");
  if (tolerance && tolerance->is_map()) {
    tolerance->allow_keys(std::span(all_words<State>).subspan(1));  // Unknown is never entered.
    for (const Field& entry : tolerance->entries()) {
      loop.tolerances[static_cast<std::size_t>(*from_word<State>(entry.key()))] =
          read_tolerance(entry);
    }
  } else if (tolerance) {
    loop.tolerances.fill(read_tolerance(*tolerance));
  }
  return loop;
}

void load_level(const Field& top, LevelCache& levels, Workers& workers, Scenario& scenario) {
  const std::optional<Field> field = top.find("level");
  const LevelSource source = field ? read_level(*field) : LevelSource{};
  if (std::holds_alternative<std::monostate>(source.recipe.navmesh)) {
    for (const Actor& actor : scenario.actors) {
      const auto& archetype = actor.spec.archetype;
      if (!archetype || !scenario.policy->archetypes[*archetype].needs_navmesh()) continue;
      top.require("actors")
          .require(actor.spec.name)
          .require("archetype")
          .fail(
              "one of its senses needs a navmesh, and the level has none; add 'navmesh: {}' to "
              "'level'");
    }
  }
  scenario.level = levels.load(source, workers);
  scenario.doors = source.doors;
  for (Door& door : scenario.doors) {
    const std::size_t objects = scenario.level.collision->mesh().objects.size();
    door.object += static_cast<std::uint32_t>(objects - source.recipe.boxes.size());
  }
}

}  // namespace

Scenario read_scenario(const Field& top, LevelCache& levels, Workers& workers,
                       const std::shared_ptr<const Policy>& stand_in) {
  Scenario scenario{.file = top.place().file};
  scenario.space = top.checked_space();
  const auto description = top.find("description");
  if (description && description->node().kind != YamlNode::Kind::null) {
    scenario.description = description->text();
  }
  scenario.policy = stand_in ? stand_in : read_or_load_policy(top.require("policy"), levels);
  scenario.duration = top.require("duration").number<Nanoseconds>(any_span);
  scenario.actors = read_actors(top.require("actors"), *scenario.policy);
  read_happenings(top, scenario);
  if (const auto loop = top.find("loop")) scenario.loop = read_loop(*loop);
  scenario.golden = read_golden_detail(top);
  for (const Field& field : items_of(top, "expect")) {
    scenario.expectations.push_back(read_expectation(field, scenario));
  }
  // Last, so that a slip in the text is reported before a long bake.
  load_level(top, levels, workers, scenario);
  return scenario;
}

std::optional<Detail> read_golden_detail(const Field& top) {
  const std::optional<Field> golden = top.find("golden");
  if (!golden) return Detail::events;
  std::vector<std::string_view> words(all_words<Detail>.begin(), all_words<Detail>.end());
  words.emplace_back("none");
  return from_word<Detail>(words[golden->choice("value", words)]);
}

}  // namespace sightline
