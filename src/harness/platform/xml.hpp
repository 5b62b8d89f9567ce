// Writing XML through pugixml, from text that may hold any bytes.
#pragma once

#include <pugixml.hpp>
#include <sstream>

#include "harness/platform/escaping.hpp"

namespace sightline::inline platform {

using XmlAttributes = std::initializer_list<std::pair<const char*, std::string_view>>;

inline void add_attributes(pugi::xml_node element, XmlAttributes attributes) {
  for (const auto& [name, value] : attributes) {
    element.append_attribute(name) = xml_characters(value).c_str();
  }
}

inline pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                                  XmlAttributes attributes = {}, std::string_view text = {}) {
  const pugi::xml_node element = parent.append_child(name);
  add_attributes(element, attributes);
  if (!text.empty()) element.text() = xml_characters(text).c_str();
  return element;
}

inline std::string xml_bytes(const pugi::xml_document& document) {
  std::ostringstream bytes;
  document.save(bytes, "  ", pugi::format_indent | pugi::format_no_declaration);
  return bytes.str();
}

}  // namespace sightline::inline platform
