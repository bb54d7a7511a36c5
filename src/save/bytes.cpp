#include "save/bytes.hpp"

#include <algorithm>
#include <array>

#include "core/errors.hpp"
#include "core/hash.hpp"

namespace karst {
namespace detail {
namespace {

constexpr std::array<std::uint8_t, 6> magic{0x89, 'K', 'A', 'R', 'S', 'T'};

struct KindOfSave {
  std::uint8_t letter;
  /// The complaint when a call that reads another kind is given this one.
  const char* misplaced;
  /// The version of the format that brought it in.
  int since = 2;
};
/// By `SaveKind`.
constexpr std::array<KindOfSave, 13> kinds{{
    {0, ""},
    {'T', "the bytes are a whole terrain, and another kind of save is needed", 1},
    {'D', "the bytes are a delta, which can only be applied to its base", 1},
    {'H', "the bytes are a digest, which holds hashes and no ground", 1},
    {'W', "the bytes are a world, and another kind of save is needed"},
    {'A', "the bytes are an arena, and another kind of save is needed"},
    {'Q', "the bytes are an edit queue, and another kind of save is needed"},
    {'C', "the bytes are characters, and another kind of save is needed"},
    {'R', "the bytes are ropes, and another kind of save is needed"},
    {'P', "the bytes are projectiles, and another kind of save is needed"},
    {'F', "the bytes are falling pieces, and another kind of save is needed"},
    {'M', "the bytes are a whole match, and another kind of save is needed"},
    {'L', "the bytes are a search for loose ground, and another kind of save is needed"},
}};
static_assert(kinds.size() == static_cast<std::size_t>(SaveKind::loose_search) + 1);

constexpr const KindOfSave& about(SaveKind kind) { return kinds[static_cast<std::size_t>(kind)]; }

/// CR LF, which a transfer in text mode would change.
constexpr std::uint64_t line_end = 0x0a0d;
constexpr std::size_t version_at = save_signature_size + 2;
constexpr std::size_t length_at = version_at + 1;
constexpr std::size_t body_at = length_at + 4;
constexpr std::size_t crc_size = 4;
constexpr const char* cut_off = "the save is cut off";

constexpr std::array<std::uint32_t, 256> crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    table[i] = i;
    for (int bit = 0; bit < 8; ++bit) table[i] = table[i] >> 1U ^ ((table[i] & 1U) != 0 ? 0xedb88320U : 0U);
  }
  return table;
}();

std::uint64_t little_endian(std::span<const std::uint8_t> bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
  return value;
}

}  // namespace

std::uint32_t crc32(std::span<const std::uint8_t> bytes) {
  std::uint32_t crc = UINT32_MAX;
  for (const std::uint8_t byte : bytes) crc = crc >> 8U ^ crc_table[(crc ^ byte) & 0xffU];
  return ~crc;
}

ByteWriter::ByteWriter(SaveKind kind, Allocator* allocator) : bytes_(allocator) {
  for (const std::uint8_t value : magic) byte(value);
  byte(about(kind).letter);
  fixed(line_end, 2);
  byte(save_version);
  fixed(0, 4);
}

void ByteWriter::byte(std::uint8_t value) {
  if (summing_) return add_to_sum(value);
  if (status_ && !bytes_.push_back(value)) fail(out_of_memory);
}

void ByteWriter::fixed(std::uint64_t value, int size) {
  if (summing_) return add_to_sum(value);
  for (int i = 0; i < size; ++i) byte(static_cast<std::uint8_t>(value >> (8 * i)));
}

void ByteWriter::varint(std::uint64_t value) {
  if (summing_) return add_to_sum(value);
  for (; value >= 0x80; value >>= 7U) byte(static_cast<std::uint8_t>(value | 0x80U));
  byte(static_cast<std::uint8_t>(value));
}

void ByteWriter::signed_varint(std::int64_t value) {
  // Twice the value, with every bit flipped if it is negative: -2n - 1, without overflow.
  varint(static_cast<std::uint64_t>(value) << 1U ^ (value < 0 ? UINT64_MAX : 0));
}

void ByteWriter::block(std::span<const std::uint8_t> bytes) {
  varint(bytes.size());
  for (const std::uint8_t value : bytes) byte(value);
}

void ByteWriter::fail(Error error) {
  if (status_) status_ = error;
}

void ByteWriter::add_to_sum(std::uint64_t value) { sum_ = hash_next(sum_, value); }

Result<Array<std::uint8_t>> ByteWriter::finish() {
  assert(!summing_);
  KARST_TRY(status_);
  const std::uint64_t length = std::uint64_t{bytes_.size()} + crc_size;
  if (length > UINT32_MAX) return Error{ErrorCode::too_large, "the save would take 4 GiB or more"};
  for (std::size_t i = 0; i < 4; ++i) bytes_[length_at + i] = static_cast<std::uint8_t>(length >> (8 * i));
  fixed(crc32(bytes_), crc_size);
  KARST_TRY(status_);
  return std::move(bytes_);
}

ByteReader::ByteReader(SaveKind kind, std::span<const std::uint8_t> bytes) : bytes_(bytes), end_(bytes.size()) {
  check_signature(kind);
  if (ok()) check_length_and_crc();
}

