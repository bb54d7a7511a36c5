#include "karst/io/clip.hpp"

#include <algorithm>
#include <array>
#include <ostream>

#include "files/input_file.hpp"
#include "files/text.hpp"
#include "result_writer.hpp"
#include "scene/scene_values.hpp"
#include "svg_writer.hpp"

namespace karst::io {
namespace {

constexpr std::array<std::string_view, 4> op_names{"union", "intersection", "difference", "xor"};
constexpr std::array ops{BooleanOp::unite, BooleanOp::intersect, BooleanOp::subtract, BooleanOp::exclusive_or};

Point read_grid_point(Json value) {
  const auto coordinate = [&](std::size_t axis) {
    return static_cast<std::int32_t>(value[axis].integer(1 - coordinate_limit, coordinate_limit - 1));
  };
  tuple(value, 2, "[x, y]");
  return Point{coordinate(0), coordinate(1)};
}

/// All of the case, with a margin.
Box view_of(const ClipCase& clip_case) {
  Box view;
  for (const Rings* operand : {&clip_case.subject, &clip_case.clip}) {
    for (const std::vector<Point>& ring : *operand) {
      for (const Point p : ring) view.include(p);
    }
  }
  for (const Point p : clip_case.points) view.include(p);
  if (view.empty()) view.include({});
  const std::int32_t margin = std::max(view.max.x - view.min.x, view.max.y - view.min.y) / 32 + 1;
  return {view.min - Point{margin, margin}, view.max + Point{margin, margin}};
}

}  // namespace

Result<ClipCase> load_clip_case(const std::filesystem::path& path) {
  const std::string file = to_utf8(path);
  return guarded(file, [&] {
    const JsonDocument document(decode_text(read_file(path), file), file);
    const Json root = document.root();
    ClipCase clip_case{ops[root.at("op").choice("operation", op_names)]};
    if (const auto rule = root.find("fill_rule")) clip_case.fill_rule = read_fill_rule(*rule);
    if (const auto rings = root.find("subject")) clip_case.subject = read_rings(*rings, read_grid_point);
    if (const auto rings = root.find("clip")) clip_case.clip = read_rings(*rings, read_grid_point);
    for (const Json point : root.list("points")) clip_case.points.push_back(read_grid_point(point));
    return clip_case;
  });
}

Result<Shape> solve(const ClipCase& clip_case) {
  return guarded("", [&] {
    return Where{}.take(
        boolean(clip_case.op, as_paths(clip_case.subject), as_paths(clip_case.clip), clip_case.fill_rule));
  });
}

Status write_json(std::ostream& out, const ClipCase& clip_case, const Shape& solution) {
  return guarded("", [&] {
    const Triangles triangles = Where{}.take(triangulate(solution));
    const ConvexPieces pieces = Where{}.take(convex_pieces(triangles.vertices, triangles.indices));
    ResultWriter json(out, 0);
    json.key("polygons").array([&] { json.polygons({}, solution); });
    json.key("triangles").array([&] { json.triangles({}, triangles.vertices, triangles.indices); });
    json.key("convex").array([&] { json.pieces({}, pieces); });
    json.key("points").array([&] {
      for (const Point p : clip_case.points) json.string(name_of(locate(solution, p)));
    });
    json.finish();
  });
}

Status write_summary(std::ostream& out, const ClipCase& clip_case, const Shape& solution) {
  return guarded("", [&] {
    const std::span<const Ring> rings = solution.rings();
    const std::size_t holes = std::count_if(rings.begin(), rings.end(), [](const Ring& r) { return r.is_hole(); });
    out << op_names[std::find(ops.begin(), ops.end(), clip_case.op) - ops.begin()] << ": "
        << counted(rings.size() - holes, "polygon") << ", " << counted(holes, "hole") << ", "
        << counted(solution.points().size(), "corner") << ", area " << to_string({solution.twice_area(), 1}) << "\n";
    for (const Point p : clip_case.points)
      out << "(" << p.x << ", " << p.y << ") " << name_of(locate(solution, p)) << "\n";
  });
}

Status write_svg(std::ostream& out, const ClipCase& clip_case, const Shape& solution) {
  return guarded("", [&] {
    const Triangles triangles = Where{}.take(triangulate(solution));
    const Box view = view_of(clip_case);
    const std::int64_t extent = std::max(view.max.x - view.min.x, view.max.y - view.min.y);
    // The picture is 1024 dots across, whatever the coordinates.
    const auto pen = [&](std::uint32_t color, int half_dots) { return svg_pen(color, {extent * half_dots, 11}); };
    SvgWriter svg(view, 0, 1024.0 / static_cast<double>(extent));
    svg.shape(solution, svg_fill(0xa9d8a0ff), "result");

    const auto corner = [&](std::size_t i) { return triangles.vertices[triangles.indices[i]]; };
    for (std::size_t i = 0; i < triangles.indices.size(); i += 3)
      svg.ring(std::array{corner(i), corner(i + 1), corner(i + 2)});
    svg.path(pen(0x4f8a4cff, 1), "triangles");

    const auto operand = [&](const Rings& rings, std::uint32_t color, std::string_view title) {
      for (const std::vector<Point>& ring : rings) svg.ring(ring);
      svg.path(pen(color, 3), title);
    };
    operand(clip_case.subject, 0x2b62c9c0, "subject");
    operand(clip_case.clip, 0xd6453dc0, "clip");

    for (const Point p : clip_case.points) {
      svg.line(std::array{p, p});
      svg.path(pen(0x20242cff, 16), name_of(locate(solution, p)));
    }
    svg.write(out);
  });
}

}  // namespace karst::io
