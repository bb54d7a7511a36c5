// An edit queue as bytes. A queue takes an edit of any kind and material, and leaves it to the terrain to refuse.
#include "core/errors.hpp"
#include "karst/edit_queue.hpp"
#include "save/fields.hpp"

namespace karst {
namespace {

void write_queue(detail::ByteWriter& out, const EditQueue& queue) {
  out.varint(queue.first_number());
  out.varint(queue.pending().size());
  for (const Edit& edit : queue.pending()) {
    out.byte(static_cast<std::uint8_t>(edit.kind));
    out.byte(edit.material);
    write_material_set(out, edit.only);
    write_shape(out, edit.shape);
  }
}

}  // namespace

std::uint64_t EditQueue::checksum() const {
  return detail::sum_part(SaveKind::edit_queue, [this](detail::ByteWriter& out) { write_queue(out, *this); });
}

Result<Array<std::uint8_t>> EditQueue::save() const {
  return detail::save_part(SaveKind::edit_queue, edits_.allocator(),
                           [this](detail::ByteWriter& out) { write_queue(out, *this); });
}

Status EditQueue::load(ListView<std::uint8_t> bytes) {
  KARST_TRY(bytes.status());
  detail::ByteReader in(SaveKind::edit_queue, bytes);
  const std::uint64_t first_number = in.varint();
  Array<Edit> edits(edits_.allocator());
  if (!edits.resize(in.count(4))) return detail::out_of_memory;
  for (Edit& edit : edits) {
    edit.kind = static_cast<EditKind>(in.byte());
    edit.material = in.byte();
    edit.only = read_material_set(in);
    edit.shape = read_shape(in, edits.allocator());
  }
  KARST_TRY(in.finish());
  edits_.swap(edits);
  head_ = 0;
  first_number_ = first_number;
  return {};
}

}  // namespace karst
