#include "harness/reference/omissions.hpp"

#include <boost/test/unit_test.hpp>
#include <type_traits>

#include "harness/reference/traces.hpp"

namespace sightline::generated {
namespace {

template <class Visit>
void visit_parts(Scenario& scenario, Policy& policy, Visit visit) {
  const auto each = [&](auto& parts) {
    for (auto& part : parts) visit(part);
  };
  each(scenario.actors);
  each(scenario.damage);
  each(scenario.volumes);
  each(policy.archetypes);
  for (Door& door : scenario.doors) {
    visit(door);
    visit(door.path);
  }
  for (PlacedVolume& placed : scenario.volumes) visit(placed.volume);
  for (Actor& actor : scenario.actors) {
    visit(actor.spec);
    visit(actor.motion);
    each(actor.spec.body.stances);
  }
  for (Archetype& archetype : policy.archetypes) {
    each(archetype.sights);
    for (SightPolicy& sight : archetype.sights) each(sight.by_stance);
    if (archetype.hearing) each(archetype.hearing->rings);
    if (archetype.alerts) visit(*archetype.alerts);
  }
}

}  // namespace

template <class Part, class Value>
void Omissions::add(const std::string& name, Value Part::* member) {
  idle_[name] = [member](Scenario& scenario, Policy& policy) {
    visit_parts(scenario, policy, [&]<class Any>(Any& part) {
      if constexpr (std::is_same_v<Any, Part>) part.*member = Part{}.*member;
    });
  };
}

template <class Change>
void Omissions::add_cue(const std::string& name) {
  idle_[name] = [](Scenario& scenario, Policy& /*policy*/) {
    std::erase_if(scenario.cues,
                  [](const Cue& cue) { return std::holds_alternative<Change>(cue.change); });
  };
}

Omissions::Omissions() {
  add("vertical_fov", &SightPolicy::vertical_fov);
  add("fov_by_distance", &SightPolicy::fov_by_distance);
  add("min_range", &SightPolicy::min_range);
  add("apex_behind", &SightPolicy::apex_behind);
  add("range_from", &SightPolicy::range_from);
  add("point", &SightPolicy::point);
  add("a sight's when", &SightPolicy::when);
  add("gain_by_distance", &SightPolicy::gain_by_distance);
  add("gain_by_angle", &SightPolicy::gain_by_angle);
  add("gain_by_light", &SightPolicy::gain_by_light);
  add("gain_by_speed", &SightPolicy::gain_by_speed);
  add("a stance's factor", &StanceRule::factor);
  add("a stance's min_points", &StanceRule::min_points);
  add("kinds", &Ring::kinds);
  add("a ring's when", &Ring::when);
  add("scatter", &Ring::scatter);
  add("alerts.channel", &AlertPolicy::channel);
  add("alerts.from", &AlertPolicy::from);
  add("alerts.windup", &AlertPolicy::windup);
  add("alerts.muffle", &AlertPolicy::muffle);
  add("alerts.ignores", &AlertPolicy::ignores);
  add("listens", &Archetype::listens);
  add("head", &Motion::head);
  add("an actor's kind", &ActorSpec::kind);
  add("an actor's present", &Actor::present);
  add("disabled", &Actor::disabled);
  add("hidden", &Damage::hidden);
  add("blocked_by", &SightPolicy::blocked_by);
  add("notices_disabled", &Archetype::notices_disabled);
  add("eye_forward", &Stance::eye_forward);
  add("eye_right", &Stance::eye_right);
  add("density", &Volume::density);
  add("see_out", &Volume::see_out);
  add("stops_touch", &Volume::stops_touch);
  add("reveal", &Volume::reveal);
  add("a volume's layer", &Volume::layer);
  add("a volume's present", &PlacedVolume::present);
  add("an object's offset", &ObjectPath::offset);
  add("an object's turn", &ObjectPath::turn);
  add("hinge", &ObjectPath::hinge);
  add("npcs_open", &Door::npcs_open);
  idle_["links"] = [](Scenario& scenario, Policy& /*policy*/) {
    std::shared_ptr<const Navmesh>& navmesh = scenario.level.navmesh;
    if (navmesh) navmesh = std::make_shared<Navmesh>(navmesh->with_links({}));
  };
  add_cue<SetStance>("stance");
  add_cue<SetLight>("an actor's light");
  add_cue<SetTeam>("a change of team");
  add_cue<AttitudeRule>("a change of attitude");
  add_cue<Forget>("forget");
  idle_["seed"] = [](Scenario& scenario, Policy& /*policy*/) { scenario.seed = 0; };
  for (const std::string_view kind : words_of(VolumeKind{})) {
    idle_["a volume of " + std::string(kind)] = [kind](Scenario& scenario, Policy& /*policy*/) {
      std::erase_if(scenario.volumes,
                    [&](const PlacedVolume& placed) { return word(placed.volume.kind) == kind; });
    };
  }
}

void Omissions::note(const Scenario& scenario, const std::string& trace) {
  std::erase_if(idle_, [&](const auto& entry) {
    Scenario poorer = scenario;
    const auto policy = std::make_shared<Policy>(*scenario.policy);
    poorer.policy = policy;
    entry.second(poorer, *policy);
    return runtime_trace(poorer) != trace;
  });
}

void Omissions::check() const {
  for (const auto& entry : idle_) BOOST_ERROR("no generated run depends on " << entry.first);
}

}  // namespace sightline::generated
