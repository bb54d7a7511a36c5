// The parts of a match, snapshotted, restored, summed and saved together: for rollback, late joiners and saved games.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <string_view>

#include "karst/character.hpp"
#include "karst/save.hpp"
#include "karst/world.hpp"

namespace karst {

inline constexpr std::size_t max_part_name = 255;

/// What a `Match` takes as a part, as `Arena`, `EditQueue`, `Rope`, `Projectiles`, `LooseSearch` and `FallingIslands`
/// are. A class of your own needs three members:
///  - `checksum()`, which gives a `std::uint64_t`;
///  - `save()`, which gives a contiguous list of `std::uint8_t`, or a `Result` of one;
///  - `load(bytes)`, which gives a `Result`, and changes nothing if it fails.
/// If it also has `snapshot()` and `restore`, which give a `Result` each, rollback uses those and not the bytes.
template <class T>
concept MatchPart = requires(T& part, std::span<const std::uint8_t> bytes) {
  { part.checksum() } -> std::convertible_to<std::uint64_t>;
  part.save();
  part.load(bytes).error();
};

namespace detail {

struct PartCalls;

/// A value of any type, in an allocator's memory.
class Boxed {
 public:
  Boxed() = default;
  Boxed(Boxed&& other) noexcept
      : kind(other.kind),
        value_(std::exchange(other.value_, nullptr)),
        drop_(other.drop_),
        allocator_(other.allocator_) {}
  Boxed& operator=(Boxed&&) = delete;
  ~Boxed() {
    if (value_) drop_(value_, allocator_);
  }

  /// Takes the value of a result, or gives its error.
  template <class T>
  Status hold(Result<T> result, Allocator* allocator) {
    if (!result) return result.error();
    void* const block = allocate(allocator, sizeof(T));
    if (!block) return no_memory();
    value_ = ::new (block) T(*std::move(result));
    drop_ = [](void* value, Allocator* source) {
      static_cast<T*>(value)->~T();
      deallocate(source, value, sizeof(T));
    };
    allocator_ = allocator;
    return {};
  }
  template <class T>
  [[nodiscard]] const T& as() const {
    return *static_cast<const T*>(value_);
  }

  /// The calls of the part that it is a snapshot of, which tell its type.
  const PartCalls* kind = nullptr;

 private:
  static Error no_memory();

  void* value_ = nullptr;
  void (*drop_)(void*, Allocator*) = nullptr;
  Allocator* allocator_ = nullptr;
};

/// One object, or an array of characters.
struct PartRef {
  void* object = nullptr;
  std::size_t count = 0;
};

/// What a part may need of its match.
struct PartContext {
  Allocator* allocator = nullptr;
  std::span<const std::shared_ptr<const TerrainView>> terrains;
  LoadOptions options{};
};

/// How a match works on one type of part.
struct PartCalls {
  std::uint64_t (*checksum)(PartRef);
  Result<Array<std::uint8_t>> (*save)(PartRef, const PartContext&);
  Status (*load)(PartRef, std::span<const std::uint8_t>, const PartContext&);
  /// Both are null if its bytes serve as its snapshot.
  Status (*snapshot)(PartRef, Boxed&, Allocator*) = nullptr;
  Status (*restore)(PartRef, const Boxed&) = nullptr;
};

Result<Array<std::uint8_t>> copy_bytes(std::span<const std::uint8_t> bytes, Allocator* allocator);

template <class Part>
struct PartAdapter {
  static Part& of(PartRef part) { return *static_cast<Part*>(part.object); }

