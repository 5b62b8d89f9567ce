#include "harness/level/link_reader.hpp"

#include <fmt/format.h>

#include <utility>
#include <variant>

#include "runtime/core/error.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline level {

void read_links(const Field& field, LevelSource& level) {
  constexpr std::size_t most_links = 10'000;
  if (const auto stored = field.find("stored_links")) level.recipe.stored_links = stored->boolean();
  const std::optional<Field> links = field.find("links");
  if (!links) return;
  for (const Field& entry : links->named_entries(most_links)) {
    entry.allow_keys({"from", "to", "one_way", "sound"});
    if (std::holds_alternative<std::monostate>(level.recipe.navmesh))
      entry.fail_at_key("a link joins two places on a navmesh; add 'navmesh: {}' to 'level'");
    NavLink link{std::string(entry.key()), entry.require("from").position(),
                 entry.require("to").position()};
    if (link.from == link.to) entry.require("to").fail("a link's ends must differ");
    if (const auto one_way = entry.find("one_way")) link.one_way = one_way->boolean();
    if (const auto sound = entry.find("sound")) link.carries_sound = sound->boolean();
    level.recipe.links.push_back(std::move(link));
    level.link_places.push_back(entry.place());
  }
}

Navmesh linked_navmesh(const Navmesh& navmesh, const LevelSource& source) {
  std::vector<NavLink> links = source.recipe.links;
  for (std::size_t index = 0; index < links.size(); ++index) {
    for (const Point end : {links[index].from, links[index].to}) {
      if (navmesh.locate(end)) continue;
      throw InputError(source.link_places.empty() ? Place{} : source.link_places[index],
                       fmt::format("{}: its end at {} is more than 1 m from the navmesh",
                                   links[index].name, point_text(end, source.space)));
    }
  }
  if (source.recipe.stored_links)
    links.insert(links.end(), navmesh.links().begin(), navmesh.links().end());
  return navmesh.with_links(std::move(links));
}

}  // namespace sightline::inline level
