#include "loader/text/text_encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "runtime/core/error.hpp"

namespace sightline::inline loader {
namespace {

bool is_control(char byte) {
  return static_cast<unsigned char>(byte) < ' ';
}

std::string from_utf16(std::string_view bytes, const std::string& file) {
  const std::size_t high = bytes.starts_with("\xFE") ? 0 : 1;
  std::u16string units;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    units.push_back(static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                          static_cast<unsigned char>(bytes[at + 1 - high])));
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    if (bytes.size() % 2 != 0) throw utf8::not_enough_room();
  } catch (const utf8::exception&) {
    throw InputError(place_of(text, text.size(), file),
                     "the UTF-16 text is damaged; save the file as UTF-8");
  }
  return text;
}

void normalise_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

Place place_of(std::string_view text, std::size_t offset, const std::string& file) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](unsigned char byte) { return byte < 0x80 || byte >= 0xC0; };
  return {file, static_cast<int>(std::count(before.begin(), before.end(), '\n') + 1),
          static_cast<int>(std::count_if(line.begin(), line.end(), starts_character) + 1)};
}

std::string decode_text(std::string bytes, const std::string& file) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    bytes = from_utf16(bytes, file);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  normalise_line_ends(bytes);

  const auto unusual = std::find_if(bytes.cbegin(), bytes.cend(), [](char byte) {
    return static_cast<signed char>(byte) < ' ' && byte != '\n';
  });
  const auto invalid = utf8::find_invalid(unusual, bytes.cend());
  const auto control = std::find_if(
      unusual, invalid, [](char byte) { return is_control(byte) && byte != '\n' && byte != '\t'; });
  if (control == bytes.cend()) return bytes;
  throw InputError(place_of(bytes, control - bytes.cbegin(), file),
                   control == invalid ? "this is not valid UTF-8; save the file as UTF-8"
                                      : "a control character; is this a UTF-8 text file?");
}

bool is_name(std::string_view text) {
  return !text.empty() && text.size() <= max_name_size && is_printable(text);
}

std::string_view trimmed(std::string_view text) {
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view blank : {" ", "\t", "\xC2\xA0"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

bool is_printable(std::string_view text) {
  return utf8::is_valid(text.begin(), text.end()) &&
         std::none_of(text.begin(), text.end(), is_control);
}

}  // namespace sightline::inline loader
