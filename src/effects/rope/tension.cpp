#include "effects/rope/tension.hpp"

#include <algorithm>

#include "effects/roots.hpp"

namespace karst::detail {

Length length_along(std::span<const Point> line) {
  Length sum;
  for (std::size_t i = 1; i < line.size(); ++i) sum += length_of(line[i] - line[i - 1]);
  return sum;
}

Velocity restrain_end(std::span<const Point> line, Length length, Velocity velocity) {
  velocity = {std::clamp(velocity.x, -max_speed, max_speed), std::clamp(velocity.y, -max_speed, max_speed)};
  if (line.empty()) return velocity;
  const std::span<const Point> wrapped = line.first(line.size() - 1);
  const std::int64_t free_length = Speed(std::max(length - length_along(wrapped), Length())).fine;

  // Where the end would get to, as seen from the last corner.
  const Point arm = line.back() - wrapped.back();
  const std::int64_t x = arm.x * Speed::per_unit + velocity.x.fine;
  const std::int64_t y = arm.y * Speed::per_unit + velocity.y.fine;
  const Int128 reach_squared = wide_product(free_length, free_length);
  if (wide_product(x, x) + wide_product(y, y) <= reach_squared) return velocity;

  // The rope pulls along the line on which it now lies, just enough to bring that place onto the circle. A pull along
  // the line that it will have would drain the swing of its energy. If no pull is enough, the end stops beside the
  // corner.
  const Point along = unit_vector(arm == Point{} ? Point{1, 0} : arm);
  const std::int64_t wanted_out = times_unit(x, along.x) + times_unit(y, along.y);
  const std::int64_t aside = std::clamp(times_unit(y, along.x) - times_unit(x, along.y), -free_length, free_length);
  const std::int64_t most_out = wide_root(reach_squared - wide_product(aside, aside));
  const std::int64_t out = std::clamp(wanted_out, -most_out, most_out);
  const auto speed_to = [](std::int64_t place, std::int32_t from) {
    return std::clamp(Speed(place) - units(from), -max_speed, max_speed);
  };
  return {speed_to(times_unit(out, along.x) - times_unit(aside, along.y), arm.x),
          speed_to(times_unit(out, along.y) + times_unit(aside, along.x), arm.y)};
}

}  // namespace karst::detail
