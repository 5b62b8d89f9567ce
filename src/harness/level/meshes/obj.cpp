// Written here because the usual OBJ readers go through floats, and take "1,5" for 1.
#include "harness/level/meshes/obj.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "loader/text/text_encoding.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/core/error.hpp"
#include "runtime/geometry/polygon.hpp"

namespace sightline::inline level {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
constexpr std::string_view unnamed_object = "mesh";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// A word as a message shows it: short, and safe for a terminal.
std::string shown(std::string_view word) {
  constexpr std::size_t longest = 40;
  std::string text(word.substr(0, longest));
  std::replace_if(text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return "'" + text + (word.size() > longest ? "...'" : "'");
}

class ObjReader {
 public:
  ObjReader(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  MeshFile read() {
    if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos) {
      fail(zero, "this is a binary file, or UTF-16 with no byte-order mark; export OBJ as UTF-8");
    }
    while (at_ < text_.size()) {
      // Files that were joined end to end have a mark in the middle too.
      if (text_.substr(at_).starts_with(byte_order_mark)) at_ += byte_order_mark.size();
      if (more()) read_statement(word());
      // Other statements end with their line: a path after mtllib may well end in a backslash.
      while (at_ < text_.size() && !ends_line(text_[at_])) ++at_;
      ++at_;
    }
    end_section();
    check_commas();
    if (mesh_.faces.empty() && mesh_.markers.empty()) {
      throw InputError({file_}, "the mesh has no faces ('f' lines)");
    }
    return std::move(mesh_);
  }

 private:
  // What follows one 'o' or 'g'.
  struct Section {
    bool is_object = false;
    std::size_t first_vertex = 0;
    std::size_t first_face = 0;
    std::size_t points = 0;
    std::uint32_t last_point = 0;
  };

  void read_statement(std::string_view keyword) {
    if (keyword == "v") {
      read_vertex();
    } else if (keyword == "f" || keyword == "fo") {
      read_face(at_ - keyword.size());
    } else if (keyword == "o" || keyword == "g") {
      read_name(keyword == "o");
    } else if (keyword == "usemtl") {
      material_ = names_.label(NameKind::material, rest_of_line(false));
      part_.reset();
    } else if (keyword == "p") {
      for (; more(); ++section_.points) section_.last_point = read_corner();
    } else if (keyword == "surf") {
      names_.add_unread(
          name_, "a curved surface ('surf')",
          {object_, names_.label(NameKind::group, std::string(unread_group), group_), material_});
      part_.reset();
    } else if (keyword.starts_with("rd_")) {
      mesh_.notes.emplace(
          "it looks like Unreal's navigation export, which needs 'unit: cm' and 'axes: [-x, y, "
          "-z]'");
    } else if (is_run_together(keyword)) {
      fail(at_ - keyword.size(), shown(keyword) + " is no statement; separate words with spaces");
    }
  }

  // To skip "v;1;2;3", or a no-break space, would lose a face or misnumber the vertices.
  static bool is_run_together(std::string_view keyword) {
    constexpr std::string_view no_break_space = "\xc2\xa0";
    if (keyword.starts_with(no_break_space)) return true;
    if (keyword.size() < 2 || (keyword[0] != 'v' && keyword[0] != 'f')) return false;
    return keyword.find_first_of(",;-") == 1 || keyword.substr(1).starts_with(no_break_space);
  }

  static bool ends_line(char c) { return c == '\n' || c == '\r'; }
  static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }

  char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\n'; }

  [[noreturn]] void fail(std::size_t at, const std::string& cause) const {
    Place place{file_, 1, 1};
    for (std::size_t i = 0; i < at; ++i) {
      ++place.column;
      if (text_[i] == '\n' || (text_[i] == '\r' && peek(i + 1) != '\n')) {
        ++place.line;
        place.column = 1;
      }
    }
    throw InputError(place, cause);
  }

  bool continues_line(std::size_t at) const { return peek(at) == '\\' && ends_line(peek(at + 1)); }

  bool ends_word(std::size_t at) const {
    const char c = peek(at);
    return is_blank(c) || ends_line(c) || c == '#' || continues_line(at);
  }

  // Moves to the statement's next word, if it has one.
  bool more() {
    for (;;) {
      while (is_blank(peek(at_))) ++at_;
      if (!continues_line(at_)) return !ends_line(peek(at_)) && peek(at_) != '#';
      at_ = std::min(text_.size(), at_ + (peek(at_ + 1) == '\r' && peek(at_ + 2) == '\n' ? 3 : 2));
    }
  }

  std::string_view word() {
    const std::size_t start = at_;
    while (!ends_word(at_)) ++at_;
    return text_.substr(start, at_ - start);
  }

  // Takes up to `most` digits onto the end of `value`, and returns how many.
  int take_digits(std::int64_t& value, int most) {
    int count = 0;
    for (; count < most && is_digit(peek(at_)); ++count) value = value * 10 + (text_[at_++] - '0');
    return count;
  }

  bool take(char wanted) {
    const bool found = peek(at_) == wanted;
    at_ += found ? 1 : 0;
    return found;
  }

  // In millionths. Most numbers need no rounding, and take the first, quicker way.
  std::int64_t read_number() {
    constexpr std::array<std::int64_t, 7> scale{million, 100'000, 10'000, 1000, 100, 10, 1};
    const std::size_t start = at_;
    const bool negative = take('-');
    std::int64_t size = 0;
    if (take_digits(size, 9) > 0) {
      const int decimals = take('.') ? take_digits(size, 6) : 0;
      has_points_ = has_points_ || decimals > 0;
      if (ends_word(at_) && peek(at_) != '#') return (negative ? -size : size) * scale[decimals];
    }
    at_ = start;
    std::string text(word());
    // Microsoft's C library writes 1.#INF and -1.#IND.
    if (text.ends_with('.') && peek(at_) == '#') fail(start, "this is not a finite number");
    const std::size_t comma = text.find(',');
    has_points_ = has_points_ || text.find('.') != std::string::npos;
    const bool is_decimal_comma = comma != std::string::npos && is_digit(text[comma + 1]);
    if (is_decimal_comma) text[comma] = '.';
    const std::optional<Decimal> number = read_decimal(text, 6);
    if (!number || number->length != text.size()) {
      fail(start, shown(text_.substr(start, text.size())) + " is not a number");
    }
    if (is_decimal_comma) {
      first_comma_ = first_comma_.value_or(start);
      const std::size_t first_digit = text.find_first_not_of("+-");
      commas_may_group_ = commas_may_group_ && text.size() == comma + 4 &&
                          comma - first_digit <= 3 && text[first_digit] != '0';
    }
    return number->scaled;
  }

  // An exporter that follows its locale writes decimal commas, and then no points.
  void check_commas() {
    if (!first_comma_ || (!has_points_ && !commas_may_group_)) return;
    at_ = *first_comma_;
    fail(*first_comma_, shown(word()) +
                            (has_points_ ? " has a comma, but other numbers have a point"
                                         : " may have a decimal comma or a thousands separator") +
                            "; write decimals with a point");
  }

  void read_vertex() {
    Point vertex;
    for (std::int64_t* coordinate : {&vertex.x, &vertex.y, &vertex.z}) {
      if (!more()) fail(at_, "a vertex needs three coordinates");
      const std::size_t start = at_;
      *coordinate = read_number();
      if (*coordinate > max_file_coordinate || *coordinate < -max_file_coordinate) {
        fail(start, fmt::format("the coordinate {} is more than 100 km from the origin",
                                shown(text_.substr(start, at_ - start))));
      }
    }
    while (more()) read_number();  // A weight or a colour.
    mesh_.vertices.push_back(vertex);
  }

  std::uint32_t read_corner() {
    const std::size_t start = at_;
    const bool from_end = !take('+') && take('-');
    std::int64_t number = 0;
    const bool has_digits = take_digits(number, 18) > 0;
    for (int part = 0; part < 2 && take('/'); ++part) {
      std::int64_t unused = 0;
      take('-');
      take_digits(unused, 18);
    }
    if (!has_digits || !ends_word(at_)) {
      at_ = start;
      fail(start, shown(word()) + " is not a corner such as 7, 7/2, 7//3 or 7/2/3");
    }
    const auto count = static_cast<std::int64_t>(mesh_.vertices.size());
    if (number == 0) fail(start, "there is no vertex 0; vertices count from 1");
    if (number > count) {
      fail(start, fmt::format("there is no vertex {}; the file has {} before this face",
                              from_end ? -number : number, count));
    }
    return static_cast<std::uint32_t>(from_end ? count - number : number - 1);
  }

  void read_face(std::size_t start) {
    corners_.clear();
    while (more()) corners_.push_back(read_corner());
    if (corners_.size() < 3) fail(at_, "a face needs at least three corners");
    if (!part_) part_ = names_.begin_part(name_, {object_, group_, material_});
    if (!add_polygon(mesh_, corners_, *part_)) {
      fail(start, fmt::format("a concave face has at most {} corners; export it as triangles",
                              max_concave_corners));
    }
  }

  // With single spaces. 3ds Max writes "Material #25", so a comment here starts with a lone '#'.
  std::string rest_of_line(bool may_continue) {
    std::string name;
    for (;;) {
      if (may_continue) more();
      while (is_blank(peek(at_))) ++at_;
      const std::size_t start = at_;
      while (!is_blank(peek(at_)) && !ends_line(peek(at_)) &&
             !(may_continue && continues_line(at_))) {
        ++at_;
      }
      const std::string_view piece = text_.substr(start, at_ - start);
      if (piece.empty() || piece == "#") return usable_name(name);
      if (!utf8::is_valid(piece.begin(), piece.end()))
        fail(start, "this name is not valid UTF-8; save the file as UTF-8");
      name.append(name.empty() ? "" : " ").append(piece);
    }
  }

  void read_name(bool is_object) {
    end_section();
    section_ = {is_object, mesh_.vertices.size(), mesh_.faces.size()};
    const std::string name = rest_of_line(true);
    name_ = name.empty() ? unnamed_object : name;
    part_.reset();
    if (is_object) {
      object_ = names_.label(NameKind::object, name);
      return;
    }
    // "g a b" is two groups by the standard, and one name with a space to many tools.
    group_ = no_label;
    for (std::size_t start = 0; name.find(' ') != std::string::npos && start < name.size();) {
      const std::size_t end = std::min(name.find(' ', start), name.size());
      group_ = names_.label(NameKind::group, name.substr(start, end - start), group_);
      start = end + 1;
    }
    group_ = names_.label(NameKind::group, name, group_);
  }

  // OBJ has no markers; a name over a single point or a single loose vertex stands for one.
  void end_section() {
    if (mesh_.faces.size() > section_.first_face || name_ == unnamed_object) return;
    if (section_.points == 1) {
      mesh_.markers.push_back({name_, mesh_.vertices[section_.last_point]});
    } else if (section_.is_object && mesh_.vertices.size() == section_.first_vertex + 1) {
      mesh_.markers.push_back({name_, mesh_.vertices.back()});
    }
  }

  std::string_view text_;
  const std::string& file_;
  std::size_t at_ = 0;
  MeshFile mesh_;
  MeshNames names_{mesh_};
  std::string name_{unnamed_object};
  std::uint32_t object_ = no_label;
  std::uint32_t group_ = no_label;
  std::uint32_t material_ = no_label;
  std::optional<std::uint32_t> part_;  // The object of the part that is being read.
  Section section_;
  std::vector<std::uint32_t> corners_;
  std::optional<std::size_t> first_comma_;
  bool commas_may_group_ = true;
  bool has_points_ = false;
};

}  // namespace

MeshFile read_obj(std::string_view text, const std::string& file) {
  std::string decoded;
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    decoded = decode_text(std::string(text), file);
    text = decoded;
  }
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return ObjReader(text, file).read();
}

}  // namespace sightline::inline level
