#include <boost/test/unit_test.hpp>

#include "harness/platform/escaping.hpp"
#include "harness/platform/glob.hpp"

namespace sightline {

BOOST_AUTO_TEST_SUITE(text_rules)

BOOST_AUTO_TEST_CASE(a_star_stands_for_any_text_and_nothing_else_is_special) {
  for (const char* pattern :
       {"a[1]?b", "*", "**", "a*", "*b", "a*b", "*[1]*", "a[1]*?b", "*a*b*"}) {
    BOOST_TEST(matches_glob("a[1]?b", pattern), pattern);
  }
  for (const char* pattern : {"", "a", "b*", "*a", "a1?b", "a?1??b", "*b*a*", "a[1]?*?b", "A*"}) {
    BOOST_TEST(!matches_glob("a[1]?b", pattern), pattern);
  }
  BOOST_TEST(matches_glob("", "*"));
}

BOOST_AUTO_TEST_CASE(base64_is_padded_and_takes_any_byte) {
  BOOST_TEST(base64("") == "");
  BOOST_TEST(base64("\xff") == "/w==");
  BOOST_TEST(base64("\xfb\xff") == "+/8=");
  BOOST_TEST(base64({"\0\x10\x83\0", 4}) == "ABCDAA==");
  BOOST_TEST(base64(std::string(300, '\0')) == std::string(400, 'A'));
}

BOOST_AUTO_TEST_CASE(what_xml_cannot_hold_is_replaced) {
  BOOST_TEST(xml_characters({"a\0\x1b\n<é\xef\xbf\xbf\xff", 11}) == "a  \n<é \xef\xbf\xbd");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
