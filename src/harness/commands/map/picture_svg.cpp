#include <fmt/format.h>

#include "harness/commands/map/picture.hpp"
#include "harness/platform/xml.hpp"

namespace sightline::inline cmd_map {
namespace {

std::string path_data(const std::vector<Polyline>& lines, std::string_view ending) {
  std::string data;
  for (const Polyline& line : lines) {
    for (const Xy& point : line) {
      data += fmt::format("{}{:.6g} {:.6g}", &point == line.data() ? 'M' : 'L', point.x, point.y);
    }
    data += ending;
  }
  return data;
}

std::string svg_colour(std::uint32_t colour) {
  return fmt::format("#{:06x}", colour);
}

class SvgWriter {
 public:
  explicit SvgWriter(pugi::xml_node svg) : svg_(svg) {}

  void operator()(const Picture::Area& area) {
    const pugi::xml_node path = add_element(
        svg_, "path", {{"fill", fill_of(area.paint)}, {"d", path_data(area.polygons, "Z")}});
    if (area.title.empty()) return;
    // Smoothing would show the seams between rows of cells.
    add_attributes(path, {{"shape-rendering", "crispEdges"}});
    add_element(path, "title", {}, area.title);
  }

  void operator()(const Picture::Strokes& strokes) {
    add_element(svg_, "path",
                {{"fill", "none"},
                 {"stroke", svg_colour(strokes.colour)},
                 {"stroke-width", fmt::to_string(strokes.width)},
                 {"d", path_data(strokes.lines, "")}});
  }

  void operator()(const Picture::Text& text) {
    const pugi::xml_node node = add_element(svg_, "text",
                                            {{"x", fmt::format("{:.6g}", text.at.x)},
                                             {"y", fmt::format("{:.6g}", text.at.y)},
                                             {"font-size", fmt::to_string(text.size)},
                                             {"fill", svg_colour(text.colour)}},
                                            text.text);
    if (text.has_halo) add_attributes(node, {{"stroke", svg_colour(paper)}});
  }

 private:
  std::string fill_of(const Paint& paint) {
    if (paint.texture == Paint::Texture::none) return svg_colour(paint.colour);
    constexpr std::string_view marks = "M0 0h2L0 2ZM8 0v2L2 8H0Z";
    const std::string id = fmt::format("p{}", ++patterns_);
    const std::string size = fmt::to_string(Paint::texture_period);
    const pugi::xml_node pattern = add_element(
        svg_, "pattern",
        {{"id", id}, {"width", size}, {"height", size}, {"patternUnits", "userSpaceOnUse"}});
    add_element(pattern, "rect",
                {{"width", size}, {"height", size}, {"fill", svg_colour(paint.colour)}});
    add_element(pattern, "path", {{"fill", svg_colour(paint.texture_colour)}, {"d", marks}});
    return "url(#" + id + ')';
  }

  pugi::xml_node svg_;
  int patterns_ = 0;
};

}  // namespace

std::string svg_bytes(const Picture& picture) {
  const std::string width = fmt::to_string(picture.width);
  const std::string height = fmt::to_string(picture.height);
  pugi::xml_document document;
  const pugi::xml_node svg = add_element(document, "svg",
                                         {{"xmlns", "http://www.w3.org/2000/svg"},
                                          {"width", width},
                                          {"height", height},
                                          {"viewBox", "0 0 " + width + ' ' + height},
                                          {"role", "img"}});
  add_element(svg, "title", {}, picture.title);
  add_element(svg, "style", {},
              "text{font-family:'DejaVu Sans',Verdana,sans-serif;stroke-width:4;"
              "stroke-linejoin:round;paint-order:stroke}");
  add_element(svg, "rect", {{"width", width}, {"height", height}, {"fill", svg_colour(paper)}});
  SvgWriter writer(svg);
  for (const auto& mark : picture.marks) std::visit(writer, mark);
  return xml_bytes(document);
}

}  // namespace sightline::inline cmd_map