void ByteReader::check_signature(SaveKind kind) {
  const auto differ = std::mismatch(magic.begin(), magic.end(), bytes_.begin(), bytes_.end());
  if (differ.first != magic.end() && differ.second != bytes_.end()) return refuse("the bytes are not a karst save", 0);
  if (bytes_.size() < body_at + crc_size) return refuse(cut_off, bytes_.size());
  position_ = save_signature_size;
  if (fixed(2) != line_end)
    return refuse("the save's line ends were converted, as if it were text", save_signature_size);
  version_ = byte();
  if (version_ > save_version)
    return fail({ErrorCode::newer_version, "the save comes from a later release of karst", version_at});
  if (version_ == 0) return refuse("the save's version is 0", version_at);
  const SaveKind found = save_kind(bytes_);
  if (found == SaveKind::none || version_ < about(found).since)
    return refuse("the kind of save is unknown", magic.size());
  if (found != kind) fail({ErrorCode::invalid_argument, about(found).misplaced});
}

void ByteReader::check_length_and_crc() {
  const std::uint64_t length = fixed(4);
  if (length > bytes_.size()) return refuse(cut_off, bytes_.size());
  if (length < bytes_.size())
    return refuse("the save is longer than its header says", static_cast<std::size_t>(length));
  end_ -= crc_size;
  if (crc32(bytes_.first(end_)) != little_endian(bytes_.last(crc_size)))
    refuse("the save is damaged: its CRC does not match", end_);
}

std::span<const std::uint8_t> ByteReader::bytes(std::size_t count) {
  if (count > left()) {
    refuse("the save ends within a field", position_);
    return {};
  }
  position_ += count;
  return bytes_.subspan(position_ - count, count);
}

std::uint8_t ByteReader::byte() { return static_cast<std::uint8_t>(fixed(1)); }

std::uint64_t ByteReader::fixed(int size) { return little_endian(bytes(static_cast<std::size_t>(size))); }

std::uint64_t ByteReader::varint() {
  const std::size_t start = position_;
  std::uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const std::uint64_t part = byte();
    if (shift == 63 && part > 1) refuse("a number has more than 64 bits", start);
    if (!ok()) return 0;
    value |= (part & 0x7fU) << shift;
    if (part < 0x80) return value;
  }
}

std::int32_t ByteReader::varint(std::int32_t most, const char* complaint) {
  const std::size_t start = position_;
  const std::uint64_t value = varint();
  if (value > static_cast<std::uint64_t>(most)) refuse(complaint, start);
  return ok() ? static_cast<std::int32_t>(value) : 0;
}

std::int32_t ByteReader::signed_varint(std::int32_t most, const char* complaint) {
  return static_cast<std::int32_t>(signed_varint(-most, most, complaint));
}

std::int64_t ByteReader::signed_varint(std::int64_t least, std::int64_t most, const char* complaint) {
  const std::size_t start = position_;
  const std::uint64_t coded = varint();
  const auto half = static_cast<std::int64_t>(coded / 2);
  const std::int64_t value = coded % 2 == 0 ? half : -half - 1;
  if (value < least || value > most) refuse(complaint, start);
  return ok() ? value : 0;
}

std::uint32_t ByteReader::varint32() {
  const std::size_t start = position_;
  const std::uint64_t value = varint();
  if (value > UINT32_MAX) refuse("a number has more than 32 bits", start);
  return ok() ? static_cast<std::uint32_t>(value) : 0;
}

bool ByteReader::flag() { return varint(1, "a flag is neither 0 nor 1") != 0; }

std::size_t ByteReader::count(std::size_t least_bytes_each) {
  const std::size_t start = position_;
  const std::uint64_t value = varint();
  if (value > left() / least_bytes_each) refuse("a list claims more items than follow", start);
  return ok() ? static_cast<std::size_t>(value) : 0;
}

std::int64_t ByteReader::chunk_limit(const LoadOptions& options) const {
  constexpr std::int64_t for_any_save = 1 << 20;
  if (options.max_chunks != LoadOptions::by_size) return options.max_chunks;
  return for_any_save + chunks_per_saved_byte * static_cast<std::int64_t>(bytes_.size());
}

Status ByteReader::finish() {
  if (left() > 0) refuse("the save goes on after its last field", position_);
  return status_;
}

void ByteReader::fail(Error error) {
  if (ok()) status_ = error;
  position_ = end_;
}

void ByteReader::refuse(const char* complaint, std::size_t at) {
  fail({ErrorCode::damaged_data, complaint, static_cast<std::int64_t>(at)});
}

}  // namespace detail

SaveKind save_kind(std::span<const std::uint8_t> bytes) {
  if (bytes.size() < save_signature_size || !std::equal(detail::magic.begin(), detail::magic.end(), bytes.begin()))
    return SaveKind::none;
  for (std::size_t i = 1; i < detail::kinds.size(); ++i) {
    if (bytes[detail::magic.size()] == detail::kinds[i].letter) return static_cast<SaveKind>(i);
  }
  return SaveKind::none;
}

}  // namespace karst
