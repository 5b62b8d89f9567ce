// Audits a log that a test writes. A guard stands at the origin, and a wall at x = 4 ends at z = 0.
#pragma once

#include <boost/test/unit_test.hpp>
#include <functional>
#include <string>

#include "harness/commands/audit/audit.hpp"
#include "runtime/core/decimal.hpp"
#include "support/test_folder.hpp"

namespace sightline {

inline constexpr const char* log_header =
    "t,actor,x,y,z,yaw,target,sees,state,cause,eye,height,present\n";
inline constexpr const char* behind_wall = "8,0,-4";
inline constexpr const char* in_the_open = "8,0,4";

// The rows of both at one time. `senses` starts at the column `sees`, and `more` at `eye`.
std::string rows_at(int millisecond, const std::string& thief, const std::string& senses,
                    const std::string& more = "");
// From 0 up to and with `last`.
std::string every(int step, int last, const std::function<std::string(int)>& rows);

struct Audited : TestFolder {
  // The findings, as "KIND FROM-TO SUBJECT", then the gaps, as "?NAME".
  std::string audit(const std::string& rows, const std::string& header = log_header);
  void require(const std::string& requirement);

  std::string level = R"(boxes:
  floor: {min: [-2, -0.2, -12], max: [20, 0, 12]}
  wall: {min: [4, 0, -12], max: [4.2, 3, 0]}
)";
  AuditOptions options;
};

}  // namespace sightline
