#include "query/spatial/box_tree.hpp"

#include <bit>

#include "core/reserved.hpp"
#include "query/spatial/boxes.hpp"

namespace karst::detail {
namespace {

/// Puts a zero before each bit of a coordinate, which is first made positive: 60 bits in all.
std::uint64_t spread(std::int32_t coordinate) {
  std::uint64_t v = static_cast<std::uint32_t>(coordinate + coordinate_limit);
  v = (v | v << 16U) & 0x0000ffff0000ffffULL;
  v = (v | v << 8U) & 0x00ff00ff00ff00ffULL;
  v = (v | v << 4U) & 0x0f0f0f0f0f0f0f0fULL;
  v = (v | v << 2U) & 0x3333333333333333ULL;
  return (v | v << 1U) & 0x5555555555555555ULL;
}

}  // namespace

inline std::uint32_t BoxTree::Key::bit(std::uint32_t position) const {
  return static_cast<std::uint32_t>((position < 64 ? code >> (63 - position) : item >> (key_bits - 1 - position)) & 1U);
}

inline std::uint32_t BoxTree::Key::shared_bits(const Key& other) const {
  return code != other.code ? std::countl_zero(code ^ other.code) : 64 + std::countl_zero(item ^ other.item);
}

inline BoxTree::Key BoxTree::key_of(const Box& box, std::uint32_t item) {
  // Sizes within a class differ by a factor of 8 at most.
  const std::uint64_t size_class = std::bit_width(static_cast<std::uint32_t>(extent(box)) >> 1U) / 3;
  const Point at = middle(box);
  return {size_class << 60U | spread(at.x) << 1U | spread(at.y), item};
}

bool BoxTree::reserve(std::size_t items) {
  return forks_.reserve(items) && (items <= leaves_.size() || (paths_.resize(items) && leaves_.resize(items)));
}

void BoxTree::copy_from(const BoxTree& other) {
  assign_reserved(forks_, other.forks_);
  std::copy_n(other.leaves_.begin(), std::min(leaves_.size(), other.leaves_.size()), leaves_.begin());
  first_free_ = other.first_free_;
}

void BoxTree::clear() {
  forks_.clear();
  first_free_ = 0;
}

void BoxTree::insert(std::uint32_t item, const Box& box) {
  if (forks_.empty()) forks_.push_reserved({});
  if (is_empty()) return hang(root, leaf + item, box);
  attach(key_of(box, item), box, 0);
}

void BoxTree::remove(std::uint32_t item) {
  if (leaves_[item] == root) return hang(root, leaf + item, Box());
  refit_upwards(detach(item));
}

/// The search for the new place starts at the old one, so that a short move costs a few levels.
void BoxTree::move(std::uint32_t item, const Box& box) {
  if (leaves_[item] == root) return hang(root, leaf + item, box);
  for (const std::uint32_t above : paths_[item]) prefetch(forks_.data() + above, 1);
  const Key key = key_of(box, item);
  std::uint32_t index = detach(item);
  for (; index != 0 && !forks_[index].covers(key); index = forks_[index].place / 2) refit(index);
  attach(key, box, index);
  refit_upwards(index);
  index = leaves_[item] / 2;
  for (std::uint32_t& above : paths_[item]) above = std::exchange(index, forks_[index].place / 2);
}

inline void BoxTree::hang(Place place, Child child, const Box& box) {
  forks_[place / 2].boxes[place % 2] = box;
  forks_[place / 2].children[place % 2] = child;
  *(child >= leaf ? &leaves_[child - leaf] : &forks_[child].place) = place;
}

/// Puts a leaf's sibling in the place of their fork. Returns the fork above, whose own box is yet to be refitted.
inline std::uint32_t BoxTree::detach(std::uint32_t item) {
  const Place sibling = leaves_[item] ^ 1U;
  const Place above = std::exchange(forks_[sibling / 2].place, std::exchange(first_free_, sibling / 2));
  hang(above, child_at(sibling), box_at(sibling));
  return above / 2;
}

/// Hangs a leaf under a fork that covers its key, and widens the boxes in between.
inline void BoxTree::attach(const Key& key, const Box& box, std::uint32_t below) {
  const Lanes added = lanes_of(box);
  Place place = below == 0 ? root : 2 * below + key.bit(forks_[below].prefix);
  Child sibling = child_at(place);
  while (sibling < leaf && forks_[sibling].covers(key)) {
    forks_[place / 2].boxes[place % 2] = joined(lanes_of(box_at(place)), added);
    place = 2 * sibling + key.bit(forks_[sibling].prefix);
    sibling = child_at(place);
  }
  const Box sibling_box = box_at(place);
  const std::uint32_t prefix =
      key.shared_bits(sibling < leaf ? forks_[sibling].key : key_of(sibling_box, sibling - leaf));

  if (first_free_ == 0) {
    first_free_ = static_cast<std::uint32_t>(forks_.size());
    forks_.push_reserved({});
  }
  const std::uint32_t index = std::exchange(first_free_, forks_[first_free_].place);
  forks_[index].prefix = prefix;
  forks_[index].key = key;
  const Place own = 2 * index + key.bit(prefix);
  hang(own, leaf + key.item, box);
  hang(own ^ 1U, sibling, sibling_box);
  hang(place, index, joined(lanes_of(sibling_box), added));
}

/// Brings a fork's own box up to date with those of its children. Says whether that changed it.
inline bool BoxTree::refit(std::uint32_t index) {
  const Fork& fork = forks_[index];
  const Box box = joined(lanes_of(fork.boxes[0]), lanes_of(fork.boxes[1]));
  const Box old = std::exchange(forks_[fork.place / 2].boxes[fork.place % 2], box);
  return sign_bits(equal32(lanes_of(old), lanes_of(box))) != 0xfU;
}

void BoxTree::refit_upwards(std::uint32_t index) {
  while (index != 0 && refit(index)) index = forks_[index].place / 2;
}

}  // namespace karst::detail
