#pragma once

#include <boost/test/unit_test.hpp>
#include <string>
#include <string_view>

#include "runtime/core/error.hpp"

namespace sightline {

// Checks that the work throws an InputError whose message holds `cause`.
template <class Work>
void check_refused(const Work& work, std::string_view cause) {
  std::string message = "no error";
  try {
    work();
  } catch (const InputError& error) {
    message = error.what();
  }
  BOOST_TEST(message.find(cause) != std::string::npos,
             "'" << message << "' lacks '" << cause << "'");
}

}  // namespace sightline
