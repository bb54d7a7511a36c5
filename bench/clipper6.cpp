// The rows of Clipper 6.
#include "clipper6.hpp"

#include "chunked_peer.hpp"
#include "overlay.hpp"

namespace karst::bench {
namespace {

const bool registered =
    add_chunked_rows<Clipper6>("clipper6_chunked") && add_row("overlay/clipper6", time_overlay<Clipper6>);

}  // namespace
}  // namespace karst::bench
