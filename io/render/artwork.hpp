// Which ground still looks like the image that it came from.
#pragma once

#include "karst/io/scene.hpp"

namespace karst::io {

/// The ground that was traced from images and, after all of the steps, has not been dug, painted or replaced.
/// Ground that fills a crater is not part of it, even if it is of the same material. Throws `Failure`.
Shape remaining_artwork(const Scene& scene);

}  // namespace karst::io
