#include "harness/scenario/file/unmatched_names.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "harness/scenario/behavior_mentions.hpp"
#include "harness/scenario/file/typo.hpp"
#include "runtime/behavior/behavior.hpp"

namespace sightline::inline scenario {
namespace {

// Each name is compared with no more than this many others.
constexpr std::size_t most_candidates = 200;

struct Usage {
  std::string_view kind;
  std::string_view key;
  std::optional<Doubt>
      doubt;  // Of a name that nothing matches or resembles; none if that is usual.
};

class NameMatcher {
 public:
  // What one list holds already is not what it meant by another name.
  template <class Names>
  void match(const Usage& usage, const Names& list, const NameSet& known) {
    for (const std::string_view name : list) {
      if (known.contains(name) || !judged_.emplace(usage.kind, name).second) continue;
      std::vector<std::string_view> candidates;
      for (const std::string_view other : known) {
        if (candidates.size() == most_candidates) break;
        if (std::find(list.begin(), list.end(), other) == list.end()) candidates.push_back(other);
      }
      add(usage, name, candidates);
    }
  }

  // For names that each bring a thing into being. Those that are `sure` are spelt rightly.
  void tell_apart(const Usage& usage, const std::vector<std::string_view>& names, NameSet sure) {
    for (const std::string_view name : names) {
      if (sure.size() > most_candidates) return;
      if (!sure.contains(name)) add(usage, name, {sure.begin(), sure.end()});
      sure.insert(name);
    }
  }

  std::vector<UnmatchedName> found;

 private:
  void add(const Usage& usage, std::string_view name, const std::vector<std::string_view>& others) {
    const auto meant = std::ranges::find_if(
        others, [&](std::string_view other) { return differ_by_a_typo(name, other); });
    if (meant != others.end()) {
      found.push_back({usage.kind, usage.key, name, {*meant}, Doubt::typo});
    } else if (usage.doubt && !others.empty()) {
      found.push_back({usage.kind, usage.key, name, others, *usage.doubt});
    }
  }

