// Typed access to a YAML tree. Every refusal names the place and the key.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "loader/text/numbers.hpp"
#include "loader/yaml/yaml_tree.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline loader {

inline constexpr Limits any_heading{-100 * billion, 100 * billion};  // In millidegrees.
inline constexpr Limits zero_to_one{0, billion};                     // In billionths.

// Of what two-number corners give in pixels.
inline constexpr Micrometres top_down_wall_height = metres(3);

// A value of a tree, with the key under which it stands. Lengths, speeds, positions and angles are
// written in the `space` that the file states, and come out in ours.
class Field {
 public:
  // Where the marker lies that a field names. Absent if the level has no mesh.
  using FindMarker = std::function<std::optional<Point>(const Field& name)>;
  // The height of the floor on which a position stands that is written without one.
  using FindFloor = std::function<std::int64_t(const Field& position, Point at)>;

  // The tree's root, with `$name` left as it is.
  explicit Field(const YamlTree& tree) : Field(tree, tree.root()) {}
  Field(const YamlTree& tree, const YamlNode& root);

  // The same value, below which `$name` takes the value that this map, if any, gives it.
  Field with_variables(const std::optional<Field>& variables) const;
  // The same value, below which a name may stand for a position. `find` must outlive it.
  Field with_markers(const FindMarker& find) const;
  // Likewise, below which a position without a height stands on a floor.
  Field with_floors(const FindFloor& find) const;
  bool has_floors() const { return find_floor_ != nullptr; }
  // Another value under the same key. The node must outlive it.
  Field with_node(const YamlNode& node) const;
  // The same value, read in another space.
  Field with_space(Space space) const;

  Space space() const { return space_; }
  // The same, for the top of a scenario or policy: refuses a `space` that is none.
  Space checked_space() const;

  const YamlNode& node() const { return *node_; }
  std::string_view key() const { return key_; }
  Place place() const { return tree_->place_of(*node_); }
  bool is_map() const { return node_->kind == YamlNode::Kind::map; }
  bool is_list() const { return node_->kind == YamlNode::Kind::list; }
  bool is_scalar() const { return node_->kind == YamlNode::Kind::scalar; }
  bool is(std::string_view scalar) const { return is_scalar() && node_->text == scalar; }

  [[noreturn]] void fail(const std::string& cause) const;
  // At the key, for what is wrong with the entry and not with its value.
  [[noreturn]] void fail_at_key(const std::string& cause) const;

  // Lists and maps. A key with no value counts as an empty one.
  std::vector<Field> items(std::size_t most = SIZE_MAX) const;
  std::vector<Field> entries(std::size_t most = SIZE_MAX) const;
  // Entries whose keys are names that the user chose, in the order of those names.
  std::vector<Field> named_entries(std::size_t most) const;
  void allow_keys(std::span<const std::string_view> keys) const;
  void allow_keys(std::initializer_list<std::string_view> keys) const {
    allow_keys(std::span(keys.begin(), keys.size()));
  }
  std::optional<Field> find(std::string_view key) const;
  Field require(std::string_view key) const;

  // Scalars.
  std::string_view text(std::string_view wanted = "text") const;
  std::string name() const;
  bool boolean() const;
  std::size_t choice(std::string_view kind, std::span<const std::string_view> words) const;
  template <Worded Enum>
  Enum choice() const {
    return static_cast<Enum>(choice("value", all_words<Enum>));
  }
  template <class Value>
  Value number(const Limits& limits) const {
    return Value{number(in_space(measure_of(Value{}), space_), limits)};
  }
  Point position() const;
  // Whether this position has two numbers.
  bool lacks_height() const;
  // A position that lies `pivot` above the feet, unless it leaves out its height.
  Point feet(Micrometres pivot) const;
  // The least and the greatest corner of the box that this map's `min` and `max` give.
  std::pair<Point, Point> corners() const;
  // A yaw, as our facing.
  Millidegrees facing() const;
  // A change of yaw, as a turn to the right.
  Millidegrees turn() const;
  Millidegrees pitch() const;

 private:
  void take_stated_space();
  Point written_position() const;
  std::optional<Point> pasted_position() const;
  std::span<const YamlNode* const> children(YamlNode::Kind kind, std::size_t most) const;
  Field child(const YamlNode* label, const YamlNode* value) const;
  std::int64_t number(const Measure& measure, const Limits& limits) const;
  [[noreturn]] void fail_as_not(std::string_view wanted) const;

  const YamlTree* tree_;
  const YamlNode* node_;
  const YamlNode* label_;  // The key; in a list, the item itself.
  std::string_view key_;
  bool substitutes_ = false;
  bool is_root_ = true;
  Space space_ = Space::sightline;
  const FindMarker* find_marker_ = nullptr;
  const FindFloor* find_floor_ = nullptr;
  const YamlNode* variables_ = nullptr;
};

}  // namespace sightline::inline loader
