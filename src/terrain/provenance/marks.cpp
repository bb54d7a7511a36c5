#include "terrain/provenance/marks.hpp"

#include <algorithm>

namespace karst::detail {

void release(const ChunkMarks* marks, ChunkPool& pool) {
  if (!marks || !marks->refs.release()) return;
  pool.release(marks->patches);
  destroy(pool.allocator(), marks);
}

bool same_marks(const ChunkMarks* a, const ChunkMarks* b) {
  if (a == b || !a || !b) return a == b;
  return std::equal(a->original.begin(), a->original.end(), b->original.begin(), b->original.end()) &&
         std::equal(a->frames.begin(), a->frames.end(), b->frames.begin(), b->frames.end()) &&
         same_ground(*a->patches, *b->patches);
}

bool share_patches(const ChunkMarks* from, ChunkMarks& to) {
  if (!from) return true;
  to.patches = retain(from->patches);
  return to.frames.assign(from->frames);
}

MarksRef::MarksRef(ChunkPool& pool, ChunkId id)
    : pool_(pool), marks_(create<ChunkMarks>(pool.allocator(), pool.allocator())) {
  if (marks_) marks_->id = id;
}

/// Each depth takes the next two bits of each coordinate, from the lowest, so two ids part at some depth below 16.
std::size_t MarkMap::index_at(ChunkId id, unsigned depth) {
  const auto digit = [depth](std::int32_t v) { return (static_cast<std::uint32_t>(v) >> (2 * depth)) % 4; };
  return 4 * digit(id.y) + digit(id.x);
}

const ChunkMarks* MarkMap::find(ChunkId id) const {
  Entry entry{root_};
  for (unsigned depth = 0; entry.below; ++depth) entry = entry.below->entries[index_at(id, depth)];
  return entry.marks && entry.marks->id == id ? entry.marks : nullptr;
}

bool MarkMap::make_private(Node*& node, ChunkPool& pool) {
  if (node && node->refs.unique()) return true;
  Node* const copy = create<Node>(pool.allocator());
  if (!copy) return false;
  if (node) copy->entries = node->entries;
  for (const Entry entry : copy->entries) {
    if (entry.below) entry.below->refs.retain();
    if (entry.marks) entry.marks->refs.retain();
  }
  release(std::exchange(node, copy), pool);
  return true;
}

bool MarkMap::exchange(ChunkId id, const ChunkMarks*& marks, ChunkPool& pool) {
  assert(!marks || marks->id == id);
  if (!marks && !find(id)) return true;
  Node** node = &root_;
  for (unsigned depth = 0;; ++depth) {
    if (!make_private(*node, pool)) return false;
    Entry& entry = (*node)->entries[index_at(id, depth)];
    if (entry.marks && entry.marks->id != id) {
      if (!make_private(entry.below, pool)) return false;
      const ChunkMarks* const moved = std::exchange(entry.marks, nullptr);
      entry.below->entries[index_at(moved->id, depth + 1)].marks = moved;
    }
    if (!entry.below) {
      count_ = count_ + (marks ? 1 : 0) - (entry.marks ? 1 : 0);
      std::swap(entry.marks, marks);
      return true;
    }
    node = &entry.below;
  }
}

bool MarkMap::put(ChunkId id, const ChunkMarks* marks, ChunkPool& pool) {
  if (marks) marks->refs.retain();
  const bool done = exchange(id, marks, pool);
  detail::release(marks, pool);
  return done;
}

bool MarkMap::compare(Entry mine, Entry theirs, const MarkMap& other, Array<ChunkId>& out) const {
  // Marks may lie at another depth in the other map, so each is looked up afresh.
  for (const ChunkMarks* marks : {mine.marks, theirs.marks}) {
    if (!marks || mine.marks == theirs.marks || same_marks(find(marks->id), other.find(marks->id))) continue;
    if (!out.push_back(marks->id)) return false;
  }
  const auto child = [](const Node* node, std::size_t i) { return node ? node->entries[i] : Entry(); };
  for (std::size_t i = 0; mine.below != theirs.below && i < fan; ++i) {
    if (!compare(child(mine.below, i), child(theirs.below, i), other, out)) return false;
  }
  return true;
}

bool MarkMap::list_differences(const MarkMap& other, Array<ChunkId>& out) const {
  return compare({root_}, {other.root_}, other, out);
}

void MarkMap::retain() const {
  if (root_) root_->refs.retain();
}

void MarkMap::release(ChunkPool& pool) {
  release(std::exchange(root_, nullptr), pool);
  count_ = 0;
}

void MarkMap::release(Node* node, ChunkPool& pool) {
  if (!node || !node->refs.release()) return;
  for (const Entry entry : node->entries) {
    release(entry.below, pool);
    detail::release(entry.marks, pool);
  }
  destroy(pool.allocator(), node);
}

}  // namespace karst::detail
