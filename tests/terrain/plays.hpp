// How long the tests of worn ground run.
#pragma once

#include <cstdlib>
#include <string>

namespace karst::test {

/// KARST_WEAR_SCALE multiplies the number of plays.
inline int plays(int usual) {
  const char* scale = std::getenv("KARST_WEAR_SCALE");
  return usual * (scale ? std::stoi(scale) : 1);
}

}  // namespace karst::test
