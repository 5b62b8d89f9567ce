#include "harness/scenario/file/floor_positions.hpp"

#include <utility>

#include "harness/scenario/file/value_writer.hpp"

namespace sightline::inline scenario {
namespace {

void copy_patrol_stop(YamlWriter& out, const Field& stop, Micrometres pivot) {
  if (stop.is_map()) {
    out.map(YamlWriter::Layout::one_line, [&] {
      for (const Field& entry : stop.entries()) {
        out.text(entry.key());
        entry.key() == "at" ? copy_patrol_stop(out, entry, pivot) : void(out.copy(entry));
      }
    });
  } else if (stop.lacks_height()) {
    ValueWriter(out, stop.space()).position(raised(stop.position(), pivot), true);
  } else {
    out.copy(stop);
  }
}

}  // namespace

FloorPositions::FloorPositions(const Scenario& scenario, std::function<void()> load_level)
    : find_([this, &scenario, load = std::move(load_level)](const Field& position, Point at) {
        load();
        if (!scenario.level.collision)
          position.fail("the level has a 'floor' to stand on, but no mesh or box");
        if (!finder_) finder_.emplace(scenario.level.collision->mesh(), scenario.doors);
        return finder_->choose(choice_, at, position);
      }) {}

Field FloorPositions::apply_to(const Field& top) {
  const std::optional<Field> level = top.find("level");
  const std::optional<Field> floor = level ? level->find("floor") : std::nullopt;
  if (!floor) return top;
  choice_ = floor->choice<FloorChoice>();
  return top.with_floors(find_);
}

void copy_with_heights(YamlWriter& out, const Field& field, Micrometres pivot) {
  if (!field.has_floors() || !(field.find("patrol") || field.find("walk"))) {
    out.copy(field);
    return;
  }
  out.map(YamlWriter::Layout::one_line, [&] {
    for (const Field& entry : field.entries()) {
      out.text(entry.key());
      if (entry.key() != "patrol" && entry.key() != "walk") {
        out.copy(entry);
        continue;
      }
      out.list(YamlWriter::Layout::one_line, [&] {
        for (const Field& stop : entry.items()) copy_patrol_stop(out, stop, pivot);
      });
    }
  });
}

}  // namespace sightline::inline scenario
