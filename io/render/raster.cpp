#include "raster.hpp"

namespace karst::io {
namespace {

void add(AreaScanner::Values& sum, const AreaScanner::Values& values, float weight) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += values[i] * weight;
}

}  // namespace

void AreaScanner::add_edge(Dot from, Dot to) {
  const auto region = static_cast<std::uint32_t>(regions_.size() - 1);
  // An edge that runs up has the region on its right.
  if (from.y > to.y) edges_.push_back({to, from, 1, region});
  if (from.y < to.y) edges_.push_back({from, to, -1, region});
}

/// Adds to `steps` how the part of an edge in one row changes the coverage from each dot to the next.
void AreaScanner::deposit(const Edge& edge, int y, std::span<Values> steps) const {
  const double top = std::max<double>(edge.top.y, y);
  const double bottom = std::min<double>(edge.bottom.y, y + 1);
  const double slope = (edge.bottom.x - edge.top.x) / (edge.bottom.y - edge.top.y);
  const auto x_at = [&](double at) { return std::clamp<double>(edge.top.x + (at - edge.top.y) * slope, 0, width_); };
  const double left = std::min(x_at(top), x_at(bottom));
  const double right = std::max(x_at(top), x_at(bottom));
  for (int x = static_cast<int>(left); x <= static_cast<int>(right); ++x) {
    const double from = std::max<double>(left, x);
    const double to = std::min<double>(right, x + 1);
    const double rise = edge.sign * (bottom - top) * (right > left ? (to - from) / (right - left) : 1);
    const double middle = (from + to) / 2 - x;
    add(steps[x], regions_[edge.region], static_cast<float>(rise * (1 - middle)));
    add(steps[x + 1], regions_[edge.region], static_cast<float>(rise * middle));
  }
}

void AreaScanner::scan(const std::function<void(int, std::span<const Values>)>& visit) {
  std::stable_sort(edges_.begin(), edges_.end(), [](const Edge& a, const Edge& b) { return a.top.y < b.top.y; });
  auto next = edges_.begin();
  std::vector<Edge> active;
  std::vector<Values> row;
  for (int y = 0; y < height_; ++y) {
    for (; next != edges_.end() && next->top.y < y + 1; ++next) active.push_back(*next);
    std::erase_if(active, [&](const Edge& edge) { return edge.bottom.y <= y; });
    row.assign(width_ + 2, {});
    for (const Edge& edge : active) deposit(edge, y, row);
    for (int x = 1; x < width_; ++x) add(row[x], row[x - 1], 1);
    visit(y, std::span(row).first(width_));
  }
}

}  // namespace karst::io
