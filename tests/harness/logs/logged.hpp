// A scenario of two seconds whose thief follows a log.
#pragma once

#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <string>

#include "harness/scenario/scenario.hpp"
#include "runtime/core/error.hpp"

namespace sightline {

class Logged {
 public:
  Logged();
  Logged(const Logged&) = delete;
  Logged& operator=(const Logged&) = delete;
  ~Logged();

  // Returns the file's path, in quotes.
  std::string write(const std::string& name, const std::string& bytes) const;
  static Scenario with_actors(const std::string& actors, const std::string& more = "");
  // `keys` stand beside `log`, and `own` beside `path`; each ends with a comma.
  Scenario path(const std::string& log, const std::string& keys = "",
                const std::string& own = "") const;
  Scenario noises(const std::string& log, const std::string& keys = "") const;

 private:
  std::filesystem::path folder_;
};

// "x y z facing pitch" of the last actor.
std::string pose_text(const Scenario& scenario, std::int64_t milliseconds);

template <class Read>
void check_refused(const Read& read, const std::string& cause) {
  std::string message;
  try {
    read();
  } catch (const InputError& error) {
    message = error.what();
  }
  BOOST_TEST(message.find(cause) != std::string::npos, "wanted: " << cause << "\ngot: " << message);
}

}  // namespace sightline
