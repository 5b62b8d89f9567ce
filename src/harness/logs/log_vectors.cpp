#include "harness/logs/log_vectors.hpp"

#include <algorithm>
#include <map>

#include "harness/logs/log_columns.hpp"

namespace sightline::inline logs {
namespace {

using VectorKind = LogVector::Kind;
using KeyList = std::initializer_list<std::string_view>;

bool is_among(std::string_view key, KeyList keys) {
  return std::ranges::count(keys, key) > 0;
}

bool holds_any(std::string_view key, KeyList pieces) {
  return std::ranges::any_of(
      pieces, [&](std::string_view piece) { return key.find(piece) != std::string_view::npos; });
}

// Removes one of the words from the front of the key, and returns it.
std::string_view take_first_word(std::string_view& key, KeyList words) {
  for (const std::string_view one : words) {
    if (!key.starts_with(one)) continue;
    key.remove_prefix(one.size());
    return one;
  }
  return {};
}

struct PartOfVector {
  enum class Form : std::uint8_t { axes, list, angles };

  std::string name;
  Form form;
  std::size_t index;
};

std::optional<PartOfVector> part_of_vector(std::string_view column) {
  using Form = PartOfVector::Form;
  if (column.size() > 2 && column[column.size() - 2] == '.' && column.back() >= '0' &&
      column.back() <= '3') {
    return PartOfVector{column_key_without_unit(column.substr(0, column.size() - 2)), Form::list,
                        static_cast<std::size_t>(column.back() - '0')};
  }
  const std::string key = column_key_without_unit(column);
  if (key.empty()) return std::nullopt;
  if (key.ends_with("yaw")) return PartOfVector{key.substr(0, key.size() - 3), Form::angles, 0};
  if (key.ends_with("pitch")) return PartOfVector{key.substr(0, key.size() - 5), Form::angles, 1};
  constexpr std::string_view axes = "xyzw";
  if (const std::size_t axis = axes.find(key.back()); axis != std::string_view::npos)
    return PartOfVector{key.substr(0, key.size() - 1), Form::axes, axis};
  if (const std::size_t axis = axes.find(key.front()); axis != std::string_view::npos)
    return PartOfVector{key.substr(1), Form::axes, axis};
  return std::nullopt;
}

void classify(LogVector& vector, bool has_named_angles) {
  std::string_view key = vector.name;
  const KeyList of_no_account{"transform", "global", "world"};
  take_first_word(key, of_no_account);
  vector.owner = take_first_word(key, {"actor", "player", "pawn", "character", "entity", "agent"});
  while (!take_first_word(key, of_no_account).empty()) continue;

  const bool is_rotation = is_among(key, {"rot", "rotation", "rotator", "orientation"});
  const bool has_three = vector.parts[0] && vector.parts[1] && vector.parts[2];
  if (has_named_angles) {
    vector.kind = VectorKind::named_angles;
    if (is_rotation || key.empty()) return;
  } else if (has_three && vector.parts[3] &&
             (is_rotation || key == "q" || holds_any(key, {"rot", "quat", "orientation"}))) {
    vector.kind = VectorKind::quaternion;
    if (is_rotation || is_among(key, {"q", "quat", "quaternion", "rotationquaternion"})) return;
  } else if (has_three && (is_rotation || holds_any(key, {"rotation", "euler", "angles"}))) {
    vector.kind = VectorKind::euler;
    if (is_rotation || is_among(key, {"euler", "eulerangles", "rotationeuler",
                                      "rotationeulerangles", "rotationdegrees"})) {
      return;
    }
  } else if (holds_any(key, {"forward", "fwd", "dir", "facing", "heading"})) {
    vector.kind = VectorKind::direction;
    if (is_among(key, {"forward", "forwardvector", "fwd", "dir", "direction", "facing", "heading",
                       "lookdir", "lookdirection", "viewdir", "viewdirection"})) {
      return;
    }
  } else if (is_plain_position_name(key) ||
             is_among(key, {"p", "origin", "translation", "coord", "coords", "coordinates"})) {
    vector.kind = VectorKind::position;
    return;
  } else if (key == "v" ||
             holds_any(key, {"vel", "speed", "acc", "scale", "size", "extent", "normal", "input",
                             "stick", "mouse", "screen", "color", "rot"})) {
    vector.kind = VectorKind::unrelated;
  }
  vector.owner = vector.name;
}

}  // namespace

bool LogVector::has_column(std::size_t column) const {
  return std::ranges::count(parts, std::optional(column)) > 0;
}

std::vector<LogVector> find_vectors(const std::vector<std::string>& columns) {
  using Form = PartOfVector::Form;
  std::map<std::pair<std::string, Form>, LogVector> by_name;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (const auto part = part_of_vector(columns[column]))
      by_name[{part->name, part->form}].parts[part->index] = column;
  }
  std::vector<LogVector> vectors;
  for (auto& [key, vector] : by_name) {
    const bool has_named_angles = key.second == Form::angles;
    if (!vector.parts[0] || (!has_named_angles && !vector.parts[1] && !vector.parts[2])) continue;
    vector.name = key.first;
    vector.is_list = key.second == Form::list;
    classify(vector, has_named_angles);
    vectors.push_back(vector);
  }
  return vectors;
}

}  // namespace sightline::inline logs
