// LibYAML's complaints, as the typo that most likely caused each.
#pragma once

#include <yaml.h>

#include <string>
#include <string_view>

#include "loader/yaml/yaml_tree.hpp"

namespace sightline::inline loader {

// For a parser that has failed on `text`. `bracket` is the innermost one that is open, or null.
InputError yaml_syntax_error(const yaml_parser_t& parser, const YamlNode* bracket,
                             std::string_view text, const std::string& file);

}  // namespace sightline::inline loader
