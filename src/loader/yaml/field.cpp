#include "loader/yaml/field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "loader/text/suggestion.hpp"
#include "loader/text/text_encoding.hpp"

namespace sightline::inline loader {
namespace {

using Kind = YamlNode::Kind;

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

const YamlNode* const* find_entry(const YamlNode& map, std::string_view key) {
  for (std::size_t index = 0; index < map.children.size(); index += 2) {
    if (map.children[index]->text == key) return &map.children[index];
  }
  return nullptr;
}

// "[1,5, 2]": a comma between bare digits, in a list that has a space after its other comma.
// "[1,0, 2]" is far more likely a height of 0, and passes.
bool hides_a_decimal_comma(std::span<const YamlNode* const> items) {
  bool is_tight = false;
  bool is_spaced = false;
  for (std::size_t index = 1; index < items.size(); ++index) {
    const YamlNode& before = *items[index - 1];
    const YamlNode& after = *items[index];
    if (before.line != after.line || before.quoted || after.quoted) return false;
    const auto gap = after.column - before.column - std::ssize(before.text);
    is_spaced = is_spaced || gap > 1;
    is_tight =
        is_tight || (gap == 1 && after.text != "0" &&
                     before.text.find_first_not_of("-0123456789") == std::string_view::npos &&
                     after.text.find_first_not_of("0123456789") == std::string_view::npos);
  }
  return is_tight && is_spaced;
}

std::string name_rule() {
  return fmt::format("a name has 1 to {} bytes and no control character", max_name_size);
}

}  // namespace

Field::Field(const YamlTree& tree, const YamlNode& root)
    : tree_(&tree), node_(&root), label_(&root) {
  take_stated_space();
}

void Field::take_stated_space() {
  const YamlNode* stated = node_->find("space");
  if (stated != nullptr && stated->is_variable() && substitutes_ && variables_ != nullptr) {
    stated = variables_->find(stated->text.substr(1));
  }
  if (stated != nullptr) space_ = space_from_word(stated->text).value_or(space_);
}

Space Field::checked_space() const {
  const std::optional<Field> stated = find("space");
  if (!stated) return space_;
  const std::string_view written = stated->text("a name");
  try {
    return parse_space(written);
  } catch (const InputError& error) {
    stated->fail(error.cause());
  }
}

Field Field::with_markers(const FindMarker& find) const {
  Field field = *this;
  field.find_marker_ = &find;
  return field;
}

Field Field::with_floors(const FindFloor& find) const {
  Field field = *this;
  field.find_floor_ = &find;
  return field;
}

Field Field::with_node(const YamlNode& node) const {
  Field field = *this;
  field.node_ = &node;
  return field;
}

Field Field::with_space(Space space) const {
  Field field = *this;
  field.space_ = space;
  return field;
}

Field Field::with_variables(const std::optional<Field>& variables) const {
  Field field = *this;
  field.substitutes_ = true;
  field.variables_ = variables ? variables->node_ : nullptr;
  if (is_root_) field.take_stated_space();
  return field;
}

void Field::fail(const std::string& cause) const {
  // The parser places a missing value at whatever comes next.
  tree_->fail(node_->kind == Kind::null ? *label_ : *node_,
              key_.empty() ? cause : fmt::format("{}: {}", key_, cause));
}

void Field::fail_at_key(const std::string& cause) const {
  tree_->fail(*label_, cause);
}

void Field::fail_as_not(std::string_view wanted) const {
  const std::string found = is_scalar() ? fmt::format("'{:.60}'", node_->text)
                            : is_list() ? "a list"
                            : is_map()  ? "a map"
                                        : "nothing";
  fail(fmt::format("expected {}, found {}", wanted, found));
}

std::span<const YamlNode* const> Field::children(Kind kind, std::size_t most) const {
  if (node_->kind != kind && node_->kind != Kind::null) {
    fail_as_not(kind == Kind::map ? "a map of keys and values" : "a list");
  }
  const std::size_t count = node_->children.size() / (kind == Kind::map ? 2 : 1);
  if (count > most) fail(fmt::format("{} entries are more than the limit of {}", count, most));
  return node_->children;
}

Field Field::child(const YamlNode* label, const YamlNode* value) const {
  Field field = *this;
  field.label_ = label;
  field.node_ = value;
  field.is_root_ = false;
  if (is_map()) field.key_ = label->text;
  if (substitutes_ && value->is_variable()) {
    if (variables_ == nullptr)
      field.fail(fmt::format("{} needs 'cases' to give it a value", value->text));
    const YamlNode* given = variables_->find(value->text.substr(1));
    if (given == nullptr) field.fail(fmt::format("the case gives no value for {}", value->text));
    field.node_ = given;
    field.substitutes_ = false;
  }
  if (is_root_ && field.key_ == "policy") field.take_stated_space();
  return field;
}

std::vector<Field> Field::items(std::size_t most) const {
  const auto nodes = children(Kind::list, most);
  std::vector<Field> fields;
  fields.reserve(nodes.size());
  for (const YamlNode* item : nodes) fields.push_back(child(item, item));
  return fields;
}

std::vector<Field> Field::entries(std::size_t most) const {
  const auto nodes = children(Kind::map, most);
  std::vector<Field> fields;
  fields.reserve(nodes.size() / 2);
  for (std::size_t index = 0; index < nodes.size(); index += 2) {
    fields.push_back(child(nodes[index], nodes[index + 1]));
  }
  return fields;
}

std::vector<Field> Field::named_entries(std::size_t most) const {
  std::vector<Field> fields = entries(most);
  for (const Field& field : fields) {
    if (!is_name(field.key_)) field.fail_at_key(fmt::format("{}: {}", key_, name_rule()));
    if (!field.node_->implied) continue;
    std::vector<std::string_view> names;
    for (const Field& other : fields) {
      if (!other.node_->implied) names.push_back(other.key_);
    }
    field.fail_at_key(fmt::format("{}: {}", key_, unknown_name("name", field.key_, names)));
  }
  std::sort(fields.begin(), fields.end(),
            [](const Field& a, const Field& b) { return a.key_ < b.key_; });
  return fields;
}

void Field::allow_keys(std::span<const std::string_view> keys) const {
  const auto nodes = children(Kind::map, SIZE_MAX);
  for (std::size_t index = 0; index < nodes.size(); index += 2) {
    const std::string_view key = nodes[index]->text;
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    const bool valueless = nodes[index + 1]->kind == Kind::null;
    std::string cause = unknown_name("key", key, keys);
    if (key.find(":\xC2\xA0") != std::string_view::npos) {
      cause = "a no-break space follows the ':'; type an ordinary one";
    } else if (valueless && !key.empty() && is_digit(key[0])) {
      cause = fmt::format("unknown key '{}'; write decimals with a point, not a comma", key);
    } else if (valueless && (key.starts_with("Y=") || key.starts_with("Z="))) {
      cause = fmt::format("unknown key '{}'; inside braces, put quotes round a pasted vector", key);
    } else if (valueless && key.find(':') != std::string_view::npos) {
      cause = fmt::format("unknown key '{}'; put a space after the colon", key);
    }
    tree_->fail(*nodes[index], key_.empty() ? cause : fmt::format("{}: {}", key_, cause));
  }
}

std::optional<Field> Field::find(std::string_view key) const {
  children(Kind::map, SIZE_MAX);
  const YamlNode* const* entry = find_entry(*node_, key);
  if (entry == nullptr) return std::nullopt;
  return child(entry[0], entry[1]);
}

Field Field::require(std::string_view key) const {
  const std::optional<Field> field = find(key);
  if (!field) fail(fmt::format("the key '{}' is missing", key));
  return *field;
}

std::string_view Field::text(std::string_view wanted) const {
  if (!is_scalar()) fail_as_not(wanted);
  return node_->text;
}

std::string Field::name() const {
  if (!is_name(text("a name"))) fail(name_rule());
  return std::string(node_->text);
}

bool Field::boolean() const {
  if (is("true") || is("True") || is("TRUE")) return true;
  if (is("false") || is("False") || is("FALSE")) return false;
  fail_as_not("true or false");
}

std::size_t Field::choice(std::string_view kind, std::span<const std::string_view> words) const {
  const auto found = std::find(words.begin(), words.end(), text("a name"));
  if (found == words.end()) fail(unknown_name(kind, node_->text, words));
  return static_cast<std::size_t>(found - words.begin());
}

std::int64_t Field::number(const Measure& measure, const Limits& limits) const {
  const std::string_view written = text(measure.name);
  try {
    return parse_number(written, measure, limits);
  } catch (const InputError& error) {
    fail(error.cause());
  }
}

std::optional<Point> Field::pasted_position() const {
  const std::vector<VectorPart> parts = unpack_vector(node_->text);
  const bool is_flat = parts.size() == 2 && counts_pixels(space_);
  if ((parts.size() != 3 && !is_flat) || parts[0].name == "pitch") return std::nullopt;
  const auto coordinate = [&](const VectorPart& part) {
    YamlNode alone = *node_;
    alone.text = part.number;
    return with_node(alone).number<Micrometres>(any_coordinate).count;
  };
  return from_space(
      {coordinate(parts[0]), coordinate(parts[1]), is_flat ? 0 : coordinate(parts[2])}, space_);
}

Point Field::feet(Micrometres pivot) const {
  return lacks_height() ? position() : raised(position(), -pivot);
}

bool Field::lacks_height() const {
  return is_scalar() ? unpack_vector(node_->text).size() == 2 : node_->children.size() == 2;
}

Point Field::position() const {
  Point at = written_position();
  if (has_floors() && lacks_height()) at.y = (*find_floor_)(*this, at);
  return at;
}

Point Field::written_position() const {
  if (const auto pasted = is_scalar() ? pasted_position() : std::nullopt) return *pasted;
  if (is_scalar() && find_marker_ != nullptr) {
    if (const std::optional<Point> marker = (*find_marker_)(*this)) return *marker;
  }
  const auto parts = node_->children;
  const std::string_view forms = is_z_up(space_) ? "[x, y, z] or [x, y]" : "[x, y, z] or [x, z]";
  if (!is_list()) fail_as_not(fmt::format("a position, {}", forms));
  if (hides_a_decimal_comma(parts)) {
    fail(
        "a comma here looks like a decimal mark; write decimals with a point, and a space after "
        "each comma between numbers");
  }
  if (parts.size() != 2 && parts.size() != 3) {
    fail(fmt::format("a position is {}, but this has {} numbers", forms, parts.size()));
  }
  const auto coordinate = [&](const YamlNode* part) {
    return child(part, part).number<Micrometres>(any_coordinate).count;
  };
  Point written{coordinate(parts[0]), coordinate(parts[1]),
                parts.size() == 3 ? coordinate(parts[2]) : 0};
  if (parts.size() == 2 && !is_z_up(space_)) std::swap(written.y, written.z);
  return from_space(written, space_);
}

std::pair<Point, Point> Field::corners() const {
  const Point min = require("min").position();
  Point max = require("max").position();
  const bool min_is_flat = require("min").lacks_height();
  const bool max_is_flat = require("max").lacks_height();
  if (min_is_flat && max_is_flat && counts_pixels(space_)) max.y = top_down_wall_height.count;
  if ((min_is_flat || max_is_flat) && min.y == max.y) {
    fail(
        fmt::format("with two numbers a corner lies on the ground, so this has no height; write "
                    "both corners as [x, y, z], where {} is up, or for a top-down game state its "
                    "scale, as in 'space: 32px/m'",
                    is_z_up(space_) ? 'z' : 'y'));
  }
  const Point size = to_space(max - min, space_);
  if (size.x < 0 || size.y < 0 || size.z < 0)
    require("max").fail("no coordinate may be below min's");
  return {{std::min(min.x, max.x), std::min(min.y, max.y), std::min(min.z, max.z)},
          {std::max(min.x, max.x), std::max(min.y, max.y), std::max(min.z, max.z)}};
}

Millidegrees Field::facing() const {
  return facing_from_yaw(number<Millidegrees>(any_heading), space_);
}

Millidegrees Field::turn() const {
  return convert_turn(number<Millidegrees>(any_heading), space_);
}

Millidegrees Field::pitch() const {
  return convert_pitch(number<Millidegrees>(any_heading), space_);
}

}  // namespace sightline::inline loader
