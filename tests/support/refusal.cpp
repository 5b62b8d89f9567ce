#include "support/refusal.hpp"

#include <boost/test/unit_test.hpp>

#include "loader/text/text_encoding.hpp"

namespace sightline {

void check_refusal(const std::function<void(const std::string&)>& read, const std::string& text,
                   std::string_view marker, std::string_view cause) {
  BOOST_TEST_INFO_SCOPE(text.substr(0, 1000));
  const std::size_t at = text.rfind(marker);
  BOOST_TEST_REQUIRE(at != std::string::npos);
  try {
    read(text);
    BOOST_ERROR("not refused: " << cause);
  } catch (const InputError& error) {
    BOOST_TEST_INFO_SCOPE(error.what());
    BOOST_TEST(to_string(error.place()) == to_string(place_of(text, at, error.place().file)));
    BOOST_TEST(error.cause().find(cause) != std::string::npos, "wanted: " << cause);
  }
}

}  // namespace sightline