  static std::uint64_t checksum(PartRef part) { return of(part).checksum(); }
  static Result<Array<std::uint8_t>> save(PartRef part, const PartContext& context) {
    const auto bytes = of(part).save();
    if constexpr (requires { bytes.error(); }) {
      return bytes ? copy_bytes(*bytes, context.allocator) : bytes.error();
    } else {
      return copy_bytes(bytes, context.allocator);
    }
  }
  static Status load(PartRef part, std::span<const std::uint8_t> bytes, [[maybe_unused]] const PartContext& context) {
    if constexpr (requires { of(part).load(bytes, context.options); }) {
      return of(part).load(bytes, context.options).error();
    } else {
      return of(part).load(bytes).error();
    }
  }
  static Status snapshot(PartRef part, Boxed& out, Allocator* allocator) {
    return out.hold(of(part).snapshot(), allocator);
  }
  static Status restore(PartRef part, const Boxed& held) {
    return of(part).restore(held.as<decltype(*of(part).snapshot())>()).error();
  }

  static constexpr PartCalls calls() {
    if constexpr (requires(Part & part) { part.restore(*part.snapshot()); }) {
      return {checksum, save, load, snapshot, restore};
    } else {
      return {checksum, save, load};
    }
  }
};

template <class Part>
inline constexpr PartCalls calls_of = PartAdapter<Part>::calls();

}  // namespace detail

/// All parts of a match at one moment. It moves but does not copy.
class MatchSnapshot : public Fallible {
 private:
  friend class Match;
  Array<detail::Boxed> parts_;
};

/// A list of named parts, which it refers to and does not own: they must stay where they are while it is used. Peers
/// must add the same names in the same order. One thread at a time may use it and its parts.
class Match {
 public:
  /// Allocates nothing.
  explicit Match(Allocator* allocator = nullptr) noexcept : parts_(allocator), terrains_(allocator) {}

  // Each of these fails with `invalid_argument` for a name that is empty, taken, or longer than `max_part_name`.

  /// Shares the ownership of a terrain. The worlds of the match may show the terrains that are added in this way.
  Status add(std::string_view name, std::shared_ptr<Terrain> terrain);
  /// A terrain that no world shows.
  Status add(std::string_view name, Terrain& terrain);
  Status add(std::string_view name, World& world);
  /// A fixed number of characters or crates.
  Status add(std::string_view name, std::span<Character> characters);
  Status add(std::string_view name, Array<Character>& characters) {
    return characters.status() ? add(name, std::span<Character>(characters)) : characters.status();
  }
  template <MatchPart Part>
  Status add(std::string_view name, Part& part) {
    return add_part(name, &part, 1, detail::calls_of<Part>);
  }

  /// Costs the snapshots of its parts.
  Result<MatchSnapshot> snapshot() const;
  /// All parts or none. Fails with `invalid_argument` for a snapshot of other parts. It gives no edit report:
  /// `chunks_to_redraw` and the trackers find what changed. If memory runs out, and again while the earlier parts are
  /// put back, the match is left part-way until a restore or a load succeeds.
  Status restore(const MatchSnapshot& snapshot);

  /// Of all parts together. Allocates nothing.
  [[nodiscard]] std::uint64_t checksum() const;
  /// Of each part, in order, to send to a peer whose checksum differs.
  Result<Array<std::uint64_t>> checksums() const;
  /// The name of the first part whose checksum is not the peer's, or the empty name. It is valid until the next `add`.
  /// Fails with `invalid_argument` if the peer has another number of parts.
  Result<std::string_view> first_difference(ListView<std::uint64_t> theirs) const;

  /// Fails as the parts' own calls do.
  Result<Array<std::uint8_t>> save() const;
  /// All parts or none, as `restore`. From here on, the same calls give the same ids, events and answers as in the
  /// match that was saved. Fails as `karst::load` does, and with `invalid_argument` if the bytes hold other parts.
  Status load(ListView<std::uint8_t> bytes, const LoadOptions& options = {});

 private:
  struct Entry {
    Array<char> letters;
    detail::PartRef part;
    const detail::PartCalls* calls = nullptr;

    [[nodiscard]] std::string_view name() const { return {letters.data(), letters.size()}; }
  };

  Status add_part(std::string_view name, void* object, std::size_t count, const detail::PartCalls& calls);
  Status restore_first(std::size_t count, const MatchSnapshot& snapshot);

  Array<Entry> parts_;
  Array<std::shared_ptr<const TerrainView>> terrains_;
};

}  // namespace karst
