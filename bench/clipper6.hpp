// Clipper 6, the standing baseline: booleans only, with no triangles.
#pragma once

#include <clipper.hpp>
#include <cstdint>

namespace karst::bench {

struct Clipper6 {
  using Paths = ClipperLib::Paths;

  static ClipperLib::IntPoint point(std::int32_t x, std::int32_t y) { return {x, y}; }
  static double area(const Paths& paths) {
    double sum = 0;
    for (const ClipperLib::Path& path : paths) sum += ClipperLib::Area(path);
    return sum;
  }
  static void replaced(const Paths& /*paths*/) {}
  void combine(Paths& paths, const Paths& brush, bool dig) {
    engine.Clear();
    engine.AddPaths(paths, ClipperLib::ptSubject, true);
    engine.AddPaths(brush, ClipperLib::ptClip, true);
    engine.Execute(dig ? ClipperLib::ctDifference : ClipperLib::ctUnion, paths, ClipperLib::pftNonZero);
  }

  ClipperLib::Clipper engine;
};

}  // namespace karst::bench
