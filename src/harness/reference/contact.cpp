// Touch and damage.
#include <algorithm>

#include "harness/reference/reference.hpp"

namespace sightline::inline reference {

bool Reference::is_sheltered(const Pair& pair) {
  return std::ranges::any_of(volumes(VolumeKind::hiding, {}), [&](const Volume* volume) {
    return volume->stops_touch && touches(*volume, eye(pair.target), eye(pair.target)) &&
           !sees_out_of(*volume, pair.observer);
  });
}

bool Reference::in_contact(const Pair& pair) {
  return pair.archetype->touch && may_sense(pair) && spec(pair.target).kind != ActorKind::sound &&
         is_within(Use::touch, measure(Use::touch, feet(pair.observer), feet(pair.target)),
                   spec(pair.observer).body.radius + spec(pair.target).body.radius) &&
         !blocked(Use::touch, eye(pair.observer), eye(pair.target), {}) && !is_sheltered(pair);
}

void Reference::touch(Pair& pair) {
  const bool contact = in_contact(pair);
  if (contact != pair.contact) report({now, pair.observer, pair.target, TouchFlipped{contact}});
  pair.contact = contact;
  if (!contact) return;
  pair.sensed.struck = true;
  pair.sensed.offers.push_back({feet(pair.target), now, Sense::touch});
}

void Reference::take_damage(Pair& pair) {
  if (damage.empty() || !may_sense(pair)) return;
  const auto is_hit = [&](bool hidden) {
    return std::ranges::any_of(damage, [&](const Damage& hit) {
      return hit.victim == pair.observer && hit.source == pair.target && hit.hidden == hidden;
    });
  };
  Sensed& sensed = pair.sensed;
  if (is_hit(false)) {
    report({now, pair.observer, pair.target, DamageTaken{}});
    sensed.struck = true;
    sensed.offers.push_back({feet(pair.target), now, Sense::damage});
  } else if (is_hit(true)) {
    report({now, pair.observer, pair.target, DamageTaken{true}});
    sensed.hidden_damage = true;
    if (sensed.offers.empty()) sensed.offers.push_back({feet(pair.observer), now, Sense::damage});
  }
}

}  // namespace sightline::inline reference
