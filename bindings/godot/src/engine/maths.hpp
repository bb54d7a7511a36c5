// Godot's plain value types, laid out as in an engine of single precision.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace karst::godot {

struct Vector2 {
  float x = 0;
  float y = 0;

  friend bool operator==(Vector2, Vector2) = default;
  friend Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Vector2 operator*(Vector2 a, float factor) { return {a.x * factor, a.y * factor}; }
};

struct Rect2 {
  Vector2 position;
  Vector2 size;
};

inline std::array<Vector2, 4> corners_of(const Rect2& rect) {
  const auto [corner, size] = rect;
  return {corner, corner + Vector2{size.x, 0}, corner + size, corner + Vector2{0, size.y}};
}

inline Vector2 mean_of(std::span<const Vector2> points) {
  Vector2 mean;
  for (const Vector2 point : points) mean = mean + point * (1 / static_cast<float>(points.size()));
  return mean;
}

struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;

  friend bool operator==(Color, Color) = default;
  friend Color operator*(Color p, Color q) { return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a}; }
};

struct Transform2D {
  Vector2 x{1, 0};
  Vector2 y{0, 1};
  Vector2 origin;

  static Transform2D rigid(float angle, Vector2 position) {
    return {{std::cos(angle), std::sin(angle)}, {-std::sin(angle), std::cos(angle)}, position};
  }

  /// Transforms a direction, which the origin does not move.
  [[nodiscard]] Vector2 along(Vector2 direction) const { return x * direction.x + y * direction.y; }
  [[nodiscard]] float determinant() const { return x.x * y.y - x.y * y.x; }
  [[nodiscard]] float rotation() const { return std::atan2(x.y, x.x); }
  /// What is left without the rotation and the origin: scale, skew and mirroring.
  [[nodiscard]] Transform2D stretch() const { return rigid(-rotation(), {}) * Transform2D{x, y, {}}; }
  [[nodiscard]] Transform2D inverse() const {
    const float factor = 1 / determinant();
    Transform2D result{Vector2{y.y, -x.y} * factor, Vector2{-y.x, x.x} * factor, {}};
    result.origin = result.along(origin * -1);
    return result;
  }

  friend bool operator==(const Transform2D&, const Transform2D&) = default;
  friend Vector2 operator*(const Transform2D& t, Vector2 point) { return t.along(point) + t.origin; }
  friend Transform2D operator*(const Transform2D& a, const Transform2D& b) {
    return {a.along(b.x), a.along(b.y), a * b.origin};
  }
};

/// Names something that a server holds. The default names nothing.
struct Rid {
  std::uint64_t id = 0;
};

}  // namespace karst::godot
