// Values to bytes and back. The two classes have the same members, so that one description of a
// layout serves both. A number takes seven bits a byte, lowest first, with its sign in bit 0.
//
// Written here because the bytes are frozen, and reading must check each value as it goes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/error.hpp"
#include "runtime/core/key.hpp"

namespace sightline::inline snapshot {

inline constexpr std::int64_t oldest_version = 2;
inline constexpr std::int64_t current_version = 3;

inline void require_in_snapshot(bool sound, const char* fault) {
  if (!sound) throw InputError(std::string("the snapshot is damaged: ") + fault);
}

class ByteWriter {
 public:
  explicit ByteWriter(std::string& bytes) : bytes_(bytes) {}

  static constexpr bool since(std::int64_t /*version*/) { return true; }

  void word(std::uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8) bytes_ += static_cast<char>(value >> shift);
  }

  template <class Number>
  void number(Number value, const Limits& /*limits*/) {
    const auto wide = static_cast<std::int64_t>(value);
    auto bits = static_cast<std::uint64_t>(wide) << 1 ^ static_cast<std::uint64_t>(wide >> 63);
    for (; bits >= 0x80; bits >>= 7) bytes_ += static_cast<char>(bits | 0x80);
    bytes_ += static_cast<char>(bits);
  }

  void text(const std::string& value) {
    number(value.size(), {});
    bytes_ += value;
  }

  template <class Value, class Transfer>
  void optional(const std::optional<Value>& value, const Transfer& transfer) {
    number(value.has_value(), {});
    if (value) transfer(*value);
  }

  template <class Item, class Transfer>
  void list(const std::vector<Item>& items, const Transfer& transfer) {
    number(items.size(), {});
    for (const Item& item : items) transfer(item);
  }

 private:
  std::string& bytes_;
};

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : left_(bytes) {}

  bool at_end() const { return left_.empty(); }

  std::int64_t read_version() { return version_ = next_number(oldest_version, INT64_MAX); }
  // Whether the bytes hold what that version added. If not, the value keeps its default.
  bool since(std::int64_t version) const { return version_ >= version; }

  std::uint64_t word() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 8) value |= byte() << shift;
    return value;
  }

  template <class Number>
  void number(Number& value, const Limits& limits) {
    value = static_cast<Number>(next_number(limits.min, limits.max));
  }

  void text(std::string& value) {
    const std::size_t size = count();
    value = left_.substr(0, size);
    left_.remove_prefix(size);
  }

  template <class Value, class Transfer>
  void optional(std::optional<Value>& value, const Transfer& transfer) {
    if (next_number(0, 1) == 1) transfer(value.emplace());
  }

  // Items are made as they are read, so that memory stays in proportion to the bytes.
  template <class Item, class Transfer>
  void list(std::vector<Item>& items, const Transfer& transfer) {
    for (std::size_t left = count(); left > 0; --left) transfer(items.emplace_back());
  }

 private:
  std::uint64_t byte() {
    require_in_snapshot(!at_end(), "it ends early");
    const auto value = static_cast<std::uint8_t>(left_.front());
    left_.remove_prefix(1);
    return value;
  }

  std::int64_t next_number(std::int64_t min, std::int64_t max) {
    std::uint64_t bits = 0;
    std::uint64_t last = 0x80;
    for (int shift = 0; last >= 0x80; shift += 7) {
      last = byte();
      require_in_snapshot((shift < 63 || last == 1) && (shift == 0 || last != 0),
                          "a number is too long");
      bits |= (last & 0x7f) << shift;
    }
    const auto value = static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
    require_in_snapshot(value >= min && value <= max, "a value is out of range");
    return value;
  }

  std::size_t count() {
    const std::int64_t value = next_number(0, INT64_MAX);
    require_in_snapshot(static_cast<std::uint64_t>(value) <= left_.size(), "it ends early");
    return static_cast<std::size_t>(value);
  }

  std::string_view left_;
  std::int64_t version_ = current_version;
};

}  // namespace sightline::inline snapshot
