#include "support/test_simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline {
namespace {

Level level_of_boxes(const std::vector<TestBox>& boxes) {
  if (boxes.empty()) return {};
  Mesh mesh;
  for (const TestBox& box : boxes) {
    add_box(mesh, {"box", box.layer}, box.min.point(), box.max.point());
  }
  Workers this_thread;
  return {.collision = std::make_shared<const Collision>(std::move(mesh), this_thread)};
}

}  // namespace

Point Metres::point() const {
  return {std::llround(x * 1e6), std::llround(y * 1e6), std::llround(z * 1e6)};
}

Policy policy_from_text(const std::string& yaml) {
  return read_policy(Field(*parse_yaml(yaml, "policy.yaml")));
}

std::string sight_with(const std::string& more_keys) {
  return "sight: {main: {range: 10, fov: 90, " + more_keys + "}}, ";
}

TestSimulation::TestSimulation(const std::string& guard_keys, const TestSetup& setup)
    : simulation_(std::make_shared<const Policy>(policy_from_text(
                      fmt::format("{{tick_rate: {}, archetypes: {{guard: {{{}}}, {}}}}}",
                                  setup.tick_rate, guard_keys, setup.archetypes))),
                  level_of_boxes(setup.boxes)) {
  add("guard", {}, "guard");
  add("thief", far_behind);
}

ActorId TestSimulation::add(const std::string& name, Metres feet, const std::string& archetype) {
  ActorSpec spec{.name = name};
  if (!archetype.empty()) {
    const std::vector<Archetype>& all = simulation_.policy().archetypes;
    const auto index = std::ranges::find(all, archetype, &Archetype::name) - all.begin();
    spec.archetype = static_cast<std::uint32_t>(index);
    spec.team = all.at(*spec.archetype).team;
    spec.body = all.at(*spec.archetype).body;
  }
  return simulation_.add_actor(std::move(spec), {feet.point()});
}

TestSimulation& TestSimulation::on(std::int64_t tick) {
  if (simulation_.next_tick().count > tick) throw std::logic_error("that tick has already run");
  Workers this_thread;
  while (simulation_.next_tick().count < tick) {
    simulation_.advance_to(simulation_.policy().tick_rate.time_up(simulation_.next_tick()));
    simulation_.step(TickRate::instant(simulation_.next_tick()), this_thread);
    events_.insert(events_.end(), simulation_.events().begin(), simulation_.events().end());
  }
  return *this;
}

void TestSimulation::move(ActorId actor, Metres feet, double facing, double pitch) {
  simulation_.set_pose(actor,
                       {feet.point(), {std::llround(facing * 1e3)}, {std::llround(pitch * 1e3)}});
}

void TestSimulation::noise(std::optional<Metres> at, ActorId source, double loudness,
                           const std::string& kind) {
  simulation_.report(Noise{now(),
                           source,
                           {std::llround(loudness * 1e9)},
                           at ? std::optional(at->point()) : std::nullopt,
                           find_noise_kind(simulation_.policy().noise_kinds(), kind)});
}

void TestSimulation::hit(ActorId victim, ActorId source) {
  simulation_.report(Damage{now(), source, victim});
}

double TestSimulation::meter() const {
  return static_cast<double>(pair().meter.count) /
         static_cast<double>(thousand * simulation_.policy().tick_rate.per_second);
}

std::string TestSimulation::last_known(ActorId observer) const {
  const std::optional<Evidence> known = pair(observer).last_known();
  if (!known) return "none";
  return fmt::format("{} {} at {} {} {}", word(known->sense), known->tick.count,
                     decimal_text(known->at.x, 6), decimal_text(known->at.y, 6),
                     decimal_text(known->at.z, 6));
}

template <class Describe>
std::string TestSimulation::history(ActorId observer, const Describe& describe) const {
  std::string text;
  for (const Event& event : events_) {
    const std::string what = event.observer == observer ? describe(event) : "";
    if (what.empty()) continue;
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", event.tick.count, what);
  }
  return text;
}

std::string TestSimulation::states(ActorId observer) const {
  return history(observer, [](const Event& event) {
    const auto* change = std::get_if<StateChanged>(&event.what);
    return std::string(change != nullptr && event.target == the_thief ? word(change->to) : "");
  });
}

std::string TestSimulation::alerts(ActorId observer) const {
  return history(observer, [&](const Event& event) -> std::string {
    if (event.target != the_thief) return "";
    if (std::holds_alternative<AlertExpired>(event.what)) return "expired";
    const auto* accepted = std::get_if<AlertAccepted>(&event.what);
    return accepted != nullptr ? "from " + name_of(accepted->alert.sender) : "";
  });
}

std::string TestSimulation::primaries() const {
  return history(the_guard, [&](const Event& event) {
    return std::holds_alternative<PrimaryChanged>(event.what) ? name_of(event.target) : "";
  });
}

std::string TestSimulation::name_of(ActorId actor) const {
  return actor == nobody ? "nobody" : simulation_.state().actors[actor].spec.name;
}

Nanoseconds TestSimulation::now() const {
  return simulation_.policy().tick_rate.time(simulation_.next_tick());
}

}  // namespace sightline