  std::set<std::pair<std::string_view, std::string_view>> judged_;
};

void match_layers(const Policy& policy, const NameSet& layers, NameMatcher& matcher) {
  constexpr Usage usage{"layer", "ignores", Doubt::not_in_scenario};
  for (const Archetype& archetype : policy.archetypes) {
    for (const SightPolicy& sight : archetype.sights) matcher.match(usage, sight.ignores, layers);
    if (archetype.hearing) matcher.match(usage, archetype.hearing->ignores, layers);
    if (archetype.alerts) matcher.match(usage, archetype.alerts->ignores, layers);
  }
}

void match_teams(const Scenario& scenario, NameMatcher& matcher) {
  std::vector<std::string_view> teams;
  std::vector<const AttitudeRule*> rules;
  for (const AttitudeRule& rule : scenario.policy->attitudes) rules.push_back(&rule);
  for (const Archetype& archetype : scenario.policy->archetypes) teams.emplace_back(archetype.team);
  for (const Actor& actor : scenario.actors) teams.emplace_back(actor.spec.team);
  for (const Cue& cue : scenario.cues) {
    if (const auto* change = std::get_if<SetTeam>(&cue.change)) teams.emplace_back(change->team);
    if (const auto* rule = std::get_if<AttitudeRule>(&cue.change)) rules.push_back(rule);
  }
  const NameSet known(teams.begin(), teams.end());
  NameSet sure;
  for (const AttitudeRule* rule : rules) {
    for (const std::string_view team : rule->teams) {
      sure.insert(team);
      matcher.match({"team", "teams", Doubt::not_in_scenario}, std::array{team}, known);
    }
  }
  matcher.tell_apart({"team", "team", {}}, teams, sure);
}

void match_channels(const Policy& policy, NameMatcher& matcher) {
  std::vector<std::string_view> channels;
  for (const Archetype& archetype : policy.archetypes) {
    if (archetype.alerts) channels.emplace_back(archetype.alerts->channel);
  }
  const NameSet known(channels.begin(), channels.end());
  NameSet sure;
  for (const Archetype& archetype : policy.archetypes) {
    std::vector<std::string_view> listens(archetype.listens.begin(), archetype.listens.end());
    std::erase(listens, default_channel);
    matcher.match({"channel", "listens", Doubt::not_in_policy}, listens, known);
    if (listens.size() > 1) sure.insert(listens.begin(), listens.end());
  }
  matcher.tell_apart({"channel", "channel", {}}, channels, sure);
}

void match_stances(const Scenario& scenario, NameMatcher& matcher) {
  NameSet known{standing_stance};
  const auto note = [&](const Body& body) {
    for (const Stance& stance : body.stances) known.insert(stance.name);
  };
  for (const Archetype& archetype : scenario.policy->archetypes) note(archetype.body);
  for (const Actor& actor : scenario.actors) note(actor.spec.body);
  const auto doubt = known.size() > 1 ? std::optional(Doubt::not_in_scenario) : std::nullopt;
  for (const Archetype& archetype : scenario.policy->archetypes) {
    for (const SightPolicy& sight : archetype.sights) {
      std::vector<std::string_view> names;
      names.reserve(sight.by_stance.size());
      for (const StanceRule& rule : sight.by_stance) names.emplace_back(rule.name);
      matcher.match({"stance", "by_stance", doubt}, names, known);
    }
  }
}

void match_noise_kinds(const Scenario& scenario, NameMatcher& matcher) {
  NameSet listed;
  bool hears_the_rest = false;
  for (const Archetype& archetype : scenario.policy->archetypes) {
    if (!archetype.hearing) continue;
    for (const Ring& ring : archetype.hearing->rings) {
      listed.insert(ring.kinds.begin(), ring.kinds.end());
      hears_the_rest = hears_the_rest || ring.kinds.empty();
    }
  }
  const auto doubt = hears_the_rest ? std::nullopt : std::optional(Doubt::not_in_scenario);
  NameSet sounded;
  for (const RepeatedNoise& noise : scenario.noises) {
    if (noise.kind.empty() || !sounded.insert(noise.kind).second) continue;
    matcher.match({"kind of noise", "kind", doubt}, std::array{std::string_view(noise.kind)},
                  listed);
  }
  matcher.match({"kind of noise", "kinds", Doubt::not_in_scenario}, listed, sounded);
}

void match_actors(const Scenario& scenario, NameMatcher& matcher) {
  const BehaviorLibrary* library = behavior_library(*scenario.policy);
  if (!scenario.behavior || library->actors.empty()) return;
  NameSet known;
  for (const Actor& actor : scenario.actors) known.insert(actor.spec.name);
  std::vector<std::string_view> names;
  names.reserve(library->actors.size());
  for (const Definition& actor : library->actors) names.emplace_back(actor.name);
  matcher.match({"actor", "of", Doubt::not_in_scenario}, names, known);
}

// A game may give any tag, so only a typo is wrong. The reader has checked the scenario's own.
void match_tags(const Scenario& scenario, NameMatcher& matcher) {
  const BehaviorLibrary* library = behavior_library(*scenario.policy);
  if (library == nullptr) return;
  BehaviorMentions mentions = behavior_mentions(*scenario.policy);
  collect_given_tags(scenario, mentions.given_tags);
  NameSet given;
  NameSet tested;
  for (const Definition& tag : library->tags) {
    if (mentions.given_tags.contains(tag.name)) {
      given.insert(tag.name);
    } else if (std::ranges::count(mentions.tested_tags, tag.name, &NameRef::name) > 0) {
      tested.insert(tag.name);
    }
  }
  matcher.match({"tag", "", {}}, tested, given);
}

}  // namespace

std::vector<UnmatchedName> unmatched_names(const Scenario& scenario, const NameSet& layers) {
  NameMatcher matcher;
  match_layers(*scenario.policy, layers, matcher);
  match_teams(scenario, matcher);
  match_channels(*scenario.policy, matcher);
  match_stances(scenario, matcher);
  match_noise_kinds(scenario, matcher);
  match_actors(scenario, matcher);
  match_tags(scenario, matcher);
  return std::move(matcher.found);
}

}  // namespace sightline::inline scenario
