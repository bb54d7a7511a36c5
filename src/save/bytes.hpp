// Integers as bytes, and the envelope around every kind of save. Both classes remember their first failure, so a
// caller checks once after a group of fields.
#pragma once

#include <cstdint>
#include <span>

#include "karst/save.hpp"

namespace karst::detail {

/// The CRC-32 of zlib and PNG.
std::uint32_t crc32(std::span<const std::uint8_t> bytes);

class ByteWriter {
 public:
  ByteWriter(SaveKind kind, Allocator* allocator);

  void byte(std::uint8_t value) { failed_ = failed_ || !bytes_.push_back(value); }
  /// Least significant byte first.
  void fixed(std::uint64_t value, int size);
  void varint(std::uint64_t value);
  void signed_varint(std::int64_t value);
  void run_out_of_memory() { failed_ = true; }

  /// Closes the envelope.
  Result<Array<std::uint8_t>> finish();

 private:
  Array<std::uint8_t> bytes_;
  bool failed_ = false;
};

/// After a failure every field reads as 0, and no bytes are left.
class ByteReader {
 public:
  /// Checks the envelope, and stands at the start of the body.
  ByteReader(SaveKind kind, std::span<const std::uint8_t> bytes);

  std::uint8_t byte();
  std::uint64_t fixed(int size);
  std::span<const std::uint8_t> bytes(std::size_t count);
  std::uint64_t varint();
  /// These fail with the complaint beyond `most`, which is not negative, in magnitude.
  std::int32_t varint(std::int32_t most, const char* complaint);
  std::int32_t signed_varint(std::int32_t most, const char* complaint);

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
