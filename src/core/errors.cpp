// A point or an id is too small to hold an error, so a failed one holds a key to it. The key follows from the error's
// code and text, which makes it the same on every machine. The texts are literals, so a table keeps their addresses.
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
constexpr std::uint32_t key_limit = 1U << 28U;
static_assert(key_limit - 1 <= INT32_MAX - far_away && key_limit - 1 <= UINT32_MAX - first_failed_id);

struct KnownError {
  std::atomic<std::uint32_t> key;  ///< Zero while the entry is free. Once taken, it never changes.
  std::atomic<const char*> message;
};

/// The errors with which points and ids have failed. The library has far fewer such errors than there are entries.
std::array<KnownError, 256>& known_errors() {
  static std::array<KnownError, 256> errors;
  return errors;
}

std::uint32_t key_of(const Error& error) {
  std::uint64_t hash = 0;
  for (const char letter : std::string_view(error.message)) hash = hash_next(hash, static_cast<std::uint8_t>(letter));
  return (static_cast<std::uint32_t>(hash << code_bits) | static_cast<std::uint32_t>(error.code)) % key_limit;
}

/// Gives the error's key.
std::uint32_t remember(const Error& error) {
  const std::uint32_t key = key_of(error);
  for (KnownError& known : known_errors()) {
    std::uint32_t found = 0;
    if (!known.key.compare_exchange_strong(found, key) && found != key) continue;
    known.message.store(error.message);
    break;
  }
  return key;
}

/// No error for a key that no failed call gave.
Error recall(std::uint32_t key) {
  for (const KnownError& known : known_errors()) {
    const char* message = known.message.load();
    if (message && known.key.load() == key) return {static_cast<ErrorCode>(key % (1U << code_bits)), message};
  }
  return {};
}

}  // namespace

Error first_cause_or(const Error& refusal, Point point, Point other) {
  for (const Point each : {point, other}) {
    const Error cause = each.x > far_away ? recall(static_cast<std::uint32_t>(each.x - far_away)) : Error();
    if (is_failure(cause)) return at_index(cause, refusal.index);
  }
  return refusal;
}

std::uint32_t failed_id(const Error& cause) { return first_failed_id + remember(cause); }

Error stale(std::uint32_t number, const char* message) {
  const Error cause = number > first_failed_id ? recall(number - first_failed_id) : Error();
  return is_failure(cause) ? cause : Error{ErrorCode::stale_handle, message};
}

}  // namespace detail

void mark_failed(Point& point, const Error& cause) {
  point = Point{detail::far_away + static_cast<std::int32_t>(detail::remember(cause)), detail::far_away};
}

}  // namespace karst
