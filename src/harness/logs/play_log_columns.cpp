// Which of a log's columns hold what.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/logs/play_log.hpp"
#include "loader/text/suggestion.hpp"

namespace sightline::inline logs {

std::size_t PlayLog::column_named(const Field& place, std::string_view name) const {
  const std::vector<std::string>& names = table_->columns;
  // One that is spelled just so comes before those that differ in case or punctuation.
  const bool is_exact = std::count(names.begin(), names.end(), name) > 0;
  const auto fits = [&](const std::string& other) {
    return is_exact ? other == name : column_key(other) == column_key(name);
  };
  const auto found = std::find_if(names.begin(), names.end(), fits);
  if (found == names.end())
    place.fail(
        unknown_name("column", name, std::vector<std::string_view>(names.begin(), names.end())));
  if (std::any_of(found + 1, names.end(), fits))
    place.fail(fmt::format("{} has two columns '{}'; rename one", table_->file, name));
  return static_cast<std::size_t>(found - names.begin());
}

void PlayLog::find_column(LogRole role) {
  std::optional<std::size_t>& at = columns_[index(role)].at;
  if (const auto stated = stated_column(role)) {
    if (!stated->is("none")) at = column_named(*stated, stated->text("a column's name"));
    return;
  }
  const std::vector<std::string>& names = table_->columns;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (!column_has_role(names[column], role)) continue;
    if (at) fail_for_two_columns(role, *at, column);
    at = column;
  }
}

void PlayLog::fail_for_two_columns(LogRole role, std::size_t one, std::size_t other) const {
  throw InputError(
      {table_->file, table_->header_line},
      fmt::format("both '{0}' and '{1}' could be {2}; choose with columns: {{{2}: NAME}}",
                  table_->columns[one], table_->columns[other], word(role)));
}

void PlayLog::take_column(LogRole role, std::optional<std::size_t> column) {
  if (!has(role) && !stated_column(role)) columns_[index(role)].at = column;
}

// A name such as "world_x" is only read where no other columns could be the position.
const LogVector* PlayLog::position_vector() const {
  const LogVector* listed = nullptr;
  std::vector<const LogVector*> possible;
  for (const LogVector& vector : vectors_) {
    if (vector.is_list && is_plain_position_name(vector.name) && std::exchange(listed, &vector))
      field_.fail("the log has two lists that could be the position; choose with 'columns'");
    if (vector.kind == LogVector::Kind::position || vector.kind == LogVector::Kind::unknown)
      possible.push_back(&vector);
  }
  if (listed) return listed;
  if (possible.size() != 1 || possible[0]->kind != LogVector::Kind::position) return nullptr;
  // Where the player stands need not be where the noise is.
  return is_path_ || possible[0]->owner.empty() ? possible[0] : nullptr;
}

// A position needs its two level axes, and may leave out its height.
void PlayLog::find_position() {
  const LogRole level_axis = is_z_up(space_) ? LogRole::y : LogRole::z;
  if (!has(LogRole::x) && !has(LogRole::y) && !has(LogRole::z) && !stated_column(LogRole::x)) {
    if (const LogVector* vector = position_vector()) {
      take_column(LogRole::x, vector->parts[0]);
      take_column(LogRole::z, vector->parts[2]);
      take_column(vector->is_list && !vector->parts[2] ? level_axis : LogRole::y, vector->parts[1]);
    }
  }
  if (!has(LogRole::x) && !has(LogRole::y) && !has(LogRole::z)) return;
  for (const LogRole role : {LogRole::x, level_axis}) {
    if (!has(role)) fail_for_lack_of(role);
  }
}

const LogVector* PlayLog::vector_with(LogRole role) const {
  if (!has(role)) return nullptr;
  const auto found = std::ranges::find_if(vectors_, [&](const LogVector& vector) {
    return vector.has_column(*columns_[index(role)].at);
  });
  return found == vectors_.end() ? nullptr : &*found;
}

