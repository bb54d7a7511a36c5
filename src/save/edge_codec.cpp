#include "save/edge_codec.hpp"

#include <algorithm>
#include <functional>

#include "core/errors.hpp"

namespace karst::detail {
namespace {

// The flags of an edge. The low two bits count the open ends to advance by, unless the start is spelt out.
constexpr unsigned start_follows = 3;
constexpr unsigned materials_swap = 1U << 2U;
constexpr unsigned materials_follow = 1U << 3U;
constexpr unsigned error_follows = 1U << 4U;
constexpr unsigned wear_shift = 5;
constexpr unsigned wear_follows = 7;

constexpr std::size_t least_edge_bytes = 3;

void write_point(ByteWriter& out, Local from, Local to) {
  const Point step = to_point(to) - to_point(from);
  out.varint(static_cast<std::uint64_t>(step.x));
  out.signed_varint(step.y);
}

}  // namespace

void EdgeCodec::write(ByteWriter& out, std::span<const ChunkEdge> edges) {
  if (!start(edges.size())) return out.fail(out_of_memory);
  for (const ChunkEdge& edge : edges) {
    write_edge(out, edge);
    remember(edge);
  }
}

void EdgeCodec::read(ByteReader& in, std::size_t count, Array<ChunkEdge>& out) {
  if (count > in.left() / least_edge_bytes) return in.refuse("a chunk claims more edges than follow", in.position());
  if (!start(count) || !out.reserve(out.size() + count)) return in.fail(out_of_memory);
  for (std::size_t i = 0; i < count && in.ok(); ++i) {
    out.push_reserved(read_edge(in));
    remember(out.back());
  }
}

bool EdgeCodec::start(std::size_t count) {
  previous_ = {0, 0, {default_material, no_material}};
  open_ends_.clear();
  return open_ends_.reserve(count);
}

void EdgeCodec::write_edge(ByteWriter& out, const ChunkEdge& edge) {
  unsigned advance = edge.a == previous_.a ? 0 : start_follows;
  if (advance != 0) {
    const unsigned skipped = close_ends(edge.a - 1);
    if (close_ends(edge.a) == 1) advance = std::min(skipped + 1, start_follows);
  }
  const EdgeTag tag = edge.tag;
  const bool same = tag.left == previous_.tag.left && tag.right == previous_.tag.right;
  const bool swapped = tag.left == previous_.tag.right && tag.right == previous_.tag.left;
  const unsigned materials = same ? 0 : swapped ? materials_swap : materials_follow;
  const unsigned wear = std::min<unsigned>(tag.wear, wear_follows);

  out.byte(static_cast<std::uint8_t>(advance | materials | (tag.error != 0 ? error_follows : 0) | wear << wear_shift));
  if (advance == start_follows) write_point(out, previous_.a, edge.a);
  write_point(out, edge.a, edge.b);
  if (materials == materials_follow) {
    out.byte(tag.left);
    out.byte(tag.right);
  }
  if (tag.error != 0) out.byte(tag.error);
  if (wear == wear_follows) out.byte(tag.wear);
}

ChunkEdge EdgeCodec::read_edge(ByteReader& in) {
  const std::size_t at = in.position();
  const unsigned flags = in.byte();
  ChunkEdge edge = previous_;
  if ((flags & start_follows) == start_follows) {
    edge.a = read_point(in, previous_.a);
    close_ends(edge.a);
  } else {
    for (unsigned advance = flags & start_follows; advance > 0; --advance) {
      if (open_ends_.empty()) {
        in.refuse("an edge starts at an end that no edge has", at);
        return edge;
      }
      edge.a = open_ends_[0];
      close_ends(edge.a);
    }
  }
  edge.b = read_point(in, edge.a);
  if ((flags & materials_follow) != 0) {
    edge.tag.left = in.byte();
    edge.tag.right = in.byte();
  }
  if ((flags & materials_swap) != 0) std::swap(edge.tag.left, edge.tag.right);
  edge.tag.error = (flags & error_follows) != 0 ? in.byte() : std::uint8_t{0};
  edge.tag.wear = flags >> wear_shift == wear_follows ? in.byte() : static_cast<std::uint8_t>(flags >> wear_shift);
  return edge;
}

Local EdgeCodec::read_point(ByteReader& in, Local from) const {
  constexpr const char* outside = "an edge leaves its chunk";
  const std::size_t at = in.position();
  Point p = to_point(from);
  p.x += in.varint(size_, outside);
  p.y += in.signed_varint(size_, outside);
  if (!Box{Point(), Point{size_, size_}}.contains(p)) in.refuse(outside, at);
  return in.ok() ? to_local(p) : from;
}

unsigned EdgeCodec::close_ends(Local through) {
  unsigned distinct = 0;
  while (!open_ends_.empty() && open_ends_[0] <= through) {
    std::pop_heap(open_ends_.begin(), open_ends_.end(), std::greater<>());
    const Local end = open_ends_.back();
    open_ends_.pop_back();
    if (open_ends_.empty() || open_ends_[0] != end) ++distinct;
  }
  return distinct;
}

void EdgeCodec::remember(const ChunkEdge& edge) {
  previous_ = edge;
  open_ends_.push_reserved(edge.b);
  std::push_heap(open_ends_.begin(), open_ends_.end(), std::greater<>());
}

}  // namespace karst::detail
