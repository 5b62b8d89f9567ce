#include "harness/platform/json.hpp"

#include <boost/test/unit_test.hpp>
#include <vector>

#include "runtime/core/decimal.hpp"
#include "runtime/core/random.hpp"

namespace sightline {

BOOST_AUTO_TEST_CASE(json_decimals_keep_their_digits) {
  BOOST_TEST(json_text(Json::array({json_decimal(0, 9), json_decimal(-1, 9), json_decimal(2000, 3),
                                    json_decimal(86'399'999'999'999, 9)})) ==
             "[0,-0.000000001,2,86399.999999999]");
}

BOOST_AUTO_TEST_CASE(json_decimals_of_every_length_are_exact) {
  Random random(1);
  int wrong = 0;
  for (std::uint64_t limit = 10; limit <= 1'000'000'000'000'000; limit *= 10) {
    for (int draw = 0; draw < 3000; ++draw) {
      const auto scaled =
          static_cast<std::int64_t>(random.next() % limit) * (draw % 2 == 0 ? 1 : -1);
      const int decimals = draw % 3 * 3 + 3;
      wrong += json_text(json_decimal(scaled, decimals)) == decimal_text(scaled, decimals) ? 0 : 1;
    }
  }
  BOOST_TEST(wrong == 0);
  BOOST_TEST(json_text(INT64_MAX) == "9223372036854775807");
}

BOOST_AUTO_TEST_CASE(json_text_that_looks_like_a_decimal_stays_text) {
  const Json texts = {{"2.0", ""}, {"a", R"(\",1e-06,\)"}, {"b", "[3.0]"}};
  BOOST_TEST((Json::parse(json_text(texts)) == texts));
  BOOST_TEST(json_text("a\xff") == "\"a\ufffd\"");
}

BOOST_AUTO_TEST_CASE(a_json_stream_is_one_object) {
  std::string text;
  int blocks = 0;
  JsonStream out([&](std::string_view block) {
    text += block;
    ++blocks;
  });
  out.begin_list("none");
  out.add({{"a", 1}, {"b", {{"c", 2}}}});
  const std::vector<int> numbers(50'000, 7);
  out.begin_list("many");
  for (const int number : numbers) out.item(number);
  out.finish();
  BOOST_TEST(blocks > 1);
  BOOST_TEST((Json::parse(text) ==
              Json{{"none", Json::array()}, {"a", 1}, {"b", {{"c", 2}}}, {"many", numbers}}));
}

}  // namespace sightline
