// The end of a log whose game was still writing it.
#pragma once

#include <string>
#include <string_view>

namespace sightline::inline logs {

// Removes a part of a character from the end, and the zeros that a crash may leave there.
void drop_cut_character(std::string& bytes);

// A last line without a line end stays, unless it plainly lacks something that others have.
std::string_view without_cut_line(std::string_view text);

}  // namespace sightline::inline logs
