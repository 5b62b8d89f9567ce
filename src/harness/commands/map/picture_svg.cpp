#include <fmt/format.h>

#include "harness/commands/map/picture.hpp"
#include "harness/platform/escaping.hpp"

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

class SvgWriter {
 public:
  explicit SvgWriter(std::string& out) : out_(out) {}

  void operator()(const Picture::Area& area) {
    const std::string fill = fill_of(area.paint);
    // Smoothing would show the seams between rows of cells.
    out_ += fmt::format(R"(<path fill="{}"{} d="{}">)", fill,
                        area.title.empty() ? "" : R"( shape-rendering="crispEdges")",
                        path_data(area.polygons, "Z"));
    if (!area.title.empty()) out_ += "<title>" + xml_text(area.title) + "</title>";
    out_ += "</path>\n";
  }

  void operator()(const Picture::Strokes& strokes) {
    out_ += fmt::format(R"(<path fill="none" stroke="#{:06x}" stroke-width="{}" d="{}"/>)",
                        strokes.colour, strokes.width, path_data(strokes.lines, "")) +
            '\n';
  }

  void operator()(const Picture::Text& text) {
    out_ += fmt::format(R"(<text x="{:.6g}" y="{:.6g}">{}</text>)", text.at.x, text.at.y,
                        xml_text(text.text)) +
            '\n';
  }

 private:
  std::string fill_of(const Paint& paint) {
    if (paint.texture == Paint::Texture::none) return fmt::format("#{:06x}", paint.colour);
    const std::string_view marks = paint.texture == Paint::Texture::stripes
                                       ? "M0 0h2L0 2ZM8 0v2L2 8H0Z"
                                       : "M0 0h1v1H0ZM4 4h1v1H4Z";
    out_ += fmt::format(
        R"(<pattern id="p{0}" width="{1}" height="{1}" patternUnits="userSpaceOnUse">)"
        R"(<rect width="{1}" height="{1}" fill="#{2:06x}"/><path fill="#{3:06x}" d="{4}"/></pattern>)",
        ++patterns_, Paint::texture_period, paint.colour, paint.texture_colour, marks);
    return fmt::format("url(#p{})", patterns_);
  }

  std::string& out_;
  int patterns_ = 0;
};

}  // namespace

std::string svg_bytes(const Picture& picture) {
  std::string out = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img">
<title>{2}</title>
<style>text{{font:18px sans-serif;fill:#{3:06x};stroke:#{4:06x};stroke-width:4;stroke-linejoin:round;paint-order:stroke}}</style>
<rect width="{0}" height="{1}" fill="#{4:06x}"/>
)",
      picture.width, picture.height, xml_text(picture.title), ink, paper);
  SvgWriter writer(out);
  for (const auto& mark : picture.marks) std::visit(writer, mark);
  return out + "</svg>\n";
}

}  // namespace sightline::inline cmd_map
