#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace bot24::platforms::wechat {

/// The texts of an `<xml>` document's own elements. Those further down are of no use to the game.
class Fields {
 public:
  /// Throws Refusal for anything else.
  explicit Fields(std::string_view xml);

  /// An element's text, or nothing.
  std::string_view operator[](std::string_view name) const;

 private:
  struct Field {
    std::size_t start;
    std::size_t name_size;
    std::size_t text_size;
  };

  /// Each name and then its text, so that a message takes two allocations and not a dozen.
  std::string bytes_;
  std::vector<Field> fields_;
};

struct Element {
  const char* name;
  std::string_view text;
  /// WeChat writes numbers bare, and all else as CDATA.
  bool number = false;
};

std::string write_xml(std::initializer_list<Element> elements);

}  // namespace bot24::platforms::wechat
