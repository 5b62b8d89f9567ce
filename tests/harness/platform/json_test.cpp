#include "harness/platform/json.hpp"
#include <vector>

#include <boost/test/unit_test.hpp>

namespace sightline {

BOOST_AUTO_TEST_CASE(json_decimals_keep_their_digits) {
  BOOST_TEST(json_text(Json::array({json_decimal(0, 9), json_decimal(-1, 9), json_decimal(2000, 3),
                                    json_decimal(86'399'999'999'999, 9)})) ==
             "[0,-0.000000001,2,86399.999999999]");
}

BOOST_AUTO_TEST_CASE(json_text_that_looks_like_a_decimal_stays_text) {
  const Json texts = {{"{", ""}, {"a", R"({"":"1.5"})"}, {R"({"":")", "\"}"}};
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
