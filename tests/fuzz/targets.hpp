// The fuzz targets. Each takes any bytes, and throws if the library breaks a promise on them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace karst::test {

using Bytes = std::vector<std::uint8_t>;
using Input = std::span<const std::uint8_t>;

void fuzz_overlay(Input input);
void fuzz_edits(Input input);
void fuzz_mover(Input input);
/// The part of `fuzz_mover` that has several characters.
void fuzz_crowd(Input input);
void fuzz_scene(Input input);
void fuzz_tiled(Input input);
void fuzz_ldtk(Input input);
void fuzz_save(Input input);
void fuzz_match(Input input);

/// For the targets that read their input as choices.
std::vector<Bytes> random_seeds();
std::vector<Bytes> scene_seeds();
std::vector<Bytes> tiled_seeds();
std::vector<Bytes> ldtk_seeds();
std::vector<Bytes> save_seeds();
std::vector<Bytes> match_seeds();

struct FuzzTarget {
  std::string_view name;
  void (*run)(Input);
  std::vector<Bytes> (*seeds)();
};

inline constexpr std::array fuzz_targets{
    FuzzTarget{"overlay", fuzz_overlay, random_seeds}, FuzzTarget{"edits", fuzz_edits, random_seeds},
    FuzzTarget{"mover", fuzz_mover, random_seeds},     FuzzTarget{"scene", fuzz_scene, scene_seeds},
    FuzzTarget{"tiled", fuzz_tiled, tiled_seeds},      FuzzTarget{"ldtk", fuzz_ldtk, ldtk_seeds},
    FuzzTarget{"save", fuzz_save, save_seeds},         FuzzTarget{"match", fuzz_match, match_seeds}};

}  // namespace karst::test
