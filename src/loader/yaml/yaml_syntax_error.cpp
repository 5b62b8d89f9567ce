#include "loader/yaml/yaml_syntax_error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "loader/text/text_encoding.hpp"

namespace sightline::inline loader {
namespace {

// By a part of LibYAML's context and problem.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> syntax_causes{{
    {"parsing a quoted",
     "in double quotes a backslash starts an escape; write a path in single quotes"},
    {"scanning a quoted", "this quote is never closed"},
    {"simple key", "this is no 'key: value'; check the indentation, and the space after the ':'"},
    {"mapping values", "a ':' cannot stand here; check the indentation, or put the text in quotes"},
    {"unexpected ':'", "put a space after the ':'"},
    {"cannot start any token", "put text that starts with this character in quotes"},
    {"alphabetic or numeric",
     "after '&' or '*' comes a name of a-z, 0-9, '_' and '-'; put other text in quotes"},
    {"<document start>", "a second document or stray text follows the first"},
    {"parsing a block", "this does not fit the lines above; check the indentation and the quotes"},
}};

// Empty past the last line.
std::string_view text_from_line(std::string_view text, std::size_t index) {
  for (; index > 0 && !text.empty(); --index)
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text;
}

// A "//" that stands by itself, as in no path or address.
std::size_t find_slash_comment(std::string_view text) {
  for (std::size_t at = 0; (at = text.find("// ", at)) != std::string::npos; ++at) {
    if (at == 0 || text[at - 1] == ' ' || text[at - 1] == '\t' || text[at - 1] == '\n') return at;
  }
  return std::string::npos;
}

}  // namespace

InputError yaml_syntax_error(const yaml_parser_t& parser, const YamlNode* bracket,
                             std::string_view text, const std::string& file) {
  if (parser.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
  if (parser.error == YAML_READER_ERROR) {
    return {place_of(text, parser.problem_offset, file), "a control character; delete it"};
  }
  const std::string complaint =
      fmt::format("{} {}", parser.context == nullptr ? "" : parser.context, parser.problem);
  const auto says = [&](std::string_view part) {
    return complaint.find(part) != std::string::npos;
  };
  // These two are noticed only further on.
  const yaml_mark_t mark =
      says("scanning a quoted") || says("simple key") ? parser.context_mark : parser.problem_mark;
  const Place place{file, static_cast<int>(mark.line + 1), static_cast<int>(mark.column + 1)};
  const std::string_view rest = text_from_line(text, mark.line);

  // Text pasted from a web page or a chat; its effect may show only lines later.
  if (const std::size_t space = text.find(":\xC2\xA0"); space != std::string::npos) {
    return {place_of(text, space + 1, file),
            "a no-break space follows the ':'; type an ordinary one"};
  }
  if (rest.starts_with("```"))
    return {place, "this is a Markdown fence, not YAML; delete the line"};
  // Such a comment is noticed on its own line, or on the next.
  const std::size_t from =
      text.size() - text_from_line(text, mark.line - (mark.line > 0 ? 1 : 0)).size();
  const std::size_t to = text.size() - text_from_line(text, mark.line + 1).size();
  if (const std::size_t at = find_slash_comment(text.substr(from, to - from));
      at != std::string::npos) {
    return {place_of(text, from + at, file), "a comment starts with '#', not with '//'"};
  }
  if (bracket != nullptr && parser.error == YAML_PARSER_ERROR) {
    const Place opening{file, bracket->line, bracket->column};
    return {rest.empty() ? opening : place,
            fmt::format("the '{}' on line {} is not closed, or a ',' is missing or stray",
                        bracket->kind == YamlNode::Kind::map ? '{' : '[', bracket->line)};
  }
  if (rest.substr(0, rest.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
    return {place, "a tab in the indentation; YAML needs spaces"};
  }
  for (const auto& [part, cause] : syntax_causes) {
    if (says(part)) return {place, std::string(cause)};
  }
  return {place, fmt::format("this is not valid YAML: {}", parser.problem)};
}

}  // namespace sightline::inline loader
