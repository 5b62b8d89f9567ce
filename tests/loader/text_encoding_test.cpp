#include "loader/text/text_encoding.hpp"

#include <boost/test/unit_test.hpp>

#include "support/refusal.hpp"

namespace sightline {

using namespace std::string_literals;

BOOST_AUTO_TEST_CASE(utf8_and_marked_utf16_give_the_same_text) {
  for (const std::string& bytes :
       {"\u00e9\n\U0001F6A8"s, "\ufeff\u00e9\r\n\U0001F6A8"s, "\u00e9\r\U0001F6A8"s,
        "\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\xA8\xDE"s, "\xFE\xFF\0\xE9\0\n\xD8\x3D\xDE\xA8"s}) {
    BOOST_TEST(decode_text(bytes, "a.csv") == "\u00e9\n\U0001F6A8");
  }
}

BOOST_AUTO_TEST_CASE(no_other_encoding_is_guessed) {
  const auto decode = [](const std::string& bytes) { decode_text(bytes, "a.csv"); };
  check_refusal(decode, "kind\ncaf\xE9\n", "\xE9", "not valid UTF-8");
  // One character that was cut short must not change how the others are read.
  check_refusal(decode, "d\u00e9tonation\n\u00e9t\xC3", "\xC3", "not valid UTF-8");
  check_refusal(decode, "a\0b"s, "\0"s, "control character");
  check_refusal(decode, "a\n# \x04\nb", "\x04", "control character");
  BOOST_CHECK_EXCEPTION(decode("\xFF\xFE\n\0\n\0\x3D"s), InputError,
                        [](const InputError& error) { return error.place().line == 3; });
}

}  // namespace sightline
