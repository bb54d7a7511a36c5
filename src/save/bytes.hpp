// Integers as bytes, and the envelope around every kind of save. Both classes remember their first failure, so a
// caller checks once after a group of fields.
#pragma once

#include <cstdint>
#include <span>

#include "karst/save.hpp"

namespace karst::detail {

/// What each byte of a save adds to the default limit on its chunks.
inline constexpr std::int64_t chunks_per_saved_byte = 128;

/// The CRC-32 of zlib and PNG.
std::uint32_t crc32(std::span<const std::uint8_t> bytes);

/// Takes fields in turn, and makes either a save of them or a checksum.
class ByteWriter {
 public:
  /// Opens the envelope of a save.
  ByteWriter(SaveKind kind, Allocator* allocator);
  /// Keeps no bytes and allocates nothing: each field goes into `sum`.
  explicit ByteWriter(SaveKind kind) : sum_(static_cast<std::uint64_t>(kind)), summing_(true) {}

  void byte(std::uint8_t value);
  void flag(bool value) { byte(value ? 1 : 0); }
  /// Least significant byte first.
  void fixed(std::uint64_t value, int size);
  void varint(std::uint64_t value);
  void signed_varint(std::int64_t value);
  /// Its length, and then the bytes.
  void block(std::span<const std::uint8_t> bytes);

  void fail(Error error);

  /// Closes the envelope.
  Result<Array<std::uint8_t>> finish();
  [[nodiscard]] bool summing() const { return summing_; }
  [[nodiscard]] std::uint64_t sum() const { return sum_; }

 private:
  void add_to_sum(std::uint64_t value);

  Array<std::uint8_t> bytes_;
  Status status_;
  std::uint64_t sum_ = 0;
  bool summing_ = false;
};

/// After a failure every field reads as 0, and no bytes are left.
class ByteReader {
 public:
  /// Checks the envelope, and stands at the start of the body.
  ByteReader(SaveKind kind, std::span<const std::uint8_t> bytes);

  std::uint8_t byte();
  /// The next byte, which must exist.
  [[nodiscard]] std::uint8_t peek() const { return bytes_[position_]; }
  std::uint64_t fixed(int size);
  std::span<const std::uint8_t> bytes(std::size_t count);
  std::uint64_t varint();
  /// These fail with the complaint beyond `most`, which is not negative, in magnitude.
  std::int32_t varint(std::int32_t most, const char* complaint);
  std::int32_t signed_varint(std::int32_t most, const char* complaint);
  std::int64_t signed_varint(std::int64_t least, std::int64_t most, const char* complaint);
  std::uint32_t varint32();
  bool flag();
  /// A value of an enumeration that counts from 0 to `last`.
  template <class Enum>
  Enum choice(Enum last, const char* complaint) {
    return static_cast<Enum>(varint(static_cast<std::int32_t>(last), complaint));
  }
  /// The length of a list. It fails unless that many items can follow, so a few bytes cannot claim much memory.
  std::size_t count(std::size_t least_bytes_each);
  std::span<const std::uint8_t> block() { return bytes(count(1)); }

  /// The first failure, if any. Bytes that are left over are one.
  Status finish();

  /// The most chunks that these bytes may hold under the options.
  [[nodiscard]] std::int64_t chunk_limit(const LoadOptions& options) const;
  /// The version of the format that the bytes were written in.
  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] std::size_t left() const { return end_ - position_; }
  [[nodiscard]] bool ok() const { return status_.ok(); }
  [[nodiscard]] const Status& status() const { return status_; }

  void fail(Error error);
  /// Fails with `damaged_data`.
  void refuse(const char* complaint, std::size_t at);

 private:
  void check_signature(SaveKind kind);
  void check_length_and_crc();

  std::span<const std::uint8_t> bytes_;
  std::size_t position_ = 0;
  std::size_t end_ = 0;
  int version_ = 0;
  Status status_;
};

}  // namespace karst::detail
