#include "bot/platforms/wechat/xml.hpp"

#include <algorithm>
#include <cstring>
#include <pugixml.hpp>

#include "bot/platforms/wechat/refusal.hpp"

namespace bot24::platforms::wechat {
namespace {

constexpr std::size_t usual_field_count = 8;

struct StringWriter final : pugi::xml_writer {
  void write(const void* data, std::size_t size) override {
    text.append(static_cast<const char*>(data), size);
  }

  std::string text;
};

/// A text that holds `]]>` comes as several sections. They are moved together where they stand.
std::string_view text_in(pugi::xml_node element) {
  std::string_view text;
  for (auto node = element.first_child(); node; node = node.next_sibling()) {
    const std::string_view section = node.value();
    if (text.empty()) {
      text = section;
    } else {
      std::memmove(const_cast<char*>(text.data()) + text.size(), section.data(), section.size());
      text = {text.data(), text.size() + section.size()};
    }
  }
  return text;
}

/// This thread's document with just these elements. Building one costs more than printing it, and
/// the code has only a few shapes.
pugi::xml_node document_for(std::initializer_list<Element> elements) {
  struct Shape {
    std::vector<std::pair<const char*, bool>> elements;
    pugi::xml_node root;
  };
  thread_local pugi::xml_document documents;
  thread_local std::vector<Shape> shapes;

  const auto outline = [](const Element& element) {
    return std::pair(element.name, element.number);
  };
  for (const Shape& shape : shapes) {
    if (std::ranges::equal(shape.elements, elements, {}, {}, outline)) return shape.root;
  }
  Shape shape{.root = documents.append_child("xml")};
  for (const auto& element : elements) {
    shape.elements.push_back(outline(element));
    shape.root.append_child(element.name)
        .append_child(element.number ? pugi::node_pcdata : pugi::node_cdata);
  }
  return shapes.emplace_back(std::move(shape)).root;
}

}  // namespace

Fields::Fields(std::string_view xml) : bytes_(std::make_unique_for_overwrite<char[]>(xml.size())) {
  std::ranges::copy(xml, bytes_.get());
  // pugixml expands no entity that a document defines, and opens no file.
  pugi::xml_document document;
  if (!document.load_buffer_inplace(bytes_.get(), xml.size(), pugi::parse_default,
                                    pugi::encoding_utf8)) {
    throw Refusal::malformed("the body is not well-formed XML: the console's format must be XML");
  }
  const auto root = document.child("xml");
  if (!root) throw Refusal::malformed("the body has no <xml> element");
  fields_.reserve(usual_field_count);
  for (auto element = root.first_child(); element; element = element.next_sibling()) {
    fields_.emplace_back(element.name(), text_in(element));
  }
}

std::string_view Fields::operator[](std::string_view name) const {
  for (const auto& field : fields_) {
    if (field.first == name) return field.second;
  }
  return {};
}

std::string write_xml(std::initializer_list<Element> elements) {
  const auto root = document_for(elements);
  auto node = root.first_child();
  for (const auto& element : elements) {
    // Going on after a failure would send the last reply's text to this reader.
    if (!node.first_child().set_value(element.text.data(), element.text.size()))
      throw std::bad_alloc();
    node = node.next_sibling();
  }
  StringWriter writer;
  root.print(writer, "", pugi::format_raw, pugi::encoding_utf8);
  return std::move(writer.text);
}

}  // namespace bot24::platforms::wechat
