#include "engine/variant.hpp"

namespace karst::godot {

Variant::Variant(std::string_view text) {
  void* string = nullptr;
  engine.new_string(static_cast<void*>(&string), text.empty() ? "" : text.data(),
                    static_cast<GDExtensionInt>(text.size()));
  functions_of(Type::string).to_variant(this, static_cast<void*>(&string));
  functions_of(Type::string).destroy(static_cast<void*>(&string));
}

Variant Variant::construct(Type type, std::initializer_list<Variant> arguments) {
  const ArgumentPointers list(arguments);
  Variant result;
  GDExtensionCallError error{};
  engine.construct(raw(type), &result, list.pointers.data(), list.count, &error);
  return result;
}

Variant Variant::of_id(ObjectId id) {
  const GDExtensionObjectPtr object = engine.object_from_id(id);
  return object ? of_object(object) : Variant();
}

Variant Variant::typed_array(Type element, const char* class_name) {
  Variant array = construct(Type::array);
  const Variant no_script;
  engine.set_array_type(array.payload(), raw(element), construct(Type::string_name, {class_name}).payload(),
                        &no_script);
  return array;
}

Variant Variant::dictionary(std::initializer_list<std::pair<Variant, Variant>> entries) {
  Variant result = construct(Type::dictionary);
  for (const auto& [key, value] : entries) result.set(key, value);
  return result;
}

std::string Variant::text() const {
  void* string = nullptr;
  functions_of(Type::string).from_variant(static_cast<void*>(&string), const_cast<Variant*>(this));
  const GDExtensionInt length = engine.string_to_utf8(static_cast<void*>(&string), nullptr, 0);
  std::string result(static_cast<std::size_t>(length), '\0');
  engine.string_to_utf8(static_cast<void*>(&string), result.data(), length);
  functions_of(Type::string).destroy(static_cast<void*>(&string));
  return result;
}

std::size_t Variant::size() const {
  std::int64_t count = 0;
  if (const GDExtensionPtrBuiltInMethod method = functions_of(type()).size) method(payload(), nullptr, &count, 0);
  return static_cast<std::size_t>(count);
}

Variant Variant::operator[](const Variant& key) const {
  Variant result;
  GDExtensionBool valid = false;
  engine.get(this, &key, &result, &valid);
  return result;
}

void Variant::set(const Variant& key, const Variant& value) const {
  GDExtensionBool valid = false;
  engine.set(const_cast<Variant*>(this), &key, &value, &valid);
  if (!valid) report_error("karst: the engine refused to set " + key.text());
}

std::vector<Variant> Variant::items() const {
  std::vector<Variant> result(size());
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = (*this)[static_cast<std::int64_t>(i)];
  return result;
}

Variant Variant::call_with(const Name& method, std::span<const Variant> arguments) const {
  const ArgumentPointers list(arguments);
  Variant result;
  GDExtensionCallError error{};
  engine.call(const_cast<Variant*>(this), &method, list.pointers.data(), list.count, &result, &error);
  if (error.error != GDEXTENSION_CALL_OK) report_error("karst: the engine refused a call of " + Variant(method).text());
  return result;
}

}  // namespace karst::godot
