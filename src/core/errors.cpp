// A point is too small to hold an error, so a failed one holds a key to it. The key follows from the error's code and
// text, which makes it the same on every machine. The texts are literals, so a table need only keep their addresses.
#include "core/errors.hpp"

#include <array>
#include <atomic>
#include <string_view>

#include "core/hash.hpp"

namespace karst {
namespace detail {
namespace {

/// A failed point has this y, and its x is greater by the key.
constexpr std::int32_t far_away = 2 * coordinate_limit;
/// A key is the error's code in these low bits, under a hash of its text.
constexpr std::uint32_t code_bits = 4;

struct KnownError {
  std::atomic<std::uint32_t> key;  ///< Zero while the entry is free. Once taken, it never changes.
  std::atomic<const char*> message;
};

/// The errors with which points have failed. The library has far fewer such errors than there are entries.
std::array<KnownError, 256>& known_errors() {
  static std::array<KnownError, 256> errors;
  return errors;
}

std::uint32_t key_of(const Error& error) {
  std::uint64_t hash = 0;
  for (const char letter : std::string_view(error.message)) hash = hash_next(hash, static_cast<std::uint8_t>(letter));
  return (static_cast<std::uint32_t>(hash << code_bits) | static_cast<std::uint32_t>(error.code)) % coordinate_limit;
}

void remember(std::uint32_t key, const char* message) {
  for (KnownError& known : known_errors()) {
    std::uint32_t found = 0;
    if (known.key.compare_exchange_strong(found, key) || found == key) return known.message.store(message);
  }
}

/// No error for a point that no failed call gave.
Error cause_of(Point point) {
  if (point.x <= far_away) return {};
  const auto key = static_cast<std::uint32_t>(point.x - far_away);
  for (const KnownError& known : known_errors()) {
    const char* message = known.message.load();
    if (message && known.key.load() == key) return {static_cast<ErrorCode>(key % (1U << code_bits)), message};
  }
  return {};
}

}  // namespace

Error first_cause_or(const Error& refusal, Point point, Point other) {
  for (const Point each : {point, other}) {
    if (const Error cause = cause_of(each); is_failure(cause)) return at_index(cause, refusal.index);
  }
  return refusal;
}

}  // namespace detail

void mark_failed(Point& point, const Error& cause) {
  const std::uint32_t key = detail::key_of(cause);
  detail::remember(key, cause.message);
  point = Point{detail::far_away + static_cast<std::int32_t>(key), detail::far_away};
}

}  // namespace karst
