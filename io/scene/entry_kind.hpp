// Lists whose entries are of several kinds, each known by one of its keys, as {"dig": ...} and {"fill": ...} are.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "files/json.hpp"

namespace karst::io {

/// `Reader` is the type of the function that reads an entry.
template <class Reader>
class EntryKinds {
 public:
  struct Kind {
    std::string_view name;  ///< The key that tells the kind.
    Names other_keys;       ///< What else such an entry may have.
    Reader* read;
  };

  EntryKinds(std::initializer_list<Kind> kinds) : kinds_(kinds) {
    for (const Kind& kind : kinds_) names_.push_back(kind.name);
    all_keys_ = names_;
    for (const Kind& kind : kinds_) {
      for (const std::string_view key : kind.other_keys) {
        if (!has(all_keys_, key)) all_keys_.push_back(key);
      }
    }
  }

  /// Throws `Failure` for an entry of no kind or of two, and for a key that its kind does not take.
  [[nodiscard]] const Kind& of(Json entry) const {
    entry.allow_keys(all_keys_);
    const Kind& kind = kinds_[std::find(names_.begin(), names_.end(), entry.which_key(names_)) - names_.begin()];
    for (const std::string_view key : entry.keys()) {
      if (key != kind.name && !has(kind.other_keys, key)) entry.refuse_keys({key}, kind.name);
    }
    return kind;
  }

 private:
  static bool has(const Names& keys, std::string_view key) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
  }

  std::vector<Kind> kinds_;
  Names names_;
  Names all_keys_;
};

}  // namespace karst::io
