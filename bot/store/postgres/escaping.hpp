#pragma once

#include <string>
#include <string_view>

/// PostgreSQL's text holds neither NUL nor broken UTF-8, and SQLite's holds any bytes. So such a
/// byte is stored as U+0001 and two hexadecimal digits, and so is U+0001 itself.
namespace bot24::store::postgres {

std::string escape(std::string_view bytes);
std::string unescape(std::string_view text);

}  // namespace bot24::store::postgres