// "camera_rotation" or "enemy_yaw" is not the rotation of what "x" or "player_x" places.
const LogVector* PlayLog::rotation_vector() const {
  const LogVector* position = vector_with(LogRole::x);
  const LogVector* best = nullptr;
  bool is_tied = false;
  for (const LogVector& vector : vectors_) {
    if (!vector.is_rotation() || vector.owner != (position ? position->owner : "")) continue;
    // Sightline's own space has no order of Euler angles.
    if (vector.kind == LogVector::Kind::euler && space_ == Space::sightline) continue;
    if (best && vector.kind > best->kind) continue;
    is_tied = best && vector.kind == best->kind;
    best = &vector;
  }
  return is_tied ? nullptr : best;
}

void PlayLog::find_rotation(StatedAngles stated) {
  const bool is_chosen = has(LogRole::yaw) || stated_column(LogRole::yaw) || stated.facing;
  const LogVector* vector = is_chosen ? vector_with(LogRole::yaw) : rotation_vector();
  if (!vector) return;
  const bool reads_pitch = !stated.pitch && !has(LogRole::pitch) && !stated_column(LogRole::pitch);
  if (vector->kind == LogVector::Kind::quaternion || vector->kind == LogVector::Kind::direction) {
    take_whole_rotation(*vector);
    pitch_is_derived_ = reads_pitch;
  } else if (!is_chosen) {
    const bool is_euler = vector->kind == LogVector::Kind::euler;
    take_column(LogRole::yaw, vector->parts[is_euler ? vertical_part() : 0]);
    if (reads_pitch) take_column(LogRole::pitch, pitch_part(*vector));
    columns_[index(LogRole::yaw)].has_stated_unit = space_ == Space::unity
                                                        ? vector->name.ends_with("eulerangles")
                                                        : vector->name.ends_with("degrees");
  }
}

// No part of a quaternion or a direction is an angle, so naming one as the yaw means them all.
void PlayLog::take_whole_rotation(const LogVector& vector) {
  columns_[index(LogRole::yaw)].at.reset();
  rotation_ = vector;
  auto& parts = rotation_->parts;
  if (vector.kind == LogVector::Kind::direction) {
    parts[3].reset();
    if (vector.is_list && !parts[2] && !is_z_up(space_)) std::swap(parts[1], parts[2]);
    if (parts[is_z_up(space_) ? 1 : 2]) return;
    field_.fail(
        fmt::format("the direction '{:.60}' in {} lacks a level axis; state the log's 'space'",
                    table_->columns[*parts[0]], table_->file));
  }
  if (vector.is_list && space_ == Space::sightline) {
    field_.fail(fmt::format(
        "'{:.60}' in {} may be a quaternion's x or its w; state the 'space' of the engine that "
        "wrote it",
        table_->columns[*parts[0]], table_->file));
  }
  if (vector.is_list && space_ == Space::blender) std::ranges::rotate(parts, parts.begin() + 1);
}

std::optional<std::size_t> PlayLog::pitch_part(const LogVector& angles) const {
  const bool is_second = angles.kind == LogVector::Kind::named_angles || space_ == Space::unreal;
  return angles.parts[is_second ? 1 : 0];
}

void PlayLog::find_unit(LogRole role) {
  Column& column = columns_[index(role)];
  if (!column.at) return;
  for (const std::string_view usual :
       std::array<std::string_view, 3>{"s", length_unit(space_), "deg"}) {
    column.unit = find_log_unit(usual, role).value_or(column.unit);
  }
  if (role == LogRole::t && option("time_unit")) return;
  if (const auto stated = option("angle_unit"); stated && column.unit.of == LogUnit::Of::angle) {
    const std::optional<LogUnit> unit = find_log_unit(stated->text("a unit"), role);
    if (!unit) stated->fail("use deg or rad");
    column.unit = *unit;
    column.has_stated_unit = true;
    return;
  }
  try {
    const std::optional<LogUnit> named = column_unit(column_name(role), role);
    column.unit = named.value_or(column.unit);
    if (column.unit.name == "px" && !counts_pixels(space_))
      throw InputError(fmt::format("'{}' is in pixels; state their scale, as in 'space: 32px/m'",
                                   column_name(role)));
    column.has_stated_unit |= named || column_key(column_name(role)) == "seconds";
  } catch (const InputError& error) {
    throw InputError({table_->file, table_->header_line}, error.cause());
  }
}

}  // namespace sightline::inline logs
