#include "capi/ownership.hpp"

#include "capi/convert.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

/// Stands before the first element.
struct alignas(std::max_align_t) ArrayHeader {
  Allocator* allocator;
  std::size_t bytes;
};

}  // namespace

Result<Allocator*> capi::read_allocator(const karst_allocator* allocator) {
  if (allocator && (!allocator->allocate || !allocator->deallocate))
    return invalid("allocator: its functions must not be null");
  return const_cast<Allocator*>(mirror<Allocator>(allocator));  // The library never writes to it.
}

void* capi::allocate_array(Allocator* allocator, std::size_t count, std::size_t element_size) {
  if (count > (PTRDIFF_MAX - sizeof(ArrayHeader)) / element_size) return nullptr;
  const std::size_t bytes = sizeof(ArrayHeader) + count * element_size;
  void* block = detail::allocate(allocator, bytes);
  return block ? ::new (block) ArrayHeader{allocator, bytes} + 1 : nullptr;
}

void karst_free(void* array) {
  if (!array) return;
  ArrayHeader* header = static_cast<ArrayHeader*>(array) - 1;
  detail::deallocate(header->allocator, header, header->bytes);
}
