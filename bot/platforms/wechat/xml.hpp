#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bot24::platforms::wechat {

/// The elements of one flat `<xml>` document, which is all that WeChat sends.
class Fields {
 public:
  /// Throws Refusal for anything else.
  explicit Fields(std::string_view xml);

  /// An element's text, or nothing.
  std::string_view operator[](std::string_view name) const;

 private:
  std::vector<std::pair<std::string, std::string>> fields_;
};

struct Element {
  const char* name;
  std::string_view text;
  /// WeChat writes numbers bare, and all else as CDATA.
  bool number = false;
};

std::string write_xml(std::initializer_list<Element> elements);

}  // namespace bot24::platforms::wechat
