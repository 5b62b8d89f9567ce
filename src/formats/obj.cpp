// Written here because the usual OBJ readers go through floats, and take "1,5" for 1.
#include "formats/obj.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "core/decimal.hpp"
#include "core/error.hpp"
#include "geometry/polygon.hpp"

namespace sightline {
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
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return "'" + text + (word.size() > longest ? "...'" : "'");
}

class ObjReader {
 public:
  ObjReader(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  Mesh read() {
    if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos) {
      fail(zero, "this is a binary or UTF-16 file, not OBJ text; export it as OBJ in UTF-8");
    }
    while (at_ < text_.size()) {
      const std::string_view keyword = more() ? word() : "";
      if (keyword == "v") read_vertex();
      if (keyword == "f") read_face();
      if (keyword == "o" || keyword == "g") read_name();
      // Other statements end with their line: a path after mtllib may well end in a backslash.
      while (at_ < text_.size() && !ends_line(text_[at_])) ++at_;
      ++at_;
    }
    if (mesh_.faces.empty()) throw InputError({file_}, "the mesh has no faces ('f' lines)");
    return std::move(mesh_);
  }

 private:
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
      if (ends_word(at_)) return (negative ? -size : size) * scale[decimals];
    }
    at_ = start;
    const std::string_view text = word();
    const std::optional<Decimal> number = read_decimal(text, 6);
    if (number && number->length == text.size()) return number->scaled;
    const bool comma = text.find(',') != std::string_view::npos;
    fail(start, shown(text) + " is not a number" + (comma ? "; write decimals with a point" : ""));
  }

  void read_vertex() {
    Point vertex;
    for (std::int64_t* coordinate : {&vertex.x, &vertex.y, &vertex.z}) {
      if (!more()) fail(at_, "a vertex needs three coordinates");
      const std::size_t start = at_;
      *coordinate = read_number();
      if (!in_bounds(vertex)) {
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

  void read_face() {
    const std::size_t start = at_ - 1;
    corners_.clear();
    while (more()) corners_.push_back(read_corner());
    if (corners_.size() < 3) fail(at_, "a face needs at least three corners");
    if (!add_polygon(mesh_, corners_, object())) {
      fail(start, fmt::format("a concave face has at most {} corners; export it as triangles",
                              max_concave_corners));
    }
  }

  void read_name() {
    std::string name;
    while (more()) name.append(name.empty() ? "" : " ").append(word());
    name_ = name.empty() ? unnamed_object : name;
    object_.reset();
  }

  // A name becomes an object with its first face, and is the same object wherever it comes again.
  std::uint32_t object() {
    if (!object_) {
      const auto next = static_cast<std::uint32_t>(mesh_.objects.size());
      object_ = objects_.try_emplace(name_, next).first->second;
      if (*object_ == next) mesh_.objects.push_back({name_});
    }
    return *object_;
  }

  std::string_view text_;
  const std::string& file_;
  std::size_t at_ = 0;
  Mesh mesh_;
  std::string name_{unnamed_object};
  std::optional<std::uint32_t> object_;
  std::map<std::string, std::uint32_t> objects_;
  std::vector<std::uint32_t> corners_;
};

}  // namespace

Mesh read_obj(std::string_view text, const std::string& file) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return ObjReader(text, file).read();
}

}  // namespace sightline
