#pragma once

#include <qrencode.h>

#include <memory>
#include <string>
#include <vector>

namespace bot24::site::web {

/// A QR code's rows, with `1` for dark. Empty for a text that none can hold.
inline std::vector<std::string> qr_rows(const std::string& text) {
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_L), QRcode_free);
  std::vector<std::string> rows(code ? code->width : 0);
  for (std::size_t at = 0; at < rows.size() * rows.size(); ++at) {
    rows[at / rows.size()] += (code->data[at] & 1U) != 0 ? '1' : '0';
  }
  return rows;
}

}  // namespace bot24::site::web
